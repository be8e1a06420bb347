"""Staff's pages with a class of 300 and long names, where only a browser shows that they work."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from core.db.base import now
from core.results.similarity import Passage, Region
from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click
from tests.support.browser.in_process import reachable
from tests.support.factories import make_assignment
from tests.support.large_class import (
    author,
    make_class,
    make_marked_items,
    make_pairs_of_students,
    make_similarity_report,
)
from tests.support.rubrics import make_rubric

PROBLEMS = ("Word count", "The ten best-rated films of each decade, with a combiner", "PageRank")
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
IS_UNCOVERED = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture
def server(portal):
    with reachable(portal) as reached:
        yield reached


def test_the_gradebook_keeps_names_and_headers_in_view(portal, server, open_page, tmp_path):
    user_ids = make_class(portal, 300)
    for week in range(1, 5):
        title = f"Week {week}: joins, sorting and other things that one does at scale"
        late = {"due_at": now() - timedelta(days=1), "late_percent": 10}
        assignment = make_assignment(portal, title, **late)
        items = make_marked_items(portal, tmp_path, assignment, PROBLEMS, user_ids)
    make_rubric(portal, items[0])
    page = open_page(server, "instructor")
    page.goto(f"{portal.course.url}/gradebook")
    sheet = page.locator(".sheet")
    sheet.scroll_into_view_if_needed()
    sheet.evaluate("sheet => sheet.scrollTo(sheet.scrollWidth, sheet.scrollHeight)")
    assert sheet.evaluate("sheet => sheet.scrollLeft > 200 && sheet.scrollTop > 2000")
    last_row = sheet.locator("tbody tr").last
    heading = page.locator("thead tr:last-child .sorter").nth(-2)
    mark = last_row.locator("td a").last
    for each in (last_row.locator("th a"), heading, mark, page.locator("tfoot th")):
        assert each.evaluate(IS_UNCOVERED)
    assert mark.bounding_box()["x"] <= heading.bounding_box()["x"] < mark.bounding_box()["x"] + 20
    assert page.evaluate("document.documentElement.scrollWidth") == 1200

    mark.focus()
    for key in ["ArrowUp"] * 20 + ["ArrowLeft"] * 11:
        page.keyboard.press(key)
    focused = sheet.locator("tbody tr").nth(-21).locator("td a").first
    expect(focused).to_be_focused()
    assert focused.evaluate(IS_UNCOVERED)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Automatic points")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(focused).to_be_focused()

    heading.click()
    sorted_heading = page.locator("thead tr:last-child [aria-sort]")
    sorted_heading.wait_for()
    page.wait_for_load_state()
    assert sorted_heading.evaluate(IS_UNCOVERED)

    phone = open_page(server, "instructor", **PHONE)
    phone.goto(f"{portal.course.url}/gradebook?search=s17@")
    phone.locator("td a").nth(9).tap()
    expect(phone.get_by_role("dialog")).to_contain_text("Marks by hand")
    expect(phone.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 375
    assert serious_faults(phone) == []


def test_the_picker_finds_students_as_one_types(portal, server, open_page):
    user_ids = make_class(portal, 304)
    assignment = make_assignment(portal, team_size=2, students_form_teams=True)
    make_pairs_of_students(portal, assignment, user_ids[:300])
    page = open_page(server, "instructor")
    page.goto(assignment.teams_url)
    search = page.get_by_label("Find a student who is in no team")
    search.fill("EMILE")
    expect(page.locator(".people label:visible")).to_have_count(1)
    search.press("Enter")
    search.fill("s303@")
    page.locator(".people label:visible").click()
    expect(page.get_by_text("Picked:")).to_contain_text("Picked: bo Xu 303, Émile Testington")
    click(page, "Put into the team")
    expect(page.get_by_role("status")).to_contain_text("into Team 151")

    phone = open_page(server, "student", **PHONE)
    phone.goto(assignment.url)
    phone.get_by_label("Team name").fill("W" * 120)
    click(phone, "Start a team")
    phone.get_by_label("A classmate’s full name").fill("zoe mockton 300")
    click(phone, "Invite")
    card = phone.locator("section", has_text="Your team")
    expect(card).to_contain_text("invited")
    assert card.evaluate("card => card.scrollWidth <= card.clientWidth")
    for control in card.locator("button, input:visible").all():
        assert control.bounding_box()["height"] >= 44


def test_two_sides_scroll_together_and_keys_step_through_matches(
    portal, server, open_page, tmp_path
):
    def passage(first):
        return Passage(script="mapper.py", first=first, last=first + 4)

    def are_level(number):
        """Waits until both anchors of a match are at one height."""
        top = f"side => document.getElementById(side + {number}).getBoundingClientRect().top"
        page.wait_for_function(f"() => Math.abs(({top})('a') - ({top})('b')) < 2")

    ana, bo = make_class(portal, 2)
    (item,) = make_marked_items(portal, tmp_path, make_assignment(portal), ["Sums"], [ana, bo])
    starts = [(3, 40), (60, 196), (150, 90)]  # the last two are in another order on the right
    regions = [Region(a=passage(a), b=passage(b)) for a, b in starts]
    pair = (0.9, author(ana, b"total = 1\n" * 200), author(bo, b"sum = 1\n" * 200))
    (pair_id,) = make_similarity_report(portal, item, [pair], regions)
    page = open_page(server, "instructor")
    page.goto(f"{item.similarity_url}/pairs/{pair_id}")
    for key, number in ((".", 1), (".", 2), (".", 3), (".", 1), (",", 3)):
        page.keyboard.press(key)
        expect(page.get_by_text(f"Match {number} of 3")).to_be_visible()
        are_level(number)
        assert all(page.locator(f"#{side}{number}").evaluate(IS_UNCOVERED) for side in "ab")

    left, right = page.locator(".pane").all()
    right.evaluate("pane => pane.scrollBy(0, 106 * pane.querySelector('.line').offsetHeight)")
    are_level(2)
    page.get_by_label("Scroll together").uncheck()
    before = right.evaluate("pane => pane.scrollTop")
    scroll_and_wait = (
        "pane => new Promise(done => { pane.onscroll = () => done(); pane.scrollTop = 0; })"
    )
    left.evaluate(scroll_and_wait)
    assert right.evaluate("pane => pane.scrollTop") == before
    assert serious_faults(page) == []
