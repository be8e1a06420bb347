"""A student's pages in the middle of a term, on a phone."""

from playwright.sync_api import expect

from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click, picked_files
from tests.support.browser.in_process import reachable
from tests.support.browser.phone import PHONE, phone_faults
from tests.support.factories import make_assignment, make_item, make_problem
from tests.support.own_work import after, graded
from tests.support.problems import bundled
from tests.support.rubrics import make_marking, make_rubric, release
from tests.support.scripts import DISTINCT
from tests.support.written_reports import ask_for_report

LONG_TITLE = "Homework 2: joins, secondary sorting and everything else about the shuffle"


def test_the_upload_box_is_first_on_a_phone_and_every_target_fits_a_finger(portal, open_page):
    past = make_item(portal, make_assignment(portal, due_at=after(days=-9), late_percent=5))
    make_rubric(portal, past)
    make_marking(portal, past, graded(portal, past))
    release(portal, past)
    assignment = make_assignment(portal, LONG_TITLE, due_at=after(days=2), attempt_limit=5)
    problem = make_problem(portal, "strike-rate", bundled("strike-rate"))
    ask_for_report(portal, make_item(portal, assignment, problem))
    graded(portal, make_item(portal, assignment))
    faults = []
    with reachable(portal) as server:
        page = open_page(server, "student", viewport=PHONE)
        page.goto(problem.url)
        button = page.get_by_role("button", name="Submit for grading").bounding_box()
        assert page.locator("#upload").bounding_box()["y"] < 300
        assert button["y"] + button["height"] < page.locator("#statement").bounding_box()["y"]
        assert page.locator("#upload .target").bounding_box()["y"] < PHONE["height"] - 150
        faults += phone_faults(page)

        for path in (portal.course.url, f"{portal.course.url}/submissions", "/courses", "/account"):
            page.goto(path)
            faults += serious_faults(page) + phone_faults(page)
        page.goto(portal.problem.url)
        page.locator("input[name=files]").set_input_files(picked_files(DISTINCT))
        expect(page.locator(".picked li")).to_have_count(2)
        faults += serious_faults(page) + phone_faults(page)
        click(page, "Submit for grading")
        expect(page.locator(".upload-warning")).to_be_visible()
        faults += phone_faults(page)
    assert faults == []
