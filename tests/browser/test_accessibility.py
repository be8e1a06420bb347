import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_authoring import files
from tests.browser.test_student import upload
from tests.support.problems import solution_files
from tests.support.slow import slow

AXE = (Path(__file__).parent / "vendor/axe.min.js").read_text(encoding="utf-8")
COURSE = "/courses/1"
PROBLEM = f"{COURSE}/problems/word-count"
SECTIONS = ("", "/statement", "/stages", "/rules", "/datasets", "/solutions", "/files", "/preview")
STAFF_PAGES = [
    *(
        "/courses",
        "/admin/accounts",
        "/admin/accounts/1",
        "/admin/audit",
        "/admin/mail",
        "/admin/queues",
        f"{PROBLEM}/mistakes",
    ),
    *(COURSE + end for end in ("", "/people", "/gradebook", "/students/4", "/submissions?item=1")),
    *(COURSE + end for end in ("/new-problem", "/new-assignment", "/assignments/2/teams")),
    *(f"{COURSE}/assignments/1{end}" for end in ("", "/edit")),
    *(COURSE + end for end in ("/export?format=moodle.csv", "/assignments/2/teams/1")),
    f"{PROBLEM}/rename",
    *(f"{PROBLEM}/edit{end}" for end in SECTIONS),
]


def serious_faults(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.evaluate(AXE)
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    grave = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(page.url, each["id"], each["nodes"][0]["html"][:120]) for each in grave]


@pytest.mark.parametrize("scheme", [pytest.param("light", marks=slow), "dark"])
def test_a_students_pages_on_a_phone(scheme, demo, open_page, screenshot):
    page = open_page(demo, "student", viewport={"width": 375, "height": 700}, color_scheme=scheme)
    upload(page, {"a.py": b"1", "b.py": b"2"}, PROBLEM)
    question = page.url
    upload(page, solution_files("word-count", "wrong_answer/last-word-missing"), PROBLEM)
    expect(page.locator(".why")).to_be_visible()
    paths = [
        question,
        page.url,
        f"{page.url}/flow",
        f"{page.url}/flow?key=the",
        PROBLEM,
        "/account",
    ]
    paths += [COURSE + end for end in ("", "/submissions", "/assignments/1", "/assignments/2")]
    faults = []
    for number, path in enumerate([*paths, f"{COURSE}/problems/pagerank", "/absent", "/forgot"]):
        page.goto(path)
        screenshot(page, f"phone-{scheme}-{number}")
        faults += serious_faults(page)
        faults += [(path, "too wide")] * (
            page.evaluate("document.documentElement.scrollWidth") > 375
        )
    page.goto("/account")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Password").wait_for()
    assert faults + serious_faults(page) == []


def test_the_pages_of_staff(demo, open_page, screenshot):
    page, faults = open_page(demo, "admin"), []
    for path in STAFF_PAGES:
        assert page.goto(path).status == 200
        screenshot(page, "staff" + re.sub(r"\W+", "-", path))
        faults += serious_faults(page)
    page.goto(f"{COURSE}/people")
    page.get_by_label("CSV or xlsx").set_input_files(files({"r.csv": b"Name,ID\nA,1\n,\nB,1"}))
    page.get_by_role("button", name="Preview", exact=True).click()
    page.get_by_text("Nothing is written yet").wait_for()
    faults += serious_faults(page)
    page.goto("/submissions/1")
    page.get_by_role("button", name="Regrade").click()
    page.get_by_text("No mark changes until you confirm").wait_for()
    faults += serious_faults(page)
    page.goto("/admin/accounts/4")
    page.get_by_role("button", name="Make a link").click()
    page.goto(page.locator(".secret").inner_text())
    assert faults + serious_faults(page) == []
