"""Whom an extension covers, and when it is refused."""

from datetime import timedelta

import pytest

from core.db.assignments import TeamPlace
from core.db.base import now
from tests.support.assignments import (
    LATE,
    assign,
    edit_assignment,
    extend,
    in_days,
    set_uploaded_at,
)
from tests.support.marks import marks
from tests.support.pages import said
from tests.support.scripts import RIGHT
from tests.support.teams import team_up


def test_one_members_extension_covers_the_team_and_never_works_against_it(
    portal, instructor, student
):
    terms = {"team_size": "2", "late_percent": "50", "closes_at": in_days(-1)}
    assignment = assign(instructor, due_at=in_days(-1), **terms)
    team_up(instructor, assignment)
    extend(instructor, assignment, portal.user_id("classmate"), in_days(1))
    submission = student.hand_in("copy", RIGHT)
    portal.work()
    assert marks(instructor) == {"student": "10", "classmate": "10"}
    assert portal.visitor("classmate").get(submission.url).status_code == 200
    set_uploaded_at(portal, submission, now() + timedelta(days=1.5))
    edit_assignment(instructor, assignment, **terms | {"due_at": in_days(2), "closes_at": ""})
    assert marks(instructor) == {"student": "10", "classmate": "10"}


def test_pages_agree_once_the_member_with_the_extension_has_left(portal, instructor, student):
    assignment = assign(instructor, team_size="2", due_at=in_days(-1.5), late_percent="10")
    team_up(instructor, assignment)
    extend(instructor, assignment, portal.user_id("student"), in_days(1))
    submission = student.hand_in("copy", RIGHT)
    portal.work()
    instructor.post(assignment.teams_url, who="student@example.edu", name="")
    assert portal.count(TeamPlace, user_id=portal.user_id("student")) == 0
    assert marks(instructor)["classmate"] == "10"
    assert "10 of 10 points" in portal.visitor("classmate").get(submission.url).text


def test_an_extension_reaches_past_the_first_of_two_windows(portal, instructor, student):
    days = {"start-0": -5, "end-0": -1, "start-1": 5, "end-1": 6}
    assignment = assign(instructor, **{key: in_days(day) for key, day in days.items()})
    assert student.submit("copy", RIGHT).status_code == 409
    extend(instructor, assignment, portal.user_id("student"), in_days(2))
    assert student.submit("copy", RIGHT).status_code == 200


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
    assert refused.status_code == 422
    assert reason in refused.text


def test_staff_are_told_when_a_teammates_extension_is_longer(portal, instructor):
    assignment = assign(instructor, team_size="2", **LATE)
    team_up(instructor, assignment)
    extend(instructor, assignment, portal.user_id("classmate"), in_days(5))
    saved = instructor.post(
        assignment.extension_url(portal.user_id("student")), due_at=in_days(2), reason="ill"
    )
    assert "A teammate’s extension gives the team until" in said(saved, "status")
