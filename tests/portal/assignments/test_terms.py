"""An assignment's terms: when uploads are taken, how many, and which one counts."""

import io
import zipfile

import pytest

from core.db.grading import Submission
from tests.support.assignments import assign, in_days
from tests.support.marks import marks
from tests.support.problems import copy_scripts
from tests.support.refusals import refusal
from tests.support.scripts import FAILS_HIDDEN, REJECTED, RIGHT, WRONG
from tests.support.teams import team_up
from tests.support.waiting import at_once


def test_a_student_sees_the_terms_before_uploading(portal, instructor, student):
    assignment = assign(
        instructor, due_at=in_days(-1.5), late_percent="10", attempt_limit="3", team_size="2"
    )
    team_up(instructor, assignment)
    page = student.get(portal.problem.url).text
    for words in (
        "Asia/Shanghai time, UTC+08:00",
        "2 days late, which takes 20% off",
        "3 attempts left",
        "extension covers you all",
    ):
        assert words in page


@pytest.mark.parametrize(
    ("terms", "status"),
    [
        ({"opens_at": in_days(1)}, 404),
        ({"opens_at": ""}, 404),
        ({"closes_at": in_days(-1)}, 409),
        (
            {
                "start-0": in_days(-3),
                "end-0": in_days(-2),
                "start-1": in_days(1),
                "end-1": in_days(2),
            },
            409,
        ),
        ({"start-0": in_days(-1), "end-0": in_days(1)}, 200),
    ],
)
def test_uploads_are_taken_only_while_it_is_open(terms, status, instructor, student):
    assign(instructor, **terms)
    assert student.submit("copy", RIGHT).status_code == status


@pytest.mark.parametrize(("counts", "mark"), [("best", "10"), ("last", "4")])
def test_which_submission_counts(counts, mark, portal, instructor, student):
    assignment = assign(instructor, counts=counts)
    for scripts in (RIGHT, FAILS_HIDDEN, REJECTED):
        student.submit("copy", scripts)
    portal.work()
    assert marks(instructor)["student"] == mark
    with zipfile.ZipFile(
        io.BytesIO(instructor.get(f"{assignment.url}/submissions.zip").content)
    ) as archive:
        (mapper,) = [
            archive.read(name) for name in archive.namelist() if name.endswith("mapper.py")
        ]
    assert mapper == (RIGHT if counts == "best" else FAILS_HIDDEN)["mapper.py"]


def test_rejections_and_our_faults_cost_no_attempt(portal, instructor, student):
    assign(instructor, attempt_limit="1")
    student.submit("copy", REJECTED)
    portal.work()
    failed = student.hand_in("copy", RIGHT)
    portal.give_up(failed)
    assert marks(instructor)["student"] == ""
    assert [student.submit("copy", WRONG).status_code for _ in range(2)] == [200, 409]
    assert student.post(f"{failed.url}/retry").status_code == 409


def test_a_cool_down(instructor, student):
    assign(instructor, cool_down_minutes="5")
    student.submit("copy", RIGHT)
    assert "You can submit again after" in refusal(student.submit("copy", RIGHT))


def test_ten_uploads_against_a_teams_last_attempt_admit_one(either_portal):
    instructor = either_portal.visitor("instructor")
    assignment = assign(instructor, attempt_limit="1", team_size="2")
    team_up(instructor, assignment)
    members = [either_portal.visitor(who) for who in ("student", "classmate")] * 5
    assert (
        at_once([lambda who=who: who.submit("copy", RIGHT) for who in members]) == [200] + [409] * 9
    )
    assert either_portal.count(Submission) == 1


def test_limit_verdicts_in_a_row_warn_and_then_pause_until_staff_lift_it(
    portal, instructor, student
):
    assignment = assign(instructor, pause_after="2", pause_minutes="30")
    for expected in ("you are paused for 30 minutes", "paused until"):
        student.submit("copy", copy_scripts("kept = bytearray(1 << 30)"))
        portal.work()
        assert expected in student.get(portal.problem.url).text
    assert student.submit("copy", RIGHT).status_code == 409
    portal.visitor("assistant").post(assignment.lift_url(portal.user_id("student")))
    assert student.submit("copy", RIGHT).status_code == 200
