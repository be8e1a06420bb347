"""A submission keeps its people, its terms and its attempt when teams change."""

from tests.support.assignments import LATE, assign, extend, in_days
from tests.support.factories import make_student
from tests.support.marks import marks
from tests.support.pages import is_preview, own_marks, previewed
from tests.support.scripts import FAILS_HIDDEN, RIGHT
from tests.support.teams import move, team_up


def test_a_submission_keeps_its_people_and_its_terms_when_teams_change(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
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
