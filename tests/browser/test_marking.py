"""Two markers mark a class by keyboard, and no tick is lost or lands on another student."""

import io

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect
from sqlalchemy import delete

from core.db.marking import Comment
from core.db.people import BrowserSession, Membership
from tests.support.browser.accessibility import serious_faults
from tests.support.browser.actions import click
from tests.support.browser.in_process import reachable
from tests.support.browser.phone import PHONE, phone_faults
from tests.support.marking import class_to_mark
from tests.support.marks import exported
from tests.support.rubrics import part
from tests.support.slow import slow
from tests.support.visitor import PASSWORD
from tests.support.waiting import wait_for
from tests.support.written_reports import make_report


@pytest.fixture
def site(portal):
    with reachable(portal) as served:
        yield served


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def is_ready_for(page, name):
    """Waits for a student's paper, with its keys at work."""
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator(".rubric-line kbd").first).to_have_text("1")


def is_saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def sign_in(page):
    page.get_by_label("Email").fill("instructor@example.edu")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Sign in")


def totals_in_exports(instructor):
    """By the name of each export, its totals in the order of the students' names."""
    content = instructor.get(f"{instructor.course.url}/export/marks.xlsx").content
    header, *rows = load_workbook(io.BytesIO(content)).active.values
    totals = {"marks.xlsx": [row[header.index("Total")] for row in rows]}
    for name, column in (("marks.csv", "Total"), ("moodle.csv", "A1"), ("canvas.csv", "A1")):
        rows = [row for row in exported(instructor, name) if "Points" not in row.get("Student", "")]
        totals[name] = [float(row[column]) for row in rows]
    return totals


def test_from_two_markers_to_a_second_look_and_every_export(portal, site, open_page, screenshot):
    work = class_to_mark(portal)
    work.add_students("ada", "zoe")
    work.hand_in("classmate")
    work.hand_in("student", failed=["hidden"])
    for member in portal.all(Membership):
        portal.change(Membership, {"id": member.id}, canvas_id=str(member.id))

    one, other = open_page(site, "instructor"), open_page(site, "assistant")
    for marker, handed in ((one, "ada"), (other, "classmate")):
        marker.goto(work.url)
        press(marker, "n")
        is_ready_for(marker, handed)
    press(one, "1", "3", "4", "j", "j", "J", "c")
    one.keyboard.type("A combiner would help")
    press(one, "Control+Enter", "d")
    is_ready_for(one, "student")
    press(other, "2", "2", "4", "d")
    is_ready_for(other, "zoe")

    press(one, "1", "2", "j", "c")
    one.keyboard.type("combi")
    expect(one.locator(".suggestions button")).to_contain_text("A combiner would help")
    press(one, "ArrowDown", "Enter", "Control+Enter", "r")
    one.keyboard.type("Mind the memory.")
    press(one, "Escape")
    is_saved(one)
    expect(one.locator("#by-hand")).to_have_text("2 of 8")
    screenshot(one, "marking")
    assert serious_faults(one) == []
    press(one, "d")
    expect(one.get_by_role("status")).to_contain_text("Other markers have open")
    press(other, "a", *"-0.5", "Tab")
    other.keyboard.type("Untidy")
    press(other, "Escape", "d")
    expect(other.locator(".markers tbody td")).to_have_text(
        ["assistant", "2", "0", "instructor", "2", "0"]
    )
    assert [each.place for each in portal.all(Comment)] == ["Lines 2 to 3", "Line 1"]

    student = open_page(site, "student", viewport=PHONE)
    assert student.goto(work.feedback_url).status == 404
    one.get_by_role("link", name="Release").click()
    click(one, "Release")
    expect(one.locator("h1")).to_have_text("Marks by hand are released")
    student.reload()
    expect(student.locator(".own-mark")).to_have_text("6 of 18")
    expect(student.locator(".marker-comment")).to_contain_text("A combiner would help")
    student.get_by_text("Ask for a second look").click()
    student.get_by_label("What was missed").fill("It reads one row at a time.")
    click(student, "Send the request")
    expect(student.get_by_role("status")).to_contain_text("Your request is sent")

    other.goto(f"{portal.course.url}/marking")
    other.get_by_role("link", name="student", exact=True).click()
    is_ready_for(other, "student")
    press(other, "2", "s")
    other.keyboard.type("So it does.")
    press(other, "Control+Enter")
    expect(other.locator(".notice.good")).to_contain_text("The mark went from 6 to 8.")

    totals = [17, 17, 8, 14.5]
    student.reload()
    expect(student.locator(".own-mark")).to_have_text("8 of 18")
    expect(student.locator(".answer")).to_contain_text("Your mark went from 6 to 8.")
    screenshot(student, "feedback")
    assert serious_faults(student) + phone_faults(student) == []
    one.goto(f"{portal.course.url}/gradebook")
    expect(one.locator("tbody td:last-child")).to_have_text([f"{each:g}" for each in totals])
    in_exports = totals_in_exports(portal.visitor("instructor"))
    assert in_exports == dict.fromkeys(in_exports, totals)


def test_no_tick_is_lost_or_misplaced(portal, site, open_page):
    work = class_to_mark(portal)
    work.hand_in("classmate")
    work.hand_in("student")
    first, second = work.paper_url("classmate"), work.paper_url("student")
    page = open_page(site, "instructor")
    page.on("dialog", lambda dialog: dialog.accept())
    state = page.locator("#save-state")

    def on_saves(address, handle):
        def handle_posts(route):
            return handle(route) if route.request.method == "POST" else route.fallback()

        page.route(f"**{address}", handle_posts)

    # The next student is asked for in mid-save, and a key that is meant for them comes too soon.
    page.goto(first)
    is_ready_for(page, "classmate")
    held = []
    on_saves(first, held.append)
    press(page, "1")
    wait_for(lambda: page.title() and held)  # Playwright runs handlers only while it is called
    press(page, "3", "ArrowRight", "2")
    expect(state).to_have_text("Saving…")
    page.route(f"**{first}", lambda route: route.continue_())
    held[0].continue_()
    is_ready_for(page, "student")
    assert work.stored_ticks() == {"classmate": ["Clear names", "No combiner"]}

    # The server takes a save, but its answer is lost. Then the tick is taken away again.
    lost = []

    def lose_the_answer(route):
        if not lost:
            lost.append(route.fetch().status)
        route.abort()

    on_saves(second, lose_the_answer)
    press(page, "1")
    expect(state).to_contain_text("the server is not answering")
    assert (lost, work.stored_ticks()["student"]) == ([200], ["No combiner"])
    press(page, "1", "2")
    page.reload()
    is_ready_for(page, "student")
    expect(page.get_by_label("Holds every row")).to_be_checked()
    page.unroute_all(behavior="ignoreErrors")
    is_saved(page)
    assert work.stored_ticks()["student"] == ["Holds every row in memory"]

    portal.execute(delete(BrowserSession))
    press(page, "4")
    page.get_by_role("link", name="sign in again").click()
    sign_in(page)
    is_saved(page)
    assert work.stored_ticks()["student"] == ["Holds every row in memory", "Useful comments"]

    work.mark(portal.visitor("assistant"), "student", "Clear names")
    theirs = work.stored_ticks()
    press(page, "1")
    expect(state).to_have_text("Not saved")
    click(page, "Review it")
    expect(page.get_by_role("alert")).to_contain_text("Clear names is now ticked")
    assert work.stored_ticks() == theirs
    click(page, "Save")
    is_saved(page)
    assert work.stored_ticks()["student"] == sorted([*theirs["student"], "No combiner"])


@slow
def test_comments_a_long_rubric_and_a_session_from_another_tab(portal, site, open_page):
    many = [(f"Slip {number}", -0.1) for number in range(11)]
    work = class_to_mark(portal, part("Design", 5, *many), part("Style", 2, ("Untidy", -1)))
    work.hand_in("student")
    make_report(portal, work.item, [portal.user_id("student")])
    page = open_page(site, "instructor")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(work.paper_url("student"))
    is_ready_for(page, "student")
    press(page, "0", "p", "1", "p", "1")
    is_saved(page)
    assert work.stored_ticks() == {"student": ["Slip 10", "Slip 9", "Untidy"]}

    page.locator(".line-number").first.click()
    page.keyboard.type("First words")
    press(page, "Escape", "o")  # it does not leave what is typed behind
    expect(page.get_by_label("Comment on the code")).to_be_focused()
    press(page, "Control+Enter", "g", *"Vague", "Control+Enter")
    expect(page.locator(".marker-comment[id] > p")).to_have_text(["First words", "Vague"])
    on_code, on_report = page.locator(".marker-comment").all()
    on_code.get_by_text("Edit").click()
    on_code.get_by_role("textbox").fill("Other words")
    press(page, "Control+Enter")
    expect(page.locator(".marker-comment[id] > p")).to_have_text(["Other words", "Vague"])

    portal.execute(delete(BrowserSession))
    on_report.get_by_text("Edit").click()
    click(page, "Delete")
    expect(page.locator("#save-state")).to_contain_text("your session has ended")
    other_tab = page.context.new_page()
    other_tab.goto("/sign-in")
    sign_in(other_tab)
    is_saved(page)
    expect(page.locator(".marker-comment > p")).to_have_text(["Other words"])
    assert [each.text for each in portal.all(Comment)] == ["Other words"]

    press(page, "a", "1", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Give a reason")
    press(page, "Tab", *"Neat", "Escape")
    is_saved(page)
    press(page, "i", *"Slow", "Tab", "2", "Enter")
    expect(page.locator(".rubric-line", has_text="Slow")).to_contain_text("2")
