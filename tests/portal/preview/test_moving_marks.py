"""No mark moves unless staff were shown who goes from what to what, and said yes."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from core.course import changes
from core.db.assignments import Assignment
from core.db.grading import Run
from core.db.people import Membership
from core.results.report import Verdict
from tests.support.assignments import LATE, assign, in_days, set_uploaded_at
from tests.support.forms import PageForm
from tests.support.marks import marks
from tests.support.pages import previewed, said
from tests.support.scripts import RIGHT


@pytest.mark.parametrize(
    ("action", "typed", "rows"),
    [
        ("edit", {"due_at": in_days(1)}, [("student", "8", "10")]),
        ("edit", {"points:copy:hidden": "16"}, [("total", "10", "20"), ("student", "8", "16")]),
        ("extension", {"due_at": in_days(1), "reason": "ill"}, [("student", "8", "10")]),
        ("override", {"points": "9", "reason": "viva"}, [("student", "8", "9")]),
    ],
)
def test_an_action_waits_for_a_yes_even_for_a_dropped_student(
    action, typed, rows, portal, instructor, student
):
    assignment = assign(instructor, **LATE)
    student.submit("copy", RIGHT)
    portal.work()
    portal.change(Membership, {"user_id": portal.user_id("student")}, is_dropped=True)
    paths = {
        "edit": assignment.edit_url,
        "extension": assignment.extension_url(portal.user_id("student")),
        "override": assignment.item.override_url(portal.user_id("student")),
    }
    page = (
        assignment.edit_url
        if action == "edit"
        else portal.course.student_url(portal.user_id("student"))
    )
    preview = PageForm(instructor, page, paths[action]).send(typed)
    assert [(who, before, after) for who, _, before, after in previewed(preview)] == rows
    assert "dropped" in preview.text
    assert (
        "<strong>8 of 10</strong>"
        in instructor.get(portal.course.student_url(portal.user_id("student"))).text
    )

    assert said(instructor.confirm(preview), "status")
    after = rows[-1][-1]
    assert (
        f"<strong>{after} of "
        in instructor.get(portal.course.student_url(portal.user_id("student"))).text
    )
    log = portal.visitor("admin").get("/admin/audit").text
    assert f"student (student@example.edu) from 8 to {after}" in log


def test_the_time_zone_is_previewed_since_it_ends_a_late_day(portal, instructor, student):
    instructor.post(f"{portal.course.url}/settings", title="One", time_zone="America/New_York")
    assign(instructor, due_at="2026-10-31T20:00", late_percent="10")
    submission = student.hand_in("copy", RIGHT)
    set_uploaded_at(portal, submission, datetime(2026, 11, 2, 0, 30, tzinfo=UTC))
    portal.work()
    preview = instructor.propose(f"{portal.course.url}/settings", title="One", time_zone="UTC")
    assert previewed(preview) == [("student", "A1, copy", "9", "8")]


def test_a_yes_covers_only_the_marks_that_were_shown(portal, instructor, student):
    assignment = assign(instructor, **LATE)
    student.submit("copy", RIGHT)
    portal.work()
    first = PageForm(instructor, assignment.edit_url, assignment.edit_url).send(
        {"late_percent": "50"}
    )
    portal.visitor("classmate").submit("copy", RIGHT)
    portal.work()
    second = instructor.confirm(first)
    assert "have changed since you looked" in said(second, "alert")
    assert marks(instructor) == {"student": "8", "classmate": "8"}
    instructor.confirm(second)
    assert marks(instructor) == {"student": "5", "classmate": "5"}


def test_a_verdict_that_comes_during_a_change_is_not_blamed_on_it(portal, instructor, student):
    assignment = assign(instructor)
    student.submit("copy", RIGHT)
    with portal.services.session() as db:
        watch = changes.MarkWatch(db, [db.get(Assignment, assignment.id)])
        graded = db.execute(update(Run).values(verdict=Verdict.ACCEPTED, passed="sample hidden"))
        assert graded.rowcount == 1
        assert watch.changes() == []
