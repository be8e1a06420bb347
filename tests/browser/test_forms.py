"""Forms in a browser: ended sessions, stale edits, uploads and double clicks."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import picked_files
from tests.support.portal import seed_data
from tests.support.problems import copy_problem
from tests.support.server import serving
from tests.support.visitor import PASSWORD


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forms")
    with serving(seed_data(folder, copy=copy_problem(folder / "copy"))) as running:
        yield running


def test_a_statement_outlives_its_session_and_a_colleagues_edit(server, open_page, screenshot):
    page, theirs = open_page(server, "instructor"), open_page(server, "admin")
    for each, text in ((page, "\nMy words,\n  indented"), (theirs, "Their words,\non two lines")):
        each.route("**/editor/saving.js", lambda route: route.abort())  # as without JavaScript
        each.goto(f"{server.problem.editor_url}/statement")
        each.get_by_label("Statement, in Markdown").fill(text)
    theirs.get_by_label("Title").fill("Their title")
    theirs.get_by_role("button", name="Save").click()
    expect(theirs.locator(".notice.good")).to_have_text("Saved to the draft.")
    screenshot(theirs, "form-saved")

    page.context.clear_cookies()
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Email or student id").fill("instructor@example.edu")
    page.get_by_label("Password").fill(PASSWORD)
    screenshot(page, "form-session-ended")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Save").click()

    expect(page.get_by_role("alert")).to_contain_text("Their words")
    expect(page.get_by_role("alert")).to_be_focused()
    expect(page.get_by_label("Title")).to_have_value("Their title")
    expect(page.get_by_label("Statement, in Markdown")).to_have_value("\nMy words,\n  indented")
    screenshot(page, "form-stale")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".notice.good")).to_have_text("Saved to the draft.")


def test_an_upload_with_a_progress_bar_is_refused_and_then_taken(server, open_page, screenshot):
    pages = [open_page(server, who) for who in ("admin", "instructor")]
    for number, page in enumerate(pages):
        page.goto(f"{server.problem.editor_url}/files")
        page.locator("[type=file]").set_input_files(picked_files({"stop.txt": b"%d" % number}))
    pages[0].get_by_role("button", name="Upload").click()
    expect(pages[0].get_by_role("status")).to_have_text("Added the file to the draft.")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("alert")).to_contain_text("data/stop.txt")
    screenshot(page, "form-upload-stale")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("status")).to_contain_text("It replaces stop.txt")


def test_a_double_click_shows_its_token(server, open_page, screenshot):
    page = open_page(server, "student")
    page.goto("/account")
    page.get_by_label("A name for a new token").fill("Laptop")
    page.get_by_role("button", name="Make a token").dblclick()
    expect(page.locator(".secret")).to_contain_text("MAPGRADE_TOKEN=")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)

    page.goto(server.problem.url)
    page.locator("[type=file]").set_input_files(picked_files({"notes.pdf": b"%PDF"}))
    page.get_by_role("button", name="Submit for grading").click()
    expect(page.get_by_role("alert")).to_contain_text("notes.pdf is a PDF")
    screenshot(page, "form-upload-refused")
