"""While hidden results are withheld, nothing that a student sees depends on them."""

import re

import pytest

from core.db.assignments import Assignment
from core.db.grading import Diagnosis, Run
from core.db.notices import Mail
from core.db.work import Lane
from core.results.report import Report
from tests.support.api import api_of
from tests.support.assignments import assign, edit_assignment
from tests.support.factories import make_assignment, make_graded_run, make_item, make_problem
from tests.support.marks import marks
from tests.support.own_work import graded
from tests.support.pages import heading
from tests.support.portal import open_portal
from tests.support.problems import (
    COPY_STAGE,
    HIDDEN,
    SAMPLE,
    copy_problem,
    copy_scripts,
    grade_with,
)
from tests.support.scripts import FAILS_HIDDEN, RIGHT, WRONG
from tests.support.visitor import submission_at
from worker.runtime.leases import Lease
from worker.runtime.pinned_engine import installed_beside
from worker.runtime.sweeper import beat

BIG = b"row\n" * 300_000
CRASHES = copy_scripts("1 / 0")
SECRET = {"secret.txt": "MARKER\n"}


def on_hidden_data(statement):
    rows = f"for row in sys.stdin:\n    if 'M' in row: {statement}\n    print(row, end='')"
    return copy_scripts(f"import os, sys, time\n{rows}")


def assign_problem(portal, instructor, problem, **terms):
    make_problem(portal, "other", problem)
    own = {"problem:copy": "", "problem:other": "on", "hidden_results": "withheld"}
    return assign(instructor, **own | terms)


def status(api, submission):
    return api.get(submission.api_url).json()


def test_what_did_not_run_before_a_students_eyes_is_not_accepted(
    portal, instructor, student, tmp_path
):
    problem = copy_problem(tmp_path / "other", files=SECRET, tables=COPY_STAGE + HIDDEN)
    assignment = assign_problem(portal, instructor, problem, has_leaderboard="on")
    submission = student.hand_in("other", CRASHES)
    portal.work()
    assert heading(student.get(submission.url)) == "Checks passed"
    assert status(api_of(portal, "student")[0], submission)["verdict"] == "checks_passed"
    for path in (
        submission.url,
        portal.course.url,
        f"{portal.course.url}/submissions",
        assignment.url,
    ):
        text = student.get(path).text
        assert not any(each in text for each in ("Accepted", "Runtime error", "(you)", "0 of 0"))
    assert heading(instructor.get(submission.url)) == "Runtime error"


def test_datasets_run_in_one_order_in_practice_in_assignments_and_offline(
    portal, instructor, student, tmp_path, local
):
    problem = copy_problem(tmp_path / "other", files=SECRET, tables=COPY_STAGE + HIDDEN + SAMPLE)
    make_problem(portal, "other", problem)
    first = student.hand_in("other", FAILS_HIDDEN)
    portal.work()
    assign(instructor, **{"problem:other": "on"})
    second = student.hand_in("other", FAILS_HIDDEN)
    portal.work()
    assert [portal.run_of(each).passed for each in (first, second)] == ["sample", "sample"]
    offline = grade_with(problem, FAILS_HIDDEN, local).datasets
    assert [(each.name, each.verdict) for each in offline] == [
        ("sample", "accepted"),
        ("hidden", "wrong_answer"),
    ]


def test_no_page_of_a_students_changes_with_a_withheld_result(portal, student):
    assignment = make_assignment(portal, attempt_limit=5, hidden_results="withheld")
    item = make_item(portal, assignment)
    first, _ = (graded(portal, item, failed=["hidden"]) for _ in range(2))
    api, _ = api_of(portal, "student")
    course = portal.course.url
    paths = (course, f"{course}/submissions", portal.problem.url, first.url, f"{first.url}/edit")

    def seen(failed):
        make_graded_run(portal, first, failed)
        pages = [re.sub(r'value="[\w.:-]{20,}"', "", student.get(path).text) for path in paths]
        return [*pages, status(api, first)]

    assert seen([]) == seen(["hidden"])
    portal.change(Assignment, hidden_results="released")
    assert seen([]) != seen(["hidden"])


def test_the_estimated_wait_leaves_out_the_time_on_hidden_data(portal, instructor, student):
    assign(instructor, hidden_results="withheld")
    first = student.hand_in("copy", on_hidden_data("time.sleep(0.5)"))
    portal.work()
    beat(portal.services, "one", {Lane.SAMPLE: 1}, installed_beside("local"))
    second = student.hand_in("copy", WRONG)
    told = status(api_of(portal, "student")[0], second)["wait_seconds"]
    assert 0 < told <= portal.run_of(first).seconds - 0.5


@pytest.mark.parametrize(("hidden_results", "mails_by_then"), [("withheld", 1), ("released", 0)])
def test_mail_waits_for_hidden_datasets_only_if_it_tells_of_them(
    hidden_results, mails_by_then, tmp_path, local
):
    mail = {"smtp_url": "smtp://mail.invalid", "mail_from": "a@example.edu"}
    with open_portal(tmp_path, local, public_url="http://example.edu", **mail) as portal:
        portal.republish("copy", {"secret.txt": BIG})
        assign(portal.visitor("instructor"), hidden_results=hidden_results)
        student = portal.visitor("student")
        student.post("/account/mail", wants_mail="on")
        student.submit("copy", RIGHT)
        for lane, count in ((Lane.SAMPLE, mails_by_then), (Lane.LARGE, 1)):
            portal.work(lane)
            with portal.services.session() as db:
                assert db.query(Mail).count() == count


def test_a_kill_on_hidden_data_changes_nothing_that_is_shown(
    portal, instructor, student, monkeypatch
):
    assign(instructor, hidden_results="withheld")
    api = api_of(portal, "student")[0]
    write = Lease.write
    seen = []

    def write_and_look(lease, *conditions, **values):
        write(lease, *conditions, **values)
        seen.append(status(api, submission))

    submission = student.hand_in("copy", on_hidden_data("os.kill(os.getpid(), 9)"))
    portal.work(Lane.SAMPLE)
    first = status(api, submission)
    assert first["state"] == "done"
    assert first["verdict"] == "accepted"
    assert portal.run_of(submission).faults == 1
    monkeypatch.setattr(Lease, "write", write_and_look)
    portal.make_due()
    portal.work(Lane.SAMPLE)
    assert portal.run_of(submission).verdict == "runtime_error"
    assert seen
    assert all(each == first for each in seen)


@pytest.mark.parametrize("lanes", [(Lane.DIAGNOSIS, Lane.LARGE), (Lane.LARGE, Lane.DIAGNOSIS)])
def test_the_cause_does_not_wait_for_hidden_datasets_and_neither_overwrites_the_other(
    lanes, either_portal, tmp_path
):
    portal = either_portal
    settings = "stop_at_first_failure = false"
    files = {"secret.txt": BIG}
    problem = copy_problem(
        tmp_path / "other", settings, files=files, tables=COPY_STAGE + SAMPLE + HIDDEN
    )
    assign_problem(portal, portal.visitor("instructor"), problem)
    prints_more = "import sys\nrows = sys.stdin.read()\nprint(rows + 'more' * (len(rows) < 99))"
    submission = portal.visitor("student").hand_in("other", copy_scripts(reducer=prints_more))
    portal.work(Lane.SAMPLE)
    assert (portal.run_of(submission).verdict, portal.first(Diagnosis).state) == (None, "queued")
    for lane in lanes:
        portal.work(lane)
    with portal.services.session() as db:
        run = db.get(Run, portal.run_of(submission).id)
        report = Report.model_validate_json(run.staff_report)
    assert (run.verdict, run.passed, run.codes) == ("wrong_answer", "hidden", ["extra-output"])
    assert [each.verdict for each in report.datasets] == ["wrong_answer", "accepted"]


def test_the_same_scripts_do_not_tell_whether_their_hidden_datasets_have_ended(
    portal, instructor, student
):
    portal.republish("copy", {"secret.txt": BIG})
    assign(instructor, hidden_results="withheld")
    first = student.hand_in("copy", RIGHT)
    portal.work(Lane.SAMPLE)
    second = student.hand_in("copy", RIGHT)
    portal.work(Lane.SAMPLE)
    api = api_of(portal, "student")[0]
    assert status(api, second)["datasets"] == status(api, first)["datasets"]
    assert portal.run_of(second).visible_seconds == 0


def test_a_released_assignment_does_not_give_away_a_withheld_one(portal, instructor, student):
    assignment = assign(instructor)
    exam = assign(instructor, title="Exam", hidden_results="withheld")
    files = [("files", each) for each in FAILS_HIDDEN.items()]
    path = f"{portal.problem.url}/submit?assignment={assignment.id}"
    submission = submission_at(student.post(path, files=files))
    portal.work()
    assert [
        each["name"] for each in status(api_of(portal, "student")[0], submission)["datasets"]
    ] == ["sample"]
    for path in (submission.url, portal.course.url, f"{portal.course.url}/submissions"):
        assert "Wrong answer" not in student.get(path).text
    page = student.get(assignment.url).text
    assert "4 of 4" in page
    assert "since another assignment uses the same problem" in page
    assert "since Exam uses the same problem" in instructor.get(assignment.url).text
    assert marks(instructor)["student"] == "4"

    edit_assignment(instructor, exam, title="Exam")
    assert heading(student.get(submission.url)) == "Wrong answer"
    assert "4 of 10" in student.get(assignment.url).text


def test_a_kill_on_hidden_data_does_not_show_in_the_next_uploads_place(portal, instructor, student):
    assign(instructor, hidden_results="withheld")
    first = student.hand_in("copy", on_hidden_data("os.kill(os.getpid(), 9)"))
    portal.work(Lane.SAMPLE)
    assert portal.run_of(first).state == "queued"
    second = student.hand_in("copy", WRONG)
    assert status(api_of(portal, "student")[0], second)["place"] == 1


def test_an_admins_retry_leaves_the_visible_result_as_it_was_shown(
    portal, instructor, student, tmp_path
):
    settings = "stop_at_first_failure = false"
    tables = COPY_STAGE + SAMPLE + HIDDEN
    problem = copy_problem(tmp_path / "other", settings, files=SECRET, tables=tables)
    assign_problem(portal, instructor, problem)
    submission = student.hand_in(
        "other", on_hidden_data("os.kill(os.getpid(), 9)\n    row = 'x' + row")
    )
    portal.work(Lane.SAMPLE)
    api = api_of(portal, "student")[0]
    first = status(api, submission)
    assert (first["verdict"], portal.run_of(submission).faults) == ("wrong_answer", 1)
    portal.visitor("admin").post("/admin/queues/retry")
    after_retry = status(api, submission)
    portal.work(Lane.SAMPLE)
    assert portal.run_of(submission).state == "done"
    assert portal.run_of(submission).verdict == "wrong_answer"
    assert after_retry == first
