"""The pages of students and staff have no serious accessibility fault, and fit a phone."""

import re

import pytest
from playwright.sync_api import expect

from core.db.assignments import Assignment, Team
from core.db.people import User
from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import picked_files, upload
from tests.support.problems import solution_files
from tests.support.scripts import UNCLEAR
from tests.support.slow import slow

SECTIONS = (
    "",
    "/statement",
    "/stages",
    "/criteria",
    "/rules",
    "/datasets",
    "/solutions",
    "/files",
    "/preview",
)


def assignments_of(demo):
    """The demo's first two assignments: one for single students, and one for teams."""
    return [demo.assignment(id=each) for each in demo.ids(Assignment)[:2]]


def invented_student_id(demo):
    """The id of the first account after the three that the demo prints passwords for."""
    return demo.ids(User)[3]


def staff_pages(demo):
    course = demo.course
    problem = course.problem_url("word-count")
    solo, teamwork = assignments_of(demo)
    return [
        "/courses",
        "/admin/accounts",
        f"/admin/accounts/{demo.user_id('student')}",
        "/admin/audit",
        "/admin/mail",
        "/admin/queues",
        f"{problem}/mistakes",
        course.url,
        f"{course.url}/people",
        f"{course.url}/gradebook",
        course.student_url(invented_student_id(demo)),
        f"{course.url}/submissions?item={solo.item.id}",
        f"{course.url}/new-problem",
        f"{course.url}/new-assignment",
        teamwork.teams_url,
        solo.url,
        solo.edit_url,
        f"{course.url}/export?format=moodle.csv",
        f"{teamwork.teams_url}/{demo.first(Team).id}",
        f"{problem}/rename",
        *(f"{problem}/edit{end}" for end in SECTIONS),
    ]


@pytest.mark.parametrize("scheme", [pytest.param("light", marks=slow), "dark"])
def test_a_students_pages_on_a_phone(scheme, demo, open_page, screenshot):
    page = open_page(demo, "student", viewport={"width": 375, "height": 700}, color_scheme=scheme)
    upload(page, UNCLEAR, demo.course.problem_url("word-count"))
    question = page.url
    upload(
        page,
        solution_files("word-count", "wrong_answer/last-word-missing"),
        demo.course.problem_url("word-count"),
    )
    expect(page.locator(".why")).to_be_visible()
    paths = [
        question,
        page.url,
        f"{page.url}/flow",
        f"{page.url}/flow?key=the",
        demo.course.problem_url("word-count"),
        "/account",
    ]
    paths += [demo.course.url, f"{demo.course.url}/submissions"]
    paths += [each.url for each in assignments_of(demo)]
    faults = []
    for number, path in enumerate(
        [*paths, f"{demo.course.url}/problems/pagerank", "/absent", "/forgot"]
    ):
        assert page.goto(path).status == (404 if path == "/absent" else 200)
        screenshot(page, f"phone-{scheme}-{number}")
        faults += serious_faults(page)
        if page.evaluate("document.documentElement.scrollWidth") > 375:
            faults.append((path, "too wide"))
    page.goto("/account")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Password").wait_for()
    assert faults + serious_faults(page) == []


def test_the_pages_of_staff(demo, open_page, screenshot):
    page, faults = open_page(demo, "admin"), []
    for path in staff_pages(demo):
        assert page.goto(path).status == 200
        screenshot(page, "staff" + re.sub(r"\W+", "-", path))
        faults += serious_faults(page)
    page.goto(f"{demo.course.url}/people")
    page.get_by_label("CSV or xlsx").set_input_files(
        picked_files({"r.csv": b"Name,ID\nA,1\n,\nB,1"})
    )
    page.get_by_role("button", name="Preview", exact=True).click()
    page.get_by_text("Nothing is written yet").wait_for()
    faults += serious_faults(page)
    page.goto(demo.submissions()[0].url)
    page.get_by_role("button", name="Regrade").click()
    page.get_by_text("No mark changes until you confirm").wait_for()
    faults += serious_faults(page)
    page.goto(f"/admin/accounts/{invented_student_id(demo)}")
    page.get_by_role("button", name="Make a link").click()
    page.goto(page.locator(".secret").inner_text())
    assert faults + serious_faults(page) == []
