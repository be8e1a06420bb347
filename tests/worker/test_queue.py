import re
from contextlib import closing
from unittest.mock import Mock

import pytest

from core.db.grading import ProblemVersion, Run
from core.db.work import Lane
from core.jobs.limits import Limits
from core.results.report import Report
from sandbox.errors import KilledError, SandboxError
from sandbox.jail.program import Program
from sandbox.jail.running import run_program
from tests.support.api import api_of
from tests.support.assignments import assign
from tests.support.pages import heading
from tests.support.problems import copy_scripts
from tests.support.scripts import RIGHT, WRONG
from tests.support.visitor import submission_at
from worker.runtime import slot
from worker.runtime.dispatch import SLOT_POOLS, next_row
from worker.runtime.leases import claim
from worker.runtime.pinned_engine import installed_here
from worker.runtime.sweeper import beat
from worker.tasks import lane_engine as wary
from worker.tasks.table import TABLES

BIG = b"row\n" * 300_000
IN_MANY_SPLITS = "int(os.environ['mapreduce_job_maps']) > 2"


def turns(portal, *lanes):
    """The ids of the runs, in the order in which slots would take them."""
    order = []
    while row := next_row(portal.services, lanes):
        claim(portal.services, *row)
        order.append(row[1])
    return order


def place_of(visitor, submission):
    return int(re.search(r"Place (\d+)", visitor.get(submission.url).text)[1])


def test_students_take_turns_and_are_told_their_true_place(either_portal):
    portal = either_portal
    visitors = [portal.visitor(who) for who in ("student", "classmate", "assistant")]
    senders = [visitors[n] for n in (0, 0, 0, 0, 1, 1, 2)]
    sent = {sender.hand_in("copy", RIGHT): sender for sender in senders}
    run_ids = [portal.run_of(each).id for each in sent]
    places = {place_of(sender, each): portal.run_of(each).id for each, sender in sent.items()}
    order = turns(portal, Lane.SAMPLE)
    assert order == [run_ids[at] for at in (0, 4, 6, 1, 5, 2, 3)]
    assert [places[place] for place in sorted(places)] == order


def test_a_newcomer_goes_before_whoever_holds_or_just_held_a_slot(either_portal):
    portal = either_portal
    student, classmate = portal.visitor("student"), portal.visitor("classmate")
    running, *waiting = (student.hand_in("copy", RIGHT) for _ in range(3))
    lease = portal.claim(running)
    newcomers = classmate.hand_in("copy", RIGHT)
    assert (next_row(portal.services, [Lane.SAMPLE]).id, place_of(classmate, newcomers)) == (
        portal.run_of(newcomers).id,
        1,
    )
    lease.finish()
    assert turns(portal, Lane.SAMPLE) == [portal.run_of(each).id for each in (newcomers, *waiting)]


def test_a_row_that_has_changed_lanes_is_not_claimed_for_the_old_one(portal, student):
    submission = student.hand_in("copy", RIGHT)
    portal.claim(submission).release(lane=Lane.LARGE)
    assert portal.claim(submission) is None
    assert portal.claim(submission, Lane.LARGE)


def test_a_wait_is_estimated_from_recent_runs(portal, student):
    first = student.hand_in("copy", RIGHT)
    portal.work()
    queued = student.submit("copy", WRONG)
    assert "Grading is stopped" in queued.text
    second = submission_at(queued)
    beat(portal.services, "one", {Lane.SAMPLE: 2}, installed_here(portal.services.settings))
    status = api_of(portal, "student")[0].get(second.api_url).json()
    assert (status["place"], status["wait_seconds"]) == (
        1,
        portal.run_of(first).visible_seconds / 2,
    )


def test_a_large_dataset_waits_in_its_own_lane_and_a_regrade_behind_that(
    portal, instructor, student
):
    portal.republish("copy", {"secret.txt": BIG})
    assignment = assign(instructor)
    submission = student.hand_in("copy", RIGHT)
    instructor.post(assignment.item.regrade_url, which="all")
    portal.work(Lane.SAMPLE, Lane.REGRADE)
    assert [(run.lane, run.passed) for run in portal.runs_of(submission)] == [
        (Lane.LARGE, "sample"),
        (Lane.REGRADE, ""),
    ]
    page = student.get(submission.url).text
    assert "Place 1 in the queue for longer runs" in page
    assert "See the data flow" not in page
    portal.work(Lane.LARGE)
    page = student.get(submission.url)
    assert heading(page) == "Accepted"
    assert "See the data flow" in page.text
    assert portal.run_of(submission).passed == "sample hidden"
    assert turns(portal, Lane.REGRADE) == portal.ids(Run, is_current=False) != []


def test_a_slow_script_leaves_the_sample_lane_and_keeps_its_full_time(portal, student, monkeypatch):
    monkeypatch.setattr(wary, "SAMPLE_CPU_SECONDS", 0.1)
    slow = (
        "import sys, time\nwhile time.process_time() < 0.2: pass\nprint(sys.stdin.read(), end='')"
    )
    submission = student.hand_in("copy", copy_scripts(slow))
    portal.work(Lane.SAMPLE)
    assert (portal.run_of(submission).lane, portal.run_of(submission).verdict) == (Lane.LARGE, None)
    portal.work()
    assert portal.run_of(submission).verdict == "accepted"


def test_looping_only_under_another_schedule_holds_no_sample_slot(portal, student, monkeypatch):
    monkeypatch.setattr(wary, "SAMPLE_CPU_SECONDS", 0.1)
    submission = student.hand_in("copy", copy_scripts(f"import os\nwhile {IN_MANY_SPLITS}: pass"))
    portal.work(Lane.SAMPLE)
    assert (portal.run_of(submission).lane, portal.run_of(submission).verdict) == (Lane.LARGE, None)


@pytest.mark.parametrize(
    ("when", "verdict"), [("True", "runtime_error"), (IN_MANY_SPLITS, "wrong_answer")]
)
def test_a_killed_script_is_tried_once_more_and_never_taken_over(when, verdict, portal, student):
    scripts = copy_scripts(f"import os\nif {when}: os.kill(os.getpid(), 9)")
    for _ in range(2):
        submission = student.hand_in("copy", scripts)
        portal.claim(submission).fault("The worker stopped answering.")
        for expected in ((2, None), (2, verdict)):
            portal.make_due()
            portal.work(Lane.SAMPLE)
            assert (portal.run_of(submission).faults, portal.run_of(submission).verdict) == expected


def test_a_killed_parser_or_checker_is_our_fault(local, tmp_path):
    program = Program("main.py", {"main.py": b"import os\nos.kill(os.getpid(), 9)"})
    with pytest.raises(KilledError):
        run_program(program, local.python("3.10"), Limits(), local.workspace, tmp_path / "out")


def test_a_broken_slot_leaves_the_queue_to_others(portal, student, monkeypatch):
    def no_engine(*_):
        raise SandboxError("no jail")

    def stop_it(_):
        broken._stopping = True

    for _ in range(3):
        student.submit("copy", RIGHT)
    monkeypatch.setattr(slot, "open_engine", no_engine)
    monkeypatch.setattr(slot, "signal", Mock())
    monkeypatch.setattr(slot, "time", Mock(sleep=stop_it))
    with closing(slot.Slot(portal.services.settings, SLOT_POOLS[0])) as broken:
        broken.work(TABLES)
    assert [run.faults for run in portal.all(Run)] == [1, 0, 0]


def test_the_same_scripts_get_the_stored_result_only_where_nothing_differs(
    portal, instructor, student
):
    def repeats(visitor):
        submission = visitor.hand_in("copy", scripts)
        portal.work()
        return portal.run_of(submission).repeats_id

    scripts = copy_scripts(reducer="print('header')")
    repeated = [repeats(student) for _ in range(3)]
    first, _, third = portal.submissions()
    assert repeated == [None, first.id, first.id]
    assert portal.run_of(third).codes == ["extra-output"]
    assert "the same scripts as" in student.get(third.url).text
    assert repeats(portal.visitor("classmate")) is None
    portal.republish("copy", {})
    assert repeats(student) is None
    assignment = assign(instructor)
    assert repeats(student) is None
    instructor.post(assignment.item.regrade_url, which="all")
    portal.work()
    (regraded,) = portal.all(Run, is_current=False)
    assert (regraded.verdict, regraded.repeats_id) == ("wrong_answer", None)


def hurry(portal):
    toml = portal.services.blobs.read(portal.first(ProblemVersion).files["problem.toml"])
    portal.republish(
        "copy",
        {
            "problem.toml": re.sub(rb"(?s)\[limits\].*?(?=\[)", b"", toml)
            + b"\n[limits]\ncpu_seconds = 0.1\n"
        },
    )


def test_a_hidden_time_limit_runs_again_and_what_is_shown_does_not(portal, instructor, student):
    hurry(portal)
    assign(instructor)
    slow = "import sys\nfor row in sys.stdin:\n    while 'M' in row: pass\n    print(row, end='')"
    for _ in range(2):
        latest = student.hand_in("copy", copy_scripts(slow))
        portal.work()
    with portal.services.session() as db:
        first, second = (Report.model_validate_json(run.report) for run in db.query(Run))
    assert (second.verdict, portal.run_of(latest).repeats_id) == ("time_limit", None)
    assert second.without_hidden() == first.without_hidden()


def test_a_time_limit_is_never_taken_over(portal, student):
    hurry(portal)
    for _ in range(2):
        latest = student.hand_in("copy", copy_scripts("while True: pass"))
        portal.work()
    assert (portal.run_of(latest).verdict, portal.run_of(latest).repeats_id) == ("time_limit", None)


@pytest.mark.parametrize("only", ["", "grade {run_id}"])
def test_an_admin_pauses_a_lane_and_retries_a_fault(only, portal, student):
    admin = portal.visitor("admin")
    submission = student.hand_in("copy", RIGHT)
    portal.give_up(submission)
    assert f"Submission {submission.id}: given up" in admin.get("/admin/queues").text
    admin.post("/admin/queues/pause", lane="sample", action="pause")
    admin.post("/admin/queues/retry", only=only.format(run_id=portal.run_of(submission).id))
    portal.work()
    assert heading(student.get(submission.url)) == "Queued"
    admin.post("/admin/queues/pause", lane="sample", action="resume")
    portal.work()
    assert heading(student.get(submission.url)) == "Accepted"
    assert "Nothing has failed" in admin.get("/admin/queues").text


def test_an_admins_retry_gives_nobody_an_extra_attempt(portal, instructor, student):
    assign(instructor, attempt_limit="1")
    submission = student.hand_in("copy", RIGHT)
    portal.give_up(submission)
    student.submit("copy", WRONG)
    assert (
        f"not submission {submission.id}"
        in portal.visitor("admin").post("/admin/queues/retry").text
    )
    assert portal.run_of(submission).verdict == "system_error"
