"""A regrade moves marks only once it is confirmed."""

import re

from core.db.assignments import Regrade
from core.db.grading import Run
from core.db.work import Lane
from tests.support.api import api_of
from tests.support.assignments import assign
from tests.support.marks import confirm_regrade, marks
from tests.support.pages import previewed
from tests.support.problems import copy_scripts
from tests.support.scripts import FAILS_HIDDEN, RIGHT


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
    assert portal.last(Regrade).is_applied
    assert portal.run_of(submission).id == portal.runs_of(submission)[1].id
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
        "1 submission ended in a system error"
        in instructor.get(f"{portal.course.url}/gradebook").text
    )
    instructor.post(assignment.item.regrade_url, which="failed")
    portal.work()
    confirm_regrade(instructor, assignment)
    assert marks(instructor)["student"] == "10"
    assert "not final" not in instructor.get(f"{portal.course.url}/gradebook").text
    portal.republish("copy", {}, outline={"sample": {"points": 1, "visible": True}})
    assert "other data, rules or points" in instructor.get(f"{portal.course.url}/gradebook").text


def test_a_regrade_changes_marks_only_when_confirmed_and_spares_overrides(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
    assignment = assign(instructor)
    for who in ("student", "classmate"):
        portal.visitor(who).submit("copy", FAILS_HIDDEN)
    portal.work()
    instructor.post(
        assignment.item.override_url(portal.user_id("classmate")),
        points="-5",
        reason="x",
        bonus="on",
    )
    portal.republish("copy", {"secret.txt": b"fair\n"})
    regrade = assignment.item.regrade_url
    waiting = portal.services.queue.length(Lane.SAMPLE)
    for _ in range(2):
        assert "0 of 2 done" in instructor.post(regrade, which="all").text
    assert portal.services.queue.length(Lane.SAMPLE) == waiting  # live submissions are not held up
    seen = f"{portal.last(Regrade).id}.2.2"
    assert instructor.post(f"{regrade}/settle", action="apply", seen=seen).status_code == 409
    portal.work()
    assert marks(instructor) == {"student": "4", "classmate": "-5"}
    assert re.findall(r'class="number[ a-z]*">(\d+)', instructor.get(regrade).text) == ["4", "10"]
    instructor.post(f"{regrade}/settle", action="apply", seen=seen)
    assert marks(instructor) == {"student": "10", "classmate": "-5"}
    assert portal.first(Run).verdict == "wrong_answer"
    log = portal.visitor("admin").get("/admin/audit?topic=marks").text
    assert "Marks moved in A1, copy: student (student@example.edu) from 4 to 10" in log
    assert "in A1, copy to -5" in log


def test_a_discarded_regrade_changes_nothing(portal, instructor, student):
    assignment = assign(instructor)
    submission = student.hand_in("copy", FAILS_HIDDEN)
    portal.work()
    portal.republish("copy", {"secret.txt": b"fair\n"})
    instructor.post(assignment.item.regrade_url, submission=submission.id)
    portal.work()
    assert [run.verdict for run in portal.runs_of(submission)] == ["wrong_answer", "accepted"]
    instructor.post(f"{assignment.item.regrade_url}/settle", action="discard")
    regrade = portal.last(Regrade)
    assert regrade.settled_at is not None
    assert not regrade.is_applied
    assert marks(instructor)["student"] == "4"


def test_staff_who_grade_a_system_error_again_see_the_marks_first(portal, instructor, student):
    assignment = assign(instructor, attempt_limit="1")
    submission = student.hand_in("copy", RIGHT)
    portal.claim(submission).give_up("The disk is full.")
    student.submit("copy", FAILS_HIDDEN)
    assert portal.visitor("assistant").post(f"{submission.url}/retry").status_code == 409
    instructor.post(f"{submission.url}/retry")
    portal.work()
    assert marks(instructor)["student"] == "4"
    assert previewed(instructor.get(assignment.item.regrade_url)) == [
        ("student", "A1, copy", "4", "10")
    ]
    confirm_regrade(instructor, assignment)
    assert marks(instructor)["student"] == "10"
