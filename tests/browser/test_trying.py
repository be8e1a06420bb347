"""Editing submitted code in the page, trying it on one's own lines, and resubmitting it."""

from playwright.sync_api import expect
from sqlalchemy import delete

from core.db.grading import ProblemVersion
from core.db.people import BrowserSession
from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click
from tests.support.browser.in_process import reachable
from tests.support.portal import seed_data
from tests.support.problems import copy_problem, copy_scripts
from tests.support.server import serving
from tests.support.visitor import PASSWORD
from tests.support.waiting import wait_for

SMALL_TARGETS = """[...document.querySelectorAll("main :is(a, button, summary)")]
  .filter((each) => each.offsetParent && !each.closest("p, .note, .rows, .terms"))
  .filter((each) => each.getBoundingClientRect().height < 44).map((each) => each.outerHTML)"""


def assert_fits_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate(SMALL_TARGETS) == []
    assert serious_faults(page) == []
    page.set_viewport_size({"width": 1200, "height": 760})


def test_a_crash_is_mended_tried_and_resubmitted_in_the_page(open_page, screenshot, tmp_path):
    seed_data(tmp_path, copy=copy_problem(tmp_path / "copy"))
    with serving(tmp_path, MAPGRADE_ENGINE="local", MAPGRADE_SLOTS="1") as server:
        wait_for(lambda: server.first(ProblemVersion).datasets, 200)
        with server.client("student") as student:
            first = student.hand_in("copy", copy_scripts(reducer="1 / 0"))
        page = open_page(server, "student")
        page.goto(first.url)
        expect(page.locator("h1")).to_have_text("Runtime error")
        expect(page.locator("#progress[hx-get]")).to_have_count(0)
        assert_fits_a_phone(page)
        page.get_by_role("link", name="Edit this line").first.click()
        reducer, lines = (
            page.get_by_label("reducer.py", exact=True),
            page.get_by_label("Lines for in.txt"),
        )
        expect(reducer).to_be_focused()
        page.keyboard.press("Shift+End")
        page.keyboard.type("if False:\n1 / 0")
        page.keyboard.press("Tab")
        page.keyboard.type("# never")
        page.keyboard.press("Escape")
        page.keyboard.press("Tab")
        expect(reducer).not_to_be_focused()
        mended = reducer.input_value()
        assert "\nif False:\n    1 / 0    # never\nimport sys" in mended
        lines.fill("z\t1\ny")
        lines.click()
        page.keyboard.press("Control+End")
        page.keyboard.press("Tab")
        page.keyboard.type("2")

        page.reload()
        expect(page.get_by_text("Your edits from earlier are back")).to_be_visible()
        expect(reducer).to_have_value(mended)
        server.execute(delete(BrowserSession))
        click(page, "Run")
        expect(page.locator("#not-sent")).to_contain_text("Your session has ended")
        page.reload()
        page.get_by_label("Email").fill("student@example.edu")
        page.get_by_label("Password").fill(PASSWORD)
        click(page, "Sign in")
        expect(reducer).to_have_value(mended)

        click(page, "Run")
        expect(page.locator("#tryout .rows").first).to_have_text("y→2\nz→1\n")
        screenshot(page, "tryout")
        assert_fits_a_phone(page)
        click(page, "Submit for grading")
        expect(page.locator("h1")).to_have_text("Accepted")


def test_signing_out_leaves_no_edited_code_in_the_browser(portal, student, open_page):
    submission = student.hand_in("copy", copy_scripts())
    with reachable(portal) as server:
        page = open_page(server, "student")
        page.goto(f"{submission.url}/edit")
        page.locator("textarea").first.fill("print('mine')")
        page.wait_for_function("() => JSON.stringify(localStorage).includes('mine')")
        page.get_by_role("button", name="Sign out").click()
        page.get_by_label("Password").wait_for()
        assert page.evaluate("localStorage.length") == 0
