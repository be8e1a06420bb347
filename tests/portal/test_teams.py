"""Teams: their names, staff's moves, invitations, and what locks them."""

import pytest
from sqlalchemy import select, update

from core.db.assignments import Assignment, Team, TeamPlace
from core.db.base import now
from core.db.people import CourseRole, Membership, User
from tests.support.course import ASSIGNMENT, CLASSMATE, REJECTED, RIGHT, WRONG, assign, marks
from tests.support.mail import mailing_portal
from tests.support.portal import password_hash
from tests.support.problems import copy_scripts
from tests.support.server import is_preview, previewed

TEAM, TEAMS = f"{ASSIGNMENT}/team", f"{ASSIGNMENT}/teams"


def add_student(portal, name, **roster):
    with portal.services.session.begin() as db:
        user = User(name=name, email=f"{name}@example.edu", password_hash=password_hash())
        db.add(Membership(course_id=1, user=user, role=CourseRole.STUDENT, **roster))


def change(portal, table, where, **values):
    with portal.services.session.begin() as db:
        db.execute(update(table).filter_by(**where).values(**values))


def move(instructor, who, name, **ticks):
    return instructor.propose(TEAMS, who=f"{who}@example.edu", name=name, **ticks)


def stored_teams(portal):
    with portal.services.session() as db:
        found = db.scalars(select(Team))
        return {team.name: [place.user.name for place in team.places] for team in found}


def invite(student, who="classmate"):
    return student.post(TEAM, action="invite", who=f"{who}@example.edu")


@pytest.fixture
def founder(instructor, student):
    """A student who has started the team Red, in an assignment for pairs."""
    assign(instructor, team_size="2", students_form_teams="on")
    student.post(TEAM, action="create", name="Red")
    return student


def test_a_name_typed_another_way_is_the_same_team(portal, instructor):
    name, typed = "Équipe 1", " E\u0301QUIPE\u00a01\u200b"
    assign(instructor, team_size="2", students_form_teams="on")
    move(instructor, "student", name)
    refused = portal.visitor("classmate").post(TEAM, action="create", name=typed)
    assert f"Another team is called {name}" in refused.text
    move(instructor, "classmate", typed)
    assert stored_teams(portal) == {name: ["student", "classmate"]}


def test_the_roster_spells_one_team_two_ways(portal, instructor):
    assign(instructor, team_size="2")
    change(portal, Membership, {"user_id": 1}, team="red")
    change(portal, Membership, {"user_id": CLASSMATE}, team="Red")
    instructor.post(TEAMS, action="roster")
    assert stored_teams(portal) == {"Red": ["classmate", "student"]}


def test_teams_from_the_roster_share_earlier_work_after_a_preview(portal, instructor, student):
    assign(instructor, team_size="2")
    change(portal, Membership, {"role": CourseRole.STUDENT}, team="Red")
    student.submit("copy", RIGHT)
    portal.work()
    page = instructor.propose(TEAMS, action="roster", give="on")
    assert previewed(page) == [("classmate", "A1, copy", "–", "10")]
    assert stored_teams(portal) == {}
    instructor.confirm(page)
    assert marks(instructor) == {"student": "10", "classmate": "10"}


def test_stored_teams_that_differ_only_in_case_stay_apart(portal, instructor):
    assign(instructor, team_size="2")
    with portal.services.session.begin() as db:
        db.add_all(Team(assignment_id=1, name=name) for name in ("Red", "red"))
    move(instructor, "student", "red")
    assert "could be “Red” or “red”" in move(instructor, "classmate", "RED").text
    move(instructor, "classmate", "Red")
    instructor.post(f"{TEAMS}/2/rename", name="Blue")
    assert stored_teams(portal) == {"Red": ["classmate"], "Blue": ["student"]}


def test_a_move_changes_a_mark_only_when_asked_and_confirmed(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    add_student(portal, "blue")
    assign(instructor, team_size="2")
    for who, name in (("student", "Red"), ("classmate", "Red"), ("blue", "Blue")):
        move(instructor, who, name)
    portal.visitor("student").submit("copy", RIGHT)
    portal.visitor("blue").submit("copy", WRONG)
    portal.work()
    before = {"student": "10", "classmate": "10", "blue": "0"}

    assert "No mark changed" in move(instructor, "classmate", "Blue").text
    assert marks(instructor) == before
    page = move(instructor, "classmate", "Blue", give="on", take="on")
    assert previewed(page) == [("classmate", "A1, copy", "10", "0")]
    assert marks(instructor) == before
    instructor.confirm(page)
    assert marks(instructor) == before | {"classmate": "0"}
    assert not is_preview(move(instructor, "student", "", take="on"))  # she sent it herself
    assert marks(instructor)["student"] == "10"


def test_a_newcomer_is_not_shown_the_teams_earlier_code(portal, instructor, student):
    assign(instructor, team_size="2")
    move(instructor, "student", "Red")
    student.submit("copy", copy_scripts("# an earlier idea"))
    move(instructor, "classmate", "Red")
    student.submit("copy", RIGHT)
    assert "an earlier idea" in student.get("/submissions/2").text
    assert "an earlier idea" not in portal.visitor("classmate").get("/submissions/2").text


def test_a_move_into_a_full_team_leaves_the_student_in_her_own(portal, instructor):
    add_student(portal, "blue")
    assign(instructor, team_size="2")
    for who, name in (("student", "Red"), ("classmate", "Red"), ("blue", "Blue")):
        move(instructor, who, name)
    assert "Red is full" in move(instructor, "blue", "Red").text
    assert stored_teams(portal)["Blue"] == ["blue"]


@pytest.mark.parametrize("by_form", [True, False])
def test_a_dropped_student_is_taken_out_and_cannot_be_put_in(by_form, portal, instructor):
    assign(instructor, team_size="2")
    for who in ("student", "classmate"):
        move(instructor, who, "Red")
    change(portal, Membership, {"user_id": CLASSMATE}, is_dropped=True)
    assert "no longer a student" in instructor.get(TEAMS).text
    assert "was dropped" in move(instructor, "classmate", "Blue").text
    if by_form:
        move(instructor, "classmate", "")
    else:
        instructor.post(f"{TEAMS}/1/members/{CLASSMATE}/remove")
    assert stored_teams(portal) == {"Red": ["student"]}


@pytest.mark.parametrize("outcome", ["rejected", "system error"])
def test_an_upload_that_costs_nothing_locks_no_team(outcome, portal, founder):
    classmate = portal.visitor("classmate")
    for who in (founder, classmate):
        who.submit("copy", REJECTED)
    assert "only staff can change this now" in invite(founder).text  # they are still to be graded
    if outcome == "rejected":
        portal.work()
    else:
        portal.give_up(1)
        portal.give_up(2)
    invite(founder)
    assert "You joined Red" in classmate.post(TEAM, action="accept", team="1").text
    for who in (founder, classmate):
        assert "You left the team" in who.post(TEAM, action="leave").text
    classmate.post(TEAM, action="create", name="RED")
    assert stored_teams(portal) == {"RED": ["classmate"]}


def _joins_another_team(portal):
    portal.visitor("classmate").post(TEAM, action="create", name="Blue")


def _the_team_fills(portal):
    add_student(portal, "third")
    move(portal.visitor("instructor"), "third", "Red")


OBSTACLES = {
    "classmate is in another team already": _joins_another_team,
    "Red is full": _the_team_fills,
    "classmate has submitted work": lambda it: it.visitor("classmate").submit("copy", RIGHT),
    "Red has submitted work": lambda it: it.visitor("student").submit("copy", RIGHT),
    "The assignment has closed": lambda it: change(it, Assignment, {}, closes_at=now()),
}


@pytest.mark.parametrize("reason", OBSTACLES)
def test_an_invitation_that_cannot_be_accepted_says_why(reason, portal, founder):
    classmate = portal.visitor("classmate")
    invite(founder)
    assert "<strong>Red</strong> invites you" in classmate.get("/courses/1").text
    OBSTACLES[reason](portal)

    page = founder.get(ASSIGNMENT).text
    assert "cannot join" in page
    assert reason in page
    assert "invites you" not in classmate.get("/courses/1").text + classmate.get(ASSIGNMENT).text
    assert reason in classmate.post(TEAM, action="accept", team="1").text

    assert founder.post(TEAM, action="withdraw", invited=CLASSMATE).status_code == 200
    refused = invite(founder)
    assert (refused.status_code, reason in refused.text) == (422, True)


def test_nobody_invites_themselves_or_withdraws_anothers_invitation(portal, founder):
    assert "student is in this team already" in invite(founder, "student").text
    invite(founder)
    add_student(portal, "rival")
    rival = portal.visitor("rival")
    rival.post(TEAM, action="create", name="Blue")
    assert rival.post(TEAM, action="withdraw", invited=CLASSMATE, team="1").status_code == 422
    founder.post(TEAM, action="withdraw", invited=CLASSMATE)
    assert "no longer open" in portal.visitor("classmate").post(TEAM, action="accept", team=1).text


def test_an_invitation_is_mailed_once_and_only_to_those_who_want_mail(tmp_path, local):
    with mailing_portal(tmp_path, local) as (portal, inbox):
        add_student(portal, "quiet")
        change(portal, User, {"id": CLASSMATE}, wants_mail=True)
        assign(portal.visitor("instructor"), team_size="2", students_form_teams="on")
        student = portal.visitor("student")
        student.post(TEAM, action="create", name="Red")
        invite(student, "quiet")
        for _ in range(2):
            invite(student)
            portal.work()
            student.post(TEAM, action="withdraw", invited=CLASSMATE)
        assert inbox.addresses == ["classmate@example.edu"]
        assert inbox[0]["Subject"] == "student invites you to a team for A1"
        assert f"https://grader.example.edu{ASSIGNMENT}" in inbox[0].get_content()


def test_a_team_is_renamed_and_deleted_until_it_holds_work(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    assign(instructor, team_size="2", students_form_teams="on")
    move(instructor, "student", "Red")
    move(instructor, "classmate", "Blue")
    portal.visitor("student").submit("copy", RIGHT)
    portal.visitor("classmate").submit("copy", REJECTED)
    portal.work()

    assert "Another team is called Blue" in instructor.post(f"{TEAMS}/1/rename", name="blue").text
    assert "Renamed the team Red to RED" in instructor.post(f"{TEAMS}/1/rename", name="RED").text
    assert "cannot be deleted" in instructor.post(f"{TEAMS}/1/delete").text
    assert "Deleted the team Blue" in instructor.post(f"{TEAMS}/2/delete").text
    assert stored_teams(portal) == {"RED": ["student"]}
    assert portal.get(TeamPlace, 2) is None
    assert marks(instructor)["student"] == "10"
    assert portal.visitor("classmate").get("/submissions/2").status_code == 200
