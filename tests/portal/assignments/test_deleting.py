"""An assignment is deleted while it holds no student's work."""

import pytest

from core.db.assignments import Assignment, Item, Team
from tests.support.assignments import assign, extend, in_days
from tests.support.marks import exported
from tests.support.pages import heading
from tests.support.refusals import refusal
from tests.support.scripts import REJECTED, RIGHT, UNCLEAR
from tests.support.teams import invite


def test_an_assignment_is_deleted_with_all_that_belongs_to_it(either_portal):
    portal = either_portal
    instructor = portal.visitor("instructor")
    student = portal.visitor("student")
    assignment = assign(instructor, team_size="2", students_form_teams="on", due_at=in_days(1))
    student.post(assignment.own_team_url, action="create", name="Red")
    invite(student, assignment)
    extend(instructor, assignment, portal.user_id("student"), in_days(2))
    instructor.post(assignment.lift_url(portal.user_id("student")))
    submission = instructor.hand_in("copy", RIGHT)
    instructor.post(assignment.item.regrade_url, which="all")
    instructor.post(assignment.item.similarity_url)
    portal.work()

    page = instructor.get(f"{assignment.url}/delete").text
    assert "1 team and 1 extension" in page
    assert "could then practise on copy" in page
    assert "Deleted the assignment A1" in instructor.post(f"{assignment.url}/delete").text
    assert (portal.count(Assignment), portal.count(Team)) == (0, 0)
    assert heading(instructor.get(submission.url)) == "Accepted"


def test_team_work_by_somebody_who_joined_the_staff_becomes_practice(portal, instructor, student):
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    student.post(assignment.own_team_url, action="create", name="Red")
    submission = student.hand_in("copy", RIGHT)
    portal.work()
    instructor.post(portal.course.member_url(portal.user_id("student")), place="assistant")
    assert "Deleted the assignment A1" in instructor.post(f"{assignment.url}/delete").text
    assert heading(instructor.get(submission.url)) == "Accepted"


@pytest.mark.parametrize("work", [REJECTED, UNCLEAR, None])
def test_a_students_work_or_mark_keeps_an_assignment(work, portal, instructor, student):
    assignment = assign(instructor)
    if work:
        student.submit("copy", work)
    else:
        instructor.post(
            assignment.item.override_url(portal.user_id("student")), points=5, reason="x"
        )
    assert "Delete the assignment" not in instructor.get(f"{assignment.url}/delete").text
    assert "cannot be deleted" in refusal(instructor.post(f"{assignment.url}/delete"))
    assert portal.count(Assignment) == 1


def test_a_problem_that_only_staff_tried_can_be_taken_out(portal, instructor):
    assignment = assign(instructor, opens_at="")
    instructor.submit("copy", RIGHT)
    instructor.post(assignment.item.regrade_url, which="all")
    assert "A1" not in exported(instructor, "canvas.csv")[0]
    assert instructor.post(assignment.edit_url, title="A1").status_code == 200
    assert portal.count(Item) == 0
