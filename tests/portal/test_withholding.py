"""While hidden results are withheld, nothing that a student sees depends on them."""

import pytest

from core.db.grading import Diagnosis, Run
from core.db.notices import Mail
from core.db.work import Lane
from core.results.report import Report
from tests.portal.test_api import api_of
from tests.support.course import ASSIGNMENT, FAILS_HIDDEN, RIGHT, WRONG, assign, marks
from tests.support.portal import HIDDEN, open_portal
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, copy_scripts, grade_with
from tests.support.server import heading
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
    portal.add_problem("other", problem)
    own = {"problem:copy": "", "problem:other": "on", "hidden_results": "withheld"}
    assign(instructor, **own | terms)


def status(api, number=1):
    return api.get(f"/api/v1/submissions/{number}").json()


def test_what_did_not_run_before_a_students_eyes_is_not_accepted(
    portal, instructor, student, tmp_path
):
    problem = copy_problem(tmp_path / "other", files=SECRET, tables=COPY_STAGE + HIDDEN)
    assign_problem(portal, instructor, problem, has_leaderboard="on")
    student.submit("other", CRASHES)
    portal.work()
    assert heading(student.get("/submissions/1")) == "Checks passed"
    assert status(api_of(portal, "student")[0])["verdict"] == "checks_passed"
    for path in ("/submissions/1", "/courses/1", "/courses/1/submissions", ASSIGNMENT):
        text = student.get(path).text
        assert not any(each in text for each in ("Accepted", "Runtime error", "(you)", "0 of 0"))
    assert heading(instructor.get("/submissions/1")) == "Runtime error"


def test_datasets_run_in_one_order_in_practice_in_assignments_and_offline(
    portal, instructor, student, tmp_path, local
):
    problem = copy_problem(tmp_path / "other", files=SECRET, tables=COPY_STAGE + HIDDEN + SAMPLE)
    portal.add_problem("other", problem)
    student.submit("other", FAILS_HIDDEN)
    portal.work()
    assign(instructor, **{"problem:other": "on"})
    student.submit("other", FAILS_HIDDEN)
    portal.work()
    assert [portal.get(Run, number).passed for number in (1, 2)] == ["sample", "sample"]
    offline = grade_with(problem, FAILS_HIDDEN, local).datasets
    assert [(each.name, each.verdict) for each in offline] == [
        ("sample", "accepted"),
        ("hidden", "wrong_answer"),
    ]


def test_the_estimated_wait_leaves_out_the_time_on_hidden_data(portal, instructor, student):
    assign(instructor, hidden_results="withheld")
    student.submit("copy", on_hidden_data("time.sleep(0.5)"))
    portal.work()
    beat(portal.services, "one", {Lane.SAMPLE: 1}, installed_beside("local"))
    student.submit("copy", WRONG)
    told = status(api_of(portal, "student")[0], 2)["wait_seconds"]
    assert 0 < told <= portal.get(Run, 1).seconds - 0.5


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
    api, write, seen = api_of(portal, "student")[0], Lease.write, []

    def write_and_look(lease, *conditions, **values):
        write(lease, *conditions, **values)
        seen.append(status(api))

    student.submit("copy", on_hidden_data("os.kill(os.getpid(), 9)"))
    portal.work(Lane.SAMPLE)
    first = status(api)
    assert (first["state"], first["verdict"], portal.get(Run, 1).faults) == ("done", "accepted", 1)
    monkeypatch.setattr(Lease, "write", write_and_look)
    portal.make_due()
    portal.work(Lane.SAMPLE)
    assert portal.get(Run, 1).verdict == "runtime_error"
    assert seen
    assert all(each == first for each in seen)


@pytest.mark.parametrize("lanes", [(Lane.DIAGNOSIS, Lane.LARGE), (Lane.LARGE, Lane.DIAGNOSIS)])
def test_the_cause_does_not_wait_for_hidden_datasets_and_neither_overwrites_the_other(
    lanes, either_portal, tmp_path
):
    portal = either_portal
    settings, files = "stop_at_first_failure = false", {"secret.txt": BIG}
    problem = copy_problem(
        tmp_path / "other", settings, files=files, tables=COPY_STAGE + SAMPLE + HIDDEN
    )
    assign_problem(portal, portal.visitor("instructor"), problem)
    prints_more = "import sys\nrows = sys.stdin.read()\nprint(rows + 'more' * (len(rows) < 99))"
    portal.visitor("student").submit("other", copy_scripts(reducer=prints_more))
    portal.work(Lane.SAMPLE)
    assert (portal.get(Run, 1).verdict, portal.get(Diagnosis, 1).state) == (None, "queued")
    for lane in lanes:
        portal.work(lane)
    with portal.services.session() as db:
        run = db.get(Run, 1)
        report = Report.model_validate_json(run.staff_report)
    assert (run.verdict, run.passed, run.codes) == ("wrong_answer", "hidden", ["extra-output"])
    assert [each.verdict for each in report.datasets] == ["wrong_answer", "accepted"]


def test_the_same_scripts_do_not_tell_whether_their_hidden_datasets_have_ended(
    portal, instructor, student
):
    portal.republish("copy", {"secret.txt": BIG})
    assign(instructor, hidden_results="withheld")
    for _ in range(2):
        student.submit("copy", RIGHT)
        portal.work(Lane.SAMPLE)
    api = api_of(portal, "student")[0]
    assert status(api, 2)["datasets"] == status(api, 1)["datasets"]
    assert portal.get(Run, 2).visible_seconds == 0


def test_a_released_assignment_does_not_give_away_a_withheld_one(portal, instructor, student):
    assign(instructor)
    assign(instructor, title="Exam", hidden_results="withheld")
    files = [("files", each) for each in FAILS_HIDDEN.items()]
    student.post("/courses/1/problems/copy/submit?assignment=1", files=files)
    portal.work()
    assert [each["name"] for each in status(api_of(portal, "student")[0])["datasets"]] == ["sample"]
    for path in ("/submissions/1", "/courses/1", "/courses/1/submissions"):
        assert "Wrong answer" not in student.get(path).text
    page = student.get(ASSIGNMENT).text
    assert "4 of 4" in page
    assert "since another assignment uses the same problem" in page
    assert "since Exam uses the same problem" in instructor.get(ASSIGNMENT).text
    assert marks(instructor)["student"] == "4"

    assign(instructor, "/courses/1/assignments/2/edit", title="Exam")
    assert heading(student.get("/submissions/1")) == "Wrong answer"
    assert "4 of 10" in student.get(ASSIGNMENT).text


def test_a_kill_on_hidden_data_does_not_show_in_the_next_uploads_place(portal, instructor, student):
    assign(instructor, hidden_results="withheld")
    student.submit("copy", on_hidden_data("os.kill(os.getpid(), 9)"))
    portal.work(Lane.SAMPLE)
    assert portal.get(Run, 1).state == "queued"
    student.submit("copy", WRONG)
    assert status(api_of(portal, "student")[0], 2)["place"] == 1


def test_an_admins_retry_leaves_the_visible_result_as_it_was_shown(
    portal, instructor, student, tmp_path
):
    settings, tables = "stop_at_first_failure = false", COPY_STAGE + SAMPLE + HIDDEN
    problem = copy_problem(tmp_path / "other", settings, files=SECRET, tables=tables)
    assign_problem(portal, instructor, problem)
    student.submit("other", on_hidden_data("os.kill(os.getpid(), 9)\n    row = 'x' + row"))
    portal.work(Lane.SAMPLE)
    api = api_of(portal, "student")[0]
    first = status(api)
    assert (first["verdict"], portal.get(Run, 1).faults) == ("wrong_answer", 1)
    portal.visitor("admin").post("/admin/queues/retry")
    after_retry = status(api)
    portal.work(Lane.SAMPLE)
    assert (portal.get(Run, 1).state, portal.get(Run, 1).verdict) == ("done", "wrong_answer")
    assert after_retry == first
