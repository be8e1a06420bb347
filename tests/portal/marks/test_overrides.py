"""Staff set a student's mark by hand."""

import pytest

from tests.support.assignments import assign
from tests.support.forms import PageForm
from tests.support.marks import marks
from tests.support.pages import is_preview
from tests.support.teams import team_up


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
    assert "private" in portal.visitor("student").get(assignment.url).text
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
    assert refused.status_code == 422
    assert "out of 10" in refused.text
    instructor.post(
        assignment.item.override_url(portal.user_id("student")),
        points=points,
        reason="viva",
        bonus="on",
    )
    assert marks(instructor)["student"] == points
