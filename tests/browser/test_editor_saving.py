"""The editor loses nothing in a browser: not on leaving, reloading, closing or being cut off."""

import pytest
from playwright.sync_api import expect

from tests.support.authoring import import_package
from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click, picked_files
from tests.support.portal import seed_data
from tests.support.problems import COPY_STAGE, HIDDEN, SAMPLE, reference
from tests.support.server import serving
from tests.support.slow import slow
from tests.support.visitor import PASSWORD
from tests.support.waiting import wait_for

SAVED = "All changes saved"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(seed_data(tmp_path_factory.mktemp("editor"))) as running:
        yield running


@pytest.fixture
def edit(server):
    """The address of a new problem's editor."""
    files = {"problem.toml": f'title = "Copy"\n{COPY_STAGE}{SAMPLE}{HIDDEN}'.encode()}
    files |= dict.fromkeys(("in.txt", "out.txt", "secret.txt"), b"a\t1\n") | reference()
    with server.client("instructor") as instructor:
        return import_package(instructor, files).url.path.partition("/edit")[0] + "/edit"


def type_on(page, text):
    page.get_by_label("Statement, in Markdown").press("Control+End")
    page.keyboard.type(text)


def test_leaving_and_reloading_in_mid_sentence_loses_nothing(server, edit, open_page, screenshot):
    page = open_page(server, "instructor")
    statement, state = page.get_by_label("Statement, in Markdown"), page.locator("#saving")
    page.goto(f"{edit}/statement")
    type_on(page, "Count the wo")
    page.get_by_role("link", name="Preview as a student").click()
    expect(page.get_by_role("link", name="Back to editing")).to_be_visible()
    expect(page.locator("main")).to_contain_text("Count the wo")

    page.goto(f"{edit}/statement")
    type_on(page, "rds of ea")
    page.reload()
    expect(statement).to_have_value("Count the words of ea")
    expect(state).to_have_text(SAVED)

    closed = page.context.new_page()
    closed.goto(f"{edit}/statement")
    expect(closed.locator("#saving")).to_have_text(SAVED)
    type_on(closed, "ch line.")
    closed.close()
    # Another tab sees the browser's storage a moment later.
    wait_for(
        lambda: (
            "each line." in page.evaluate("JSON.stringify(localStorage)")
            or "each line." in page.request.get(f"{edit}/file/statement.md").text()
        )
    )
    page.reload()
    expect(statement).to_have_value("Count the words of each line.")
    expect(state).to_have_text(SAVED)

    statement.press("Control+Home")
    page.keyboard.type("First: ")
    expect(state).to_have_text(SAVED)
    page.keyboard.type("do ")
    expect(statement).to_have_value("First: do Count the words of each line.")

    page.get_by_label("Title").fill("")
    page.locator("#tab-release").click()
    page.locator(".unsaved-text").get_by_role("link", name="the statement").click()
    expect(page.get_by_label("Title")).to_be_focused()
    expect(page.get_by_label("Title")).to_have_value("")
    expect(statement).to_have_value("First: do Count the words of each line.")
    expect(state).to_contain_text("Not saved")
    screenshot(page, "editor-unsaved")
    assert serious_faults(page) == []

    page.get_by_label("Title").fill("Words")
    page.locator("#undo").click()
    expect(page.locator(".notice.good")).to_have_text("Undone: changed the title.")
    expect(page.get_by_label("Title")).to_have_value("Copy")


def test_text_outlives_an_absent_server_an_ended_session_and_a_colleague(
    server, edit, open_page, screenshot
):
    page = open_page(server, "instructor")
    page.on("dialog", lambda dialog: dialog.accept())
    statement, state = page.get_by_label("Statement, in Markdown"), page.locator("#saving")
    page.goto(f"{edit}/statement")
    page.context.route("**/typing", lambda route: route.abort())
    type_on(page, "Offline")
    expect(state).to_contain_text("the server is not answering")
    page.goto("/account")
    page.context.unroute("**/typing")
    page.goto(f"{edit}/statement")
    expect(statement).to_have_value("Offline")
    expect(state).to_have_text(SAVED)

    page.context.clear_cookies()
    type_on(page, ", signed out")
    expect(state).to_contain_text("your session has ended")
    with server.client("admin") as admin:
        admin.post(f"{edit}/statement", title="Their title", markdown="Their words")
    with page.expect_popup() as popup:
        state.get_by_role("link").click()
    popup.value.get_by_label("Email").fill("instructor@example.edu")
    popup.value.get_by_label("Password").fill(PASSWORD)
    click(popup.value, "Sign in")

    expect(page.locator(".conflict")).to_contain_text("Their words")
    expect(page.get_by_label("Title")).to_have_value("Their title")
    screenshot(page, "editor-conflict")
    click(page, "Keep mine")
    expect(state).to_have_text(SAVED)
    assert page.request.get(f"{edit}/file/statement.md").text() == "Offline, signed out"


def test_undo_in_mid_typing_does_not_take_back_a_colleagues_unseen_work(server, edit, open_page):
    page = open_page(server, "instructor")
    page.goto(f"{edit}/statement")
    type_on(page, "Mine")
    expect(page.locator("#undo")).to_be_enabled()
    with server.client("admin") as admin:
        admin.post(f"{edit}/statement", title="Copy", markdown="Theirs")
    # In one go, so that the press comes before the typing is saved.
    page.get_by_label("Title").evaluate("""(title) => {
        title.value = "";
        title.dispatchEvent(new Event("input", { bubbles: true }));
        document.getElementById("undo").click();
    }""")
    expect(page.get_by_role("alert")).to_contain_text("nothing was undone")
    assert page.request.get(f"{edit}/file/statement.md").text() == "Theirs"


@slow
def test_a_panels_buttons_keep_what_is_typed_and_chosen_anywhere(server, edit, open_page):
    page = open_page(server, "instructor")
    page.goto(f"{edit}/datasets")
    sample, hidden = page.locator("#datasets-0"), page.locator("#datasets-1")
    for name in ("sample", "hidden"):
        page.get_by_text(f"Edit the dataset {name}").click()
    hidden.locator("[type=file]").set_input_files(picked_files({"stop.txt": b"a"}))
    expect(page.locator("#saving")).to_contain_text("not uploaded yet")
    hidden.get_by_label("Use it as").select_option("side")
    hidden.get_by_label("Name", exact=True).fill("large")
    hidden.get_by_label("Points").fill("3")
    sample.get_by_label("Points").fill("2")
    click(page, "Move earlier")
    expect(page.get_by_role("link", name="data/large/stop.txt")).to_be_visible()
    expect(page.locator("[data-head]")).to_have_text(
        ["largehidden3 points", "samplevisible2 points"]
    )
    assert serious_faults(page) == []
