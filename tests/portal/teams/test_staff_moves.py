"""Staff name teams, move students between them and delete them."""

import pytest

from core.db.assignments import TeamPlace
from core.db.people import CourseRole, Membership
from tests.support.assignments import assign
from tests.support.factories import make_student, make_team
from tests.support.marks import marks
from tests.support.pages import is_preview, previewed
from tests.support.problems import copy_scripts
from tests.support.refusals import refusal
from tests.support.scripts import REJECTED, RIGHT, WRONG
from tests.support.teams import move, stored_teams, team_up


def test_a_name_typed_another_way_is_the_same_team(portal, instructor):
    name = "Équipe 1"
    typed = " E\u0301QUIPE\u00a01\u200b"
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    move(instructor, assignment, "student", name)
    refused = portal.visitor("classmate").post(assignment.own_team_url, action="create", name=typed)
    assert f"Another team is called {name}" in refusal(refused)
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
    assert "could be “Red” or “red”" in refusal(move(instructor, assignment, "classmate", "RED"))
    move(instructor, assignment, "classmate", "Red")
    instructor.post(f"{lower.url}/rename", name="Blue")
    assert stored_teams(portal) == {"Red": ["classmate"], "Blue": ["student"]}


def test_a_move_changes_a_mark_only_when_asked_and_confirmed(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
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
    make_team(portal, assignment, "Red", [portal.user_id("student")])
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
    assert "Red is full" in refusal(move(instructor, assignment, "blue", "Red"))
    assert stored_teams(portal)["Blue"] == ["blue"]


@pytest.mark.parametrize("by_form", [True, False])
def test_a_dropped_student_is_taken_out_and_cannot_be_put_in(by_form, portal, instructor):
    assignment = assign(instructor, team_size="2")
    for who in ("student", "classmate"):
        move(instructor, assignment, who, "Red")
    portal.change(Membership, {"user_id": portal.user_id("classmate")}, is_dropped=True)
    assert ">dropped<" in instructor.get(assignment.teams_url).text
    assert "was dropped" in refusal(move(instructor, assignment, "classmate", "Blue"))
    if by_form:
        move(instructor, assignment, "classmate", "")
    else:
        instructor.post(f"{portal.team('Red').url}/members/{portal.user_id('classmate')}/remove")
    assert stored_teams(portal) == {"Red": ["student"]}


def test_a_team_is_renamed_and_deleted_until_it_holds_work(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    move(instructor, assignment, "student", "Red")
    move(instructor, assignment, "classmate", "Blue")
    portal.visitor("student").submit("copy", RIGHT)
    second = portal.visitor("classmate").hand_in("copy", REJECTED)
    portal.work()

    red = portal.team("Red")
    blue = portal.team("Blue")
    assert "Another team is called Blue" in refusal(
        instructor.post(f"{red.url}/rename", name="blue")
    )
    assert "Renamed the team Red to RED" in instructor.post(f"{red.url}/rename", name="RED").text
    assert "cannot be deleted" in refusal(instructor.post(f"{red.url}/delete"))
    assert "Deleted the team Blue" in instructor.post(f"{blue.url}/delete").text
    assert stored_teams(portal) == {"RED": ["student"]}
    assert portal.count(TeamPlace) == 1
    assert marks(instructor)["student"] == "10"
    assert portal.visitor("classmate").get(second.url).status_code == 200


def test_staff_can_share_work_from_before_they_made_the_team(portal, instructor, student):
    assignment = assign(instructor, team_size="2", attempt_limit="1")
    submission = student.hand_in("copy", RIGHT)
    portal.work()
    team_up(instructor, assignment)
    assert marks(instructor) == {"student": "10", "classmate": ""}
    instructor.post(assignment.teams_url, who="classmate@example.edu", name="=Pair", give="on")
    classmate = portal.visitor("classmate")
    assert marks(instructor) == {"student": "10", "classmate": "10"}
    assert classmate.get(submission.url).status_code == 200
    assert classmate.submit("copy", WRONG).status_code == 409
