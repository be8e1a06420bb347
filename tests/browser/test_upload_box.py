"""The upload box keeps its files through whatever happens, and sends what is on disk."""

import os
import re

import pytest
from playwright.sync_api import expect

from core.db.grading import Submission
from tests.support.browser.actions import click, picked_files, upload
from tests.support.browser.dropping import drop
from tests.support.browser.in_process import reachable
from tests.support.factories import make_assignment, make_item
from tests.support.own_work import graded
from tests.support.problems import write_files
from tests.support.scripts import DISTINCT, WRONG
from tests.support.visitor import PASSWORD

SUBMIT = "Submit for grading"
RESULT = re.compile(r"/submissions/\d+$")


@pytest.fixture
def server(portal):
    with reachable(portal) as reached:
        yield reached


@pytest.fixture
def page(portal, server, open_page):
    opened = open_page(server, "student")
    opened.goto(portal.problem.url)
    return opened


@pytest.fixture
def work(tmp_path):
    return write_files(tmp_path / "work", WRONG)


def choose(page, files):
    page.locator("input[name=files]").set_input_files(files)


def save(path, content):
    """Saves a file again, with a later date even on a disk that keeps only seconds."""
    later = path.stat().st_mtime + 5
    path.write_bytes(content)
    os.utime(path, (later, later))


def submitted(page, portal):
    """Presses the button, and gives the files of the one submission that there then is."""
    click(page, SUBMIT)
    page.wait_for_url(RESULT)
    (submission,) = portal.all(Submission)
    return {name: portal.services.blobs.read(blob) for name, blob in submission.scripts.items()}


def test_choosing_an_edited_file_again_replaces_the_old_copy(page, portal, work):
    for name in WRONG:
        choose(page, work / name)
        expect(page.locator(".picked .name").last).to_have_text(name)
    save(work / "reducer.py", DISTINCT["reducer.py"])
    choose(page, work / "reducer.py")
    expect(page.locator(".picked li").last).to_contain_text("replaces the earlier copy")
    expect(page.locator(".picked .name")).to_have_text(list(WRONG))
    assert submitted(page, portal) == DISTINCT


@pytest.mark.parametrize("first", [WRONG["reducer.py"], b""], ids=["edited", "was empty"])
def test_a_chosen_file_that_is_edited_on_disk_is_never_sent_stale(first, page, portal, work):
    save(work / "reducer.py", first)
    choose(page, [work / name for name in WRONG])
    expect(page.locator(".picked li")).to_have_count(2)
    save(work / "reducer.py", DISTINCT["reducer.py"])
    click(page, SUBMIT)
    expect(page.locator(".drop-fault")).to_contain_text("reducer.py has been changed or moved")
    assert portal.count(Submission) == 0
    choose(page, work / "reducer.py")
    expect(page.locator(".drop-fault")).to_be_hidden()
    assert submitted(page, portal) == DISTINCT


def test_a_dropped_file_that_is_edited_on_disk_is_sent_as_it_is_now(page, portal, work):
    drop(page, work)
    expect(page.locator(".picked .name")).to_have_text(["work/mapper.py", "work/reducer.py"])
    save(work / "reducer.py", DISTINCT["reducer.py"])
    assert submitted(page, portal) == DISTINCT


def test_files_are_added_removed_and_kept_beside_their_namesakes(page, work):
    names = page.locator(".picked .name")
    with page.expect_file_chooser() as chooser:
        click(page, "Choose a folder")
    chooser.value.set_files(work)
    expect(names).to_have_text(["work/mapper.py", "work/reducer.py"])
    click(page, "Remove work/reducer.py")
    choose(page, picked_files({"mapper.py": b"another"}))
    click(page, "Keep both files named work/mapper.py")
    expect(names).to_have_text(["work/mapper.py", "mapper.py"])
    assert page.evaluate("document.querySelector('[name=files]').files.length") == 2
    click(page, "Remove all")
    expect(names).to_have_count(0)
    choose(page, picked_files({"data.zip": bytes(21 << 20)}))
    expect(page.locator(".drop-fault")).to_contain_text("That is over 20 MB")


def test_a_failed_upload_keeps_its_files_and_says_what_to_do(page, portal):
    alert = page.locator("#upload [role=alert]")
    choose(page, picked_files({"notes.pdf": b"%PDF-"}))
    click(page, SUBMIT)
    expect(alert).to_contain_text("notes.pdf is a PDF")

    choose(page, picked_files(DISTINCT))
    expect(page.locator(".picked li")).to_have_count(3)
    for fail, words in (
        (lambda route: route.abort(), "The upload broke off. Your files are still chosen."),
        (
            lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>502</h1>"),
            "The server is away",
        ),
    ):
        page.route("**/submit", fail)
        click(page, SUBMIT)
        expect(alert).to_contain_text(words)
        page.unroute("**/submit")

    page.context.clear_cookies()
    click(page, SUBMIT)
    expect(alert).to_contain_text("Your session has ended")
    with page.context.expect_page() as opened:
        alert.get_by_role("link").click()
    opened.value.get_by_label("Email").fill("student@example.edu")
    opened.value.get_by_label("Password").fill(PASSWORD)
    click(opened.value, "Sign in")
    opened.value.get_by_role("button", name="Sign out").wait_for()
    assert submitted(page, portal) == DISTINCT


@pytest.mark.parametrize("with_javascript", [True, False])
def test_identical_scripts_warn_in_the_browser(with_javascript, portal, server, open_page):
    graded(portal, make_item(portal, make_assignment(portal, attempt_limit=3)))
    page = open_page(server, "student", java_script_enabled=with_javascript)
    upload(page, DISTINCT, portal.problem.url, anyway=False)
    expect(page.locator(".upload-warning")).to_contain_text("the very same files")
    assert portal.count(Submission) == 1
    click(page, "Submit anyway")
    page.wait_for_url(RESULT)
    assert portal.count(Submission) == 2
