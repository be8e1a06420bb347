"""Marks stay right while staff change problems, teams and deadlines in the middle of a term."""

from sqlalchemy import update

from core.db.assignments import Assignment
from core.db.base import now
from core.db.work import Lane
from tests.support.api import api_of
from tests.support.assignments import assign, extend, in_days
from tests.support.marks import confirm_regrade, exported, marks
from tests.support.pages import heading
from tests.support.problems import copy_scripts
from tests.support.scripts import FAILS_HIDDEN, RIGHT, WRONG
from tests.support.teams import team_up


def test_a_regrade_is_never_confirmed_on_an_outdated_version(portal, instructor, student):
    assignment = assign(instructor)
    student.submit("copy", FAILS_HIDDEN)
    portal.republish("copy", {"secret.txt": b"Must fail\n"})
    instructor.post(assignment.item.regrade_url, which="all")
    portal.work()
    portal.republish("copy", {"secret.txt": b"fair\n"})
    assert confirm_regrade(instructor, assignment).status_code == 409
    instructor.post(assignment.item.regrade_url)
    portal.work()
    confirm_regrade(instructor, assignment)
    assert marks(instructor)["student"] == "10"


def test_a_regrade_keeps_the_diagnosis(portal, instructor, student):
    assignment = assign(instructor)
    submission = student.hand_in("copy", copy_scripts(reducer="print('header')"))
    instructor.post(assignment.item.regrade_url, which="all")
    portal.work()
    confirm_regrade(instructor, assignment)
    findings = api_of(portal, "student")[0].get(submission.api_url).json()["findings"]
    assert [each["code"] for each in findings] == ["extra-output"]


def test_the_gradebook_warns_of_work_that_its_marks_lack(portal, instructor, student):
    assignment = assign(instructor)
    submission = student.hand_in("copy", RIGHT)
    assert (
        "1 submission still to be graded" in instructor.get(f"{portal.course.url}/gradebook").text
    )
    portal.give_up(submission)
    assert (
        "1 submission met a fault of ours" in instructor.get(f"{portal.course.url}/gradebook").text
    )
    instructor.post(assignment.item.regrade_url, which="failed")
    portal.work()
    confirm_regrade(instructor, assignment)
    assert marks(instructor)["student"] == "10"
    assert "not final" not in instructor.get(f"{portal.course.url}/gradebook").text
    portal.republish("copy", {}, outline={"sample": {"points": 1, "visible": True}})
    assert "other data, rules or points" in instructor.get(f"{portal.course.url}/gradebook").text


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
    assert "only staff can change this now" in late.text
    assert marks(instructor) == {"student": "10", "classmate": ""}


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


def test_pages_agree_once_the_member_with_the_extension_has_left(portal, instructor, student):
    assignment = assign(instructor, team_size="2", due_at=in_days(-1.5), late_percent="10")
    team_up(instructor, assignment)
    extend(instructor, assignment, portal.user_id("student"), in_days(1))
    submission = student.hand_in("copy", RIGHT)
    portal.work()
    instructor.post(assignment.teams_url, who="student@example.edu", name="")
    assert marks(instructor)["classmate"] == "10"
    assert "10 of 10 points" in portal.visitor("classmate").get(submission.url).text


def test_an_extension_reaches_past_the_first_of_two_windows(portal, instructor, student):
    days = {"start-0": -5, "end-0": -1, "start-1": 5, "end-1": 6}
    assignment = assign(instructor, **{key: in_days(day) for key, day in days.items()})
    assert student.submit("copy", RIGHT).status_code == 409
    extend(instructor, assignment, portal.user_id("student"), in_days(2))
    assert student.submit("copy", RIGHT).status_code == 200


def test_hidden_results_wait_until_no_held_upload_can_be_sent(portal, instructor, student):
    assign(instructor, hidden_results="after_closing")
    submission = student.hand_in("copy", FAILS_HIDDEN)
    portal.work()
    with portal.services.session.begin() as db:
        db.execute(update(Assignment).values(closes_at=now()))
    assert heading(student.get(submission.url)) == "Accepted on visible data"


def test_a_problem_that_only_staff_tried_can_be_taken_out(instructor):
    assignment = assign(instructor, opens_at="")
    instructor.submit("copy", RIGHT)
    instructor.post(assignment.item.regrade_url, which="all")
    assert "A1" not in exported(instructor, "canvas.csv")[0]
    assert instructor.post(assignment.edit_url, title="A1").status_code == 200


def test_odd_and_huge_output_is_stored_and_makes_a_small_page(either_portal):
    student = either_portal.visitor("student")
    for mapper, verdict in {
        "import sys\nsys.stdout.buffer.write(b'\\x00\\xff\\n')": "Wrong answer",
        "raise ValueError('\\x00\\udcff')": "Runtime error",
        "import sys\nwhile True: print('x' * 1000, file=sys.stderr)": "Output limit",
        "for n in range(100_000): print(n)": "Wrong answer",
        "print('x' * 10_000_000)": "Wrong answer",
    }.items():
        path = student.submit("copy", copy_scripts(mapper)).url.path
        either_portal.work(Lane.SAMPLE, Lane.LARGE)
        assert heading(page := student.get(path)) == verdict
        assert len(page.content) < 100_000


def test_a_lost_dataset_is_our_fault(portal, student):
    submission = student.hand_in("copy", RIGHT)
    portal.services.blobs.path(portal.services.blobs.put(b"MARKER\n")).unlink()
    portal.work(Lane.SAMPLE, Lane.LARGE)
    run = portal.run_of(submission)
    assert (run.verdict, run.faults, run.state) == (None, 1, "queued")
