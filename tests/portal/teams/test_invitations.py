"""Students start teams and invite each other, until work is handed in."""

import pytest

from core.db.assignments import Assignment
from core.db.base import now
from core.db.people import User
from tests.support.assignments import assign
from tests.support.factories import make_student
from tests.support.mail import mailing_portal
from tests.support.marks import marks
from tests.support.refusals import refusal
from tests.support.scripts import REJECTED, RIGHT
from tests.support.teams import invite, move, stored_teams


def accept(visitor, assignment):
    """Accepts an invitation into the team Red."""
    red = visitor.database.team("Red")
    return visitor.post(assignment.own_team_url, action="accept", team=red.id)


def withdraw(visitor, assignment, **fields):
    """Withdraws the invitation to `classmate`."""
    invited = visitor.database.user_id("classmate")
    return visitor.post(assignment.own_team_url, action="withdraw", invited=invited, **fields)


@pytest.fixture
def assignment(instructor):
    """An assignment for pairs that students form."""
    return assign(instructor, team_size="2", students_form_teams="on")


@pytest.fixture
def founder(assignment, student):
    """A student who has started the team Red."""
    student.post(assignment.own_team_url, action="create", name="Red")
    return student


@pytest.mark.parametrize("outcome", ["rejected", "system error"])
def test_an_upload_that_costs_nothing_locks_no_team(outcome, portal, assignment, founder):
    classmate = portal.visitor("classmate")
    submissions = [who.hand_in("copy", REJECTED) for who in (founder, classmate)]
    refused = invite(founder, assignment)
    assert "only staff can change this now" in refusal(refused)  # they are still to be graded
    if outcome == "rejected":
        portal.work()
    else:
        for submission in submissions:
            portal.give_up(submission)
    invite(founder, assignment)
    assert "You joined Red" in accept(classmate, assignment).text
    for who in (founder, classmate):
        assert "You left the team" in who.post(assignment.own_team_url, action="leave").text
    classmate.post(assignment.own_team_url, action="create", name="RED")
    assert stored_teams(portal) == {"RED": ["classmate"]}


def _joins_another_team(portal, assignment):
    portal.visitor("classmate").post(assignment.own_team_url, action="create", name="Blue")


def _the_team_fills(portal, assignment):
    make_student(portal, "third")
    move(portal.visitor("instructor"), assignment, "third", "Red")


OBSTACLES = {
    "classmate is in another team already": _joins_another_team,
    "Red is full": _the_team_fills,
    "classmate has submitted work": lambda it, _: it.visitor("classmate").submit("copy", RIGHT),
    "Red has submitted work": lambda it, _: it.visitor("student").submit("copy", RIGHT),
    "The assignment has closed": lambda it, _: it.change(Assignment, closes_at=now()),
}


@pytest.mark.parametrize("reason", OBSTACLES)
def test_an_invitation_that_cannot_be_accepted_says_why(reason, portal, assignment, founder):
    classmate = portal.visitor("classmate")
    invite(founder, assignment)
    assert "<strong>Red</strong> invites you" in classmate.get(portal.course.url).text
    OBSTACLES[reason](portal, assignment)

    page = founder.get(assignment.url).text
    assert "cannot join" in page
    assert reason in page
    assert (
        "invites you"
        not in classmate.get(portal.course.url).text + classmate.get(assignment.url).text
    )
    assert reason in refusal(accept(classmate, assignment))

    assert withdraw(founder, assignment).status_code == 200
    refused = invite(founder, assignment)
    assert refused.status_code == 422
    assert reason in refused.text


def test_nobody_invites_themselves_or_withdraws_anothers_invitation(portal, assignment, founder):
    assert "student is in this team already" in refusal(invite(founder, assignment, "student"))
    invite(founder, assignment)
    make_student(portal, "rival")
    rival = portal.visitor("rival")
    rival.post(assignment.own_team_url, action="create", name="Blue")
    assert withdraw(rival, assignment, team=portal.team("Red").id).status_code == 422
    withdraw(founder, assignment)
    assert "no longer open" in refusal(accept(portal.visitor("classmate"), assignment))


def test_an_invitation_is_mailed_once_and_only_to_those_who_want_mail(tmp_path, local):
    with mailing_portal(tmp_path, local) as (portal, inbox):
        make_student(portal, "quiet")
        portal.change(User, {"id": portal.user_id("classmate")}, wants_mail=True)
        assignment = assign(portal.visitor("instructor"), team_size="2", students_form_teams="on")
        student = portal.visitor("student")
        student.post(assignment.own_team_url, action="create", name="Red")
        invite(student, assignment, "quiet")
        for _ in range(2):
            invite(student, assignment)
            portal.work()
            withdraw(student, assignment)
        assert inbox.addresses == ["classmate@example.edu"]
        assert inbox[0]["Subject"] == "student invites you to a team for A1"
        assert f"https://grader.example.edu{assignment.url}" in inbox[0].get_content()


def test_teams_are_joined_by_invitation_and_freeze_once_work_is_in(portal, instructor, student):
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    classmate = portal.visitor("classmate")
    path = assignment.own_team_url
    student.post(path, action="create", name="Pair")
    assert classmate.post(path, action="accept", team=portal.team("Pair").id).status_code == 422
    assert classmate.post(path, action="create", name="Pair").status_code == 422
    student.post(path, action="invite", who="Classmate@example.edu")
    assert (
        "Your team: Pair" in classmate.post(path, action="accept", team=portal.team("Pair").id).text
    )
    student.submit("copy", RIGHT)
    assert classmate.post(path, action="leave").status_code == 422


def test_nobody_lends_an_extension_by_joining_a_team_that_has_submitted(
    portal, instructor, student
):
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    student.post(assignment.own_team_url, action="create", name="T")
    student.post(assignment.own_team_url, action="invite", who="classmate@example.edu")
    student.submit("copy", RIGHT)
    portal.work()
    late = portal.visitor("classmate").post(
        assignment.own_team_url, action="accept", team=portal.team("T").id
    )
    assert "only staff can change this now" in refusal(late)
    assert marks(instructor) == {"student": "10", "classmate": ""}
