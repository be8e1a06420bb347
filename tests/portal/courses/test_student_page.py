"""A student's course page leads with what to do next, the time left and their marks."""

from core.db.assignments import Assignment, Extension, Override
from tests.support.factories import make_assignment, make_item, make_submission, make_team
from tests.support.own_work import after, graded, texts
from tests.support.pages import heading, soup
from tests.support.rubrics import make_marking, make_rubric, release
from tests.support.scripts import FROM_WINDOWS, REJECTED
from tests.support.written_reports import ask_for_report, make_report


def next_step(student):
    """The words of the step, and those and the address of its button."""
    page = student.get(student.course.url)
    button = soup(page).select_one(".next-step .button")
    return texts(page, ".next-step p")[0], button and button.get_text(), button and button["href"]


def test_the_page_leads_with_marks_time_left_and_what_to_do_next(either_portal):
    portal = either_portal

    def item(title, **terms):
        return make_item(portal, make_assignment(portal, title, **terms))

    item("Later", due_at=after(days=9))
    graded(portal, item("Done", due_at=after(days=-9), closes_at=after(days=-8)), failed=["hidden"],
           created_at=after(days=-10))  # fmt: skip
    item("Missed", due_at=after(days=-20))
    item("Sooner", due_at=after(days=2, hours=3, minutes=50), attempt_limit=3)
    item("Secret", opens_at=after(days=1))
    page = portal.visitor("student").get(portal.course.url)
    assert heading(page) == "One"
    in_order = ["Open", "Sooner", "Later", "Past", "Done", "Missed"]
    assert texts(page, ".period, .assignment-card h3") == in_order
    assert texts(page, ".lead-tiles .figure") == ["2 days 3 hours", "4 of 20"]
    assert "You have not started copy. Sooner" in texts(page, ".next-step")[0]
    assert "3 attempts left" in texts(page, ".problem-line")[0]
    assert "Secret" not in page.text


def test_an_extension_keeps_an_assignment_open_for_its_student(portal, student):
    closed = make_assignment(portal, due_at=after(days=-2), closes_at=after(days=-2))
    make_item(portal, closed)
    own = {"assignment_id": closed.id, "user_id": portal.user_id("student")}
    portal.add(Extension(**own, due_at=after(days=1, minutes=50), reason="ill"))
    assert texts(student.get(portal.course.url), ".period, .time-left .figure") == ["1 day", "Open"]
    assert "1 day left" in texts(student.get("/courses"), ".course-list .item")[0]
    classmate = portal.visitor("classmate")
    assert texts(classmate.get(portal.course.url), ".period") == ["Past"]
    assert "No open assignment" in classmate.get("/courses").text


def test_the_next_step_follows_a_student_through_an_assignment(portal, student):
    assignment = make_assignment(
        portal, due_at=after(days=1), team_size=2, students_form_teams=True
    )
    item = make_item(portal, assignment)
    own_id = portal.user_id("student")
    ask_for_report(portal, item)
    make_rubric(portal, item)
    assert next_step(student)[1:] == ("Join or start a team", assignment.url)
    team = make_team(portal, assignment, "Alone", [own_id])
    assert next_step(student)[1] == "Open the problem"

    for scripts, action in ((REJECTED, "See what went wrong"), (FROM_WINDOWS, "Mend it")):
        rejected = make_submission(portal, own_id, item, team, scripts)
        portal.work()
        assert "was rejected" in next_step(student)[0]
        assert next_step(student)[1:] == (action, rejected.url)
    portal.give_up(make_submission(portal, own_id, item))
    assert next_step(student)[1] == "Grade it again"
    graded(portal, item, failed=["sample"])
    assert next_step(student)[0].startswith("copy fails on visible data: wrong answer.")
    graded(portal, item, failed=["hidden"])
    assert next_step(student)[0].startswith("copy fails on hidden data.")
    right = graded(portal, item)
    assert next_step(student)[1] == "Hand in the report"
    make_report(portal, item, [own_id])
    make_marking(portal, item, right)
    assert next_step(student) == ("Nothing needs you now.", None, None)
    release(portal, item)
    assert next_step(student)[1] == "Read the feedback"


def test_a_withheld_failure_gives_no_step(portal, student):
    item = make_item(portal, make_assignment(portal, hidden_results="withheld"))
    graded(portal, item, failed=["hidden"])
    page = student.get(portal.course.url)
    assert texts(page, ".next-step p") == ["Nothing needs you now."]
    assert texts(page, ".so-far") == ["Marks so far 4 of 4 on visible data"]


def test_nobody_is_sent_to_work_that_cannot_earn_anything(portal, student):
    item = make_item(portal, make_assignment(portal))
    graded(portal, item, failed=["sample"])
    usual = {"attempt_limit": None, "due_at": None, "closes_at": None}
    for terms in (
        {"attempt_limit": 1},
        {"closes_at": after(hours=-1)},
        {"due_at": after(hours=-1), "late_percent": 100},
    ):
        portal.change(Assignment, **usual | terms)
        assert next_step(student)[1] is None, terms
    portal.change(Assignment, **usual)
    assert next_step(student)[1] == "See what went wrong"
    portal.add(Override(item_id=item.id, user_id=portal.user_id("student"), points=9, reason="ill"))
    assert next_step(student)[1] is None
