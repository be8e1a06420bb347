"""No mark moves unless staff were shown who goes from what to what, and said yes."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from core.course import changes
from core.db.assignments import Assignment
from core.db.grading import Run
from core.db.people import Membership
from core.results.report import Verdict
from tests.support.assignments import assign, extend, in_days, set_uploaded_at
from tests.support.factories import make_student
from tests.support.forms import PageForm
from tests.support.marks import confirm_regrade, marks
from tests.support.pages import is_preview, own_marks, previewed, said
from tests.support.scripts import FAILS_HIDDEN, RIGHT
from tests.support.teams import move, team_up

LATE = {"due_at": in_days(-0.5), "late_percent": "20"}


def test_a_submission_keeps_its_people_and_its_terms_when_teams_change(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    for login in ("ill", "blue"):
        make_student(portal, login)
    assignment = assign(instructor, team_size="3", **LATE)
    for who, team in (("student", "Red"), ("classmate", "Red"), ("ill", "Red"), ("blue", "Blue")):
        move(instructor, assignment, who, team)
    extend(instructor, assignment, portal.user_id("ill"), in_days(1))
    ill = portal.visitor("ill")
    ill.submit("copy", RIGHT)
    blues = portal.visitor("blue").hand_in("copy", FAILS_HIDDEN)
    portal.work()
    as_earned = {"student": "10", "classmate": "10", "ill": "10", "blue": "3.2"}
    for team in ("Blue", ""):
        assert not is_preview(move(instructor, assignment, "ill", team))
        assert marks(instructor) == as_earned
        assert own_marks(ill.get(assignment.url)) == ["10 of 10"]
        assert ill.get(blues.url).status_code == 404


def test_given_work_gains_no_extension_and_taken_work_loses_none(portal, instructor, student):
    make_student(portal, "ill")
    assignment = assign(instructor, team_size="3", **LATE)
    team_up(instructor, assignment)
    extend(instructor, assignment, portal.user_id("ill"), in_days(1))
    student.submit("copy", RIGHT)
    portal.work()
    preview = move(instructor, assignment, "ill", "=Pair", give="on")
    assert previewed(preview) == [("ill", "A1, copy", "–", "8")]
    instructor.confirm(preview)

    student.submit("copy", RIGHT)  # the same result, later and on better terms
    portal.work()
    assert marks(instructor) == {"student": "10", "classmate": "10", "ill": "10"}
    assert previewed(move(instructor, assignment, "ill", "", take="on")) == [
        ("ill", "A1, copy", "10", "–")
    ]


def test_a_move_brings_nobody_fresh_attempts(portal, instructor, student):
    assignment = assign(instructor, team_size="2", attempt_limit="1")
    move(instructor, assignment, "student", "Red")
    student.submit("copy", RIGHT)
    move(instructor, assignment, "classmate", "Red")
    move(instructor, assignment, "student", "Blue")
    for visitor in (student, portal.visitor("classmate")):
        assert visitor.submit("copy", RIGHT).status_code == 409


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
    with portal.services.session.begin() as db:
        db.execute(
            update(Membership).filter_by(user_id=portal.user_id("student")).values(is_dropped=True)
        )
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
        db.execute(update(Run).values(verdict=Verdict.ACCEPTED, passed="sample hidden"))
        assert watch.changes() == []


def test_staff_who_grade_a_system_error_again_see_the_marks_first(portal, instructor, student):
    assignment = assign(instructor, attempt_limit="1")
    submission = student.hand_in("copy", RIGHT)
    portal.claim(submission).give_up("The disk is full.")
    student.submit("copy", FAILS_HIDDEN)
    assert portal.visitor("assistant").post(f"{submission.url}/retry").status_code == 409
    instructor.post(f"{submission.url}/retry")
    portal.work()
    assert marks(instructor)["student"] == "4"
    assert previewed(instructor.get(assignment.item.regrade_url)) == [
        ("student", "A1, copy", "4", "10")
    ]
    confirm_regrade(instructor, assignment)
    assert marks(instructor)["student"] == "10"


def test_reopening_an_override_does_not_widen_it_to_the_team(portal, instructor):
    assignment = assign(instructor, team_size="2")
    team_up(instructor, assignment)

    def save(**typed):
        response = PageForm(
            instructor,
            portal.course.student_url(portal.user_id("student")),
            assignment.item.override_url(portal.user_id("student")),
        ).send(typed)
        return instructor.confirm(response) if is_preview(response) else response

    save(points="7", reason="a private matter")
    save(points="6")
    assert marks(instructor) == {"student": "6", "classmate": ""}
    assert "private" not in portal.visitor("classmate").get(assignment.url).text
    save(team="on", reason="viva")
    save(points="5")
    assert marks(instructor) == {"student": "5", "classmate": "5"}


@pytest.mark.parametrize("points", ["85", "-1"])
def test_an_override_outside_the_total_must_be_meant(points, portal, instructor):
    assignment = assign(instructor)
    refused = instructor.post(
        assignment.item.override_url(portal.user_id("student")), points=points, reason="viva"
    )
    assert (refused.status_code, "out of 10" in refused.text) == (422, True)
    instructor.post(
        assignment.item.override_url(portal.user_id("student")),
        points=points,
        reason="viva",
        bonus="on",
    )
    assert marks(instructor)["student"] == points


@pytest.mark.parametrize(
    ("terms", "due_at", "reason"),
    [
        ({"due_at": in_days(3)}, in_days(2), "would change nothing. Choose a later time"),
        ({"closes_at": in_days(3)}, in_days(2), "would change nothing. Choose a later time"),
        ({}, in_days(2), "has no deadline and never closes"),
        ({"due_at": in_days(3)}, "", "no extension to remove"),
    ],
)
def test_an_extension_that_changes_nothing_is_refused(terms, due_at, reason, portal, instructor):
    assignment = assign(instructor, **terms)
    refused = instructor.post(
        assignment.extension_url(portal.user_id("student")), due_at=due_at, reason="ill"
    )
    assert (refused.status_code, reason in refused.text) == (422, True)


def test_staff_are_told_when_a_teammates_extension_is_longer(portal, instructor):
    assignment = assign(instructor, team_size="2", **LATE)
    team_up(instructor, assignment)
    extend(instructor, assignment, portal.user_id("classmate"), in_days(5))
    saved = instructor.post(
        assignment.extension_url(portal.user_id("student")), due_at=in_days(2), reason="ill"
    )
    assert "A teammate’s extension gives the team until" in said(saved, "status")
