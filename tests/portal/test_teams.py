"""Teams: their names, staff's moves, invitations, and what locks them."""

import pytest
from sqlalchemy import select

from core.db.assignments import Assignment, Team, TeamPlace
from core.db.base import now
from core.db.people import CourseRole, Membership, User
from tests.support.assignments import assign
from tests.support.factories import make_student, make_team
from tests.support.mail import mailing_portal
from tests.support.marks import marks
from tests.support.pages import is_preview, previewed
from tests.support.problems import copy_scripts
from tests.support.scripts import REJECTED, RIGHT, WRONG
from tests.support.teams import invite, move


def stored_teams(portal):
    with portal.services.session() as db:
        found = db.scalars(select(Team))
        return {team.name: [place.user.name for place in team.places] for team in found}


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


def test_a_name_typed_another_way_is_the_same_team(portal, instructor):
    name, typed = "Équipe 1", " E\u0301QUIPE\u00a01\u200b"
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    move(instructor, assignment, "student", name)
    refused = portal.visitor("classmate").post(assignment.own_team_url, action="create", name=typed)
    assert f"Another team is called {name}" in refused.text
    move(instructor, assignment, "classmate", typed)
    assert stored_teams(portal) == {name: ["student", "classmate"]}


def test_the_roster_spells_one_team_two_ways(portal, instructor):
    assignment = assign(instructor, team_size="2")
    portal.change(Membership, {"user_id": portal.user_id("student")}, team="red")
    portal.change(Membership, {"user_id": portal.user_id("classmate")}, team="Red")
    instructor.post(assignment.teams_url, action="roster")
    assert stored_teams(portal) == {"Red": ["classmate", "student"]}


def test_teams_from_the_roster_share_earlier_work_after_a_preview(portal, instructor, student):
    assignment = assign(instructor, team_size="2")
    portal.change(Membership, {"role": CourseRole.STUDENT}, team="Red")
    student.submit("copy", RIGHT)
    portal.work()
    page = instructor.propose(assignment.teams_url, action="roster", give="on")
    assert previewed(page) == [("classmate", "A1, copy", "–", "10")]
    assert stored_teams(portal) == {}
    instructor.confirm(page)
    assert marks(instructor) == {"student": "10", "classmate": "10"}


def test_stored_teams_that_differ_only_in_case_stay_apart(portal, instructor):
    assignment = assign(instructor, team_size="2")
    make_team(portal, assignment, "Red")
    lower = make_team(portal, assignment, "red")
    move(instructor, assignment, "student", "red")
    assert "could be “Red” or “red”" in move(instructor, assignment, "classmate", "RED").text
    move(instructor, assignment, "classmate", "Red")
    instructor.post(f"{lower.url}/rename", name="Blue")
    assert stored_teams(portal) == {"Red": ["classmate"], "Blue": ["student"]}


def test_a_move_changes_a_mark_only_when_asked_and_confirmed(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    make_student(portal, "blue")
    assignment = assign(instructor, team_size="2")
    for who, name in (("student", "Red"), ("classmate", "Red"), ("blue", "Blue")):
        move(instructor, assignment, who, name)
    portal.visitor("student").submit("copy", RIGHT)
    portal.visitor("blue").submit("copy", WRONG)
    portal.work()
    before = {"student": "10", "classmate": "10", "blue": "0"}

    assert "No mark changed" in move(instructor, assignment, "classmate", "Blue").text
    assert marks(instructor) == before
    page = move(instructor, assignment, "classmate", "Blue", give="on", take="on")
    assert previewed(page) == [("classmate", "A1, copy", "10", "0")]
    assert marks(instructor) == before
    instructor.confirm(page)
    assert marks(instructor) == before | {"classmate": "0"}
    taken_out = move(instructor, assignment, "student", "", take="on")
    assert not is_preview(taken_out)  # she sent it herself
    assert marks(instructor)["student"] == "10"


def test_a_newcomer_is_not_shown_the_teams_earlier_code(portal, instructor, student):
    assignment = assign(instructor, team_size="2")
    move(instructor, assignment, "student", "Red")
    student.submit("copy", copy_scripts("# an earlier idea"))
    move(instructor, assignment, "classmate", "Red")
    second = student.hand_in("copy", RIGHT)
    assert "an earlier idea" in student.get(second.url).text
    assert "an earlier idea" not in portal.visitor("classmate").get(second.url).text


def test_a_move_into_a_full_team_leaves_the_student_in_her_own(portal, instructor):
    make_student(portal, "blue")
    assignment = assign(instructor, team_size="2")
    for who, name in (("student", "Red"), ("classmate", "Red"), ("blue", "Blue")):
        move(instructor, assignment, who, name)
    assert "Red is full" in move(instructor, assignment, "blue", "Red").text
    assert stored_teams(portal)["Blue"] == ["blue"]


@pytest.mark.parametrize("by_form", [True, False])
def test_a_dropped_student_is_taken_out_and_cannot_be_put_in(by_form, portal, instructor):
    assignment = assign(instructor, team_size="2")
    for who in ("student", "classmate"):
        move(instructor, assignment, who, "Red")
    portal.change(Membership, {"user_id": portal.user_id("classmate")}, is_dropped=True)
    assert "no longer a student" in instructor.get(assignment.teams_url).text
    assert "was dropped" in move(instructor, assignment, "classmate", "Blue").text
    if by_form:
        move(instructor, assignment, "classmate", "")
    else:
        instructor.post(f"{portal.team('Red').url}/members/{portal.user_id('classmate')}/remove")
    assert stored_teams(portal) == {"Red": ["student"]}


@pytest.mark.parametrize("outcome", ["rejected", "system error"])
def test_an_upload_that_costs_nothing_locks_no_team(outcome, portal, assignment, founder):
    classmate = portal.visitor("classmate")
    submissions = [who.hand_in("copy", REJECTED) for who in (founder, classmate)]
    refused = invite(founder, assignment)
    assert "only staff can change this now" in refused.text  # they are still to be graded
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
    assert reason in accept(classmate, assignment).text

    assert withdraw(founder, assignment).status_code == 200
    refused = invite(founder, assignment)
    assert (refused.status_code, reason in refused.text) == (422, True)


def test_nobody_invites_themselves_or_withdraws_anothers_invitation(portal, assignment, founder):
    assert "student is in this team already" in invite(founder, assignment, "student").text
    invite(founder, assignment)
    make_student(portal, "rival")
    rival = portal.visitor("rival")
    rival.post(assignment.own_team_url, action="create", name="Blue")
    assert withdraw(rival, assignment, team=portal.team("Red").id).status_code == 422
    withdraw(founder, assignment)
    assert "no longer open" in accept(portal.visitor("classmate"), assignment).text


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


def test_a_team_is_renamed_and_deleted_until_it_holds_work(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    move(instructor, assignment, "student", "Red")
    move(instructor, assignment, "classmate", "Blue")
    portal.visitor("student").submit("copy", RIGHT)
    second = portal.visitor("classmate").hand_in("copy", REJECTED)
    portal.work()

    red, blue = portal.team("Red"), portal.team("Blue")
    assert "Another team is called Blue" in instructor.post(f"{red.url}/rename", name="blue").text
    assert "Renamed the team Red to RED" in instructor.post(f"{red.url}/rename", name="RED").text
    assert "cannot be deleted" in instructor.post(f"{red.url}/delete").text
    assert "Deleted the team Blue" in instructor.post(f"{blue.url}/delete").text
    assert stored_teams(portal) == {"RED": ["student"]}
    assert portal.count(TeamPlace) == 1
    assert marks(instructor)["student"] == "10"
    assert portal.visitor("classmate").get(second.url).status_code == 200
