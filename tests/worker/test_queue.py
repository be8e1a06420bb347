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
from tests.portal.test_api import api_of
from tests.support.course import ASSIGNMENT, RIGHT, WRONG, assign
from tests.support.problems import copy_scripts
from tests.support.server import heading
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
    """The runs in the order in which slots would take them."""
    order = []
    while row := next_row(portal.services, lanes):
        claim(portal.services, *row)
        order.append(row[1])
    return order


def place_of(visitor, submission):
    return int(re.search(r"Place (\d+)", visitor.get(f"/submissions/{submission}").text)[1])


def test_students_take_turns_and_are_told_their_true_place(either_portal):
    portal = either_portal
    visitors = [portal.visitor(who) for who in ("student", "classmate", "assistant")]
    senders = [visitors[n] for n in (0, 0, 0, 0, 1, 1, 2)]
    for sender in senders:
        sender.submit("copy", RIGHT)
    places = {place_of(sender, number): number for number, sender in enumerate(senders, 1)}
    order = turns(portal, Lane.SAMPLE)
    assert order == [1, 5, 7, 2, 6, 3, 4]
    assert [places[place] for place in sorted(places)] == order


def test_a_newcomer_goes_before_whoever_holds_or_just_held_a_slot(either_portal):
    portal = either_portal
    student, classmate = portal.visitor("student"), portal.visitor("classmate")
    for _ in range(3):
        student.submit("copy", RIGHT)
    lease = claim(portal.services, Run, 1, Lane.SAMPLE)
    classmate.submit("copy", RIGHT)
    assert (next_row(portal.services, [Lane.SAMPLE]).id, place_of(classmate, 4)) == (4, 1)
    lease.finish()
    assert turns(portal, Lane.SAMPLE) == [4, 2, 3]


def test_a_row_that_has_changed_lanes_is_not_claimed_for_the_old_one(portal, student):
    student.submit("copy", RIGHT)
    claim(portal.services, Run, 1, Lane.SAMPLE).release(lane=Lane.LARGE)
    assert claim(portal.services, Run, 1, Lane.SAMPLE) is None
    assert claim(portal.services, Run, 1, Lane.LARGE)


def test_a_wait_is_estimated_from_recent_runs(portal, student):
    student.submit("copy", RIGHT)
    portal.work()
    assert "Grading is stopped" in student.submit("copy", WRONG).text
    beat(portal.services, "one", {Lane.SAMPLE: 2}, installed_here(portal.services.settings))
    status = api_of(portal, "student")[0].get("/api/v1/submissions/2").json()
    assert (status["place"], status["wait_seconds"]) == (1, portal.get(Run, 1).visible_seconds / 2)


def test_a_large_dataset_waits_in_its_own_lane_and_a_regrade_behind_that(
    portal, instructor, student
):
    portal.republish("copy", {"secret.txt": BIG})
    assign(instructor)
    student.submit("copy", RIGHT)
    instructor.post(f"{ASSIGNMENT}/items/1/regrade", which="all")
    portal.work(Lane.SAMPLE, Lane.REGRADE)
    assert [(portal.get(Run, n).lane, portal.get(Run, n).passed) for n in (1, 2)] == [
        (Lane.LARGE, "sample"),
        (Lane.REGRADE, ""),
    ]
    page = student.get("/submissions/1").text
    assert "Place 1 in the queue for longer runs" in page
    assert "See the data flow" not in page
    portal.work(Lane.LARGE)
    page = student.get("/submissions/1")
    assert heading(page) == "Accepted"
    assert "See the data flow" in page.text
    assert portal.get(Run, 1).passed == "sample hidden"
    assert turns(portal, Lane.REGRADE) == [2]


def test_a_slow_script_leaves_the_sample_lane_and_keeps_its_full_time(portal, student, monkeypatch):
    monkeypatch.setattr(wary, "SAMPLE_CPU_SECONDS", 0.1)
    slow = (
        "import sys, time\nwhile time.process_time() < 0.2: pass\nprint(sys.stdin.read(), end='')"
    )
    student.submit("copy", copy_scripts(slow))
    portal.work(Lane.SAMPLE)
    assert (portal.get(Run, 1).lane, portal.get(Run, 1).verdict) == (Lane.LARGE, None)
    portal.work()
    assert portal.get(Run, 1).verdict == "accepted"


def test_looping_only_under_another_schedule_holds_no_sample_slot(portal, student, monkeypatch):
    monkeypatch.setattr(wary, "SAMPLE_CPU_SECONDS", 0.1)
    student.submit("copy", copy_scripts(f"import os\nwhile {IN_MANY_SPLITS}: pass"))
    portal.work(Lane.SAMPLE)
    assert (portal.get(Run, 1).lane, portal.get(Run, 1).verdict) == (Lane.LARGE, None)


@pytest.mark.parametrize(
    ("when", "verdict"), [("True", "runtime_error"), (IN_MANY_SPLITS, "wrong_answer")]
)
def test_a_killed_script_is_tried_once_more_and_never_taken_over(when, verdict, portal, student):
    scripts = copy_scripts(f"import os\nif {when}: os.kill(os.getpid(), 9)")
    for number in (1, 2):
        student.submit("copy", scripts)
        claim(portal.services, Run, number, Lane.SAMPLE).fault("The worker stopped answering.")
        for expected in ((2, None), (2, verdict)):
            portal.make_due()
            portal.work(Lane.SAMPLE)
            assert (portal.get(Run, number).faults, portal.get(Run, number).verdict) == expected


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
    assert [portal.get(Run, number).faults for number in (1, 2, 3)] == [1, 0, 0]


def test_the_same_scripts_get_the_stored_result_only_where_nothing_differs(
    portal, instructor, student
):
    def repeats(visitor):
        number = int(visitor.submit("copy", scripts).url.path.split("/")[-1])
        portal.work()
        return portal.get(Run, number).repeats_id

    scripts = copy_scripts(reducer="print('header')")
    assert [repeats(each) for each in (student, student, student)] == [None, 1, 1]
    assert portal.get(Run, 3).codes == ["extra-output"]
    assert "the same scripts as" in student.get("/submissions/3").text
    assert repeats(portal.visitor("classmate")) is None
    portal.republish("copy", {})
    assert repeats(student) is None
    assign(instructor)
    assert repeats(student) is None
    instructor.post(f"{ASSIGNMENT}/items/1/regrade", which="all")
    portal.work()
    assert (portal.get(Run, 7).verdict, portal.get(Run, 7).repeats_id) == ("wrong_answer", None)


def hurry(portal):
    toml = portal.services.blobs.read(portal.get(ProblemVersion, 1).files["problem.toml"])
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
        student.submit("copy", copy_scripts(slow))
        portal.work()
    with portal.services.session() as db:
        first, second = (Report.model_validate_json(run.report) for run in db.query(Run))
    assert (second.verdict, portal.get(Run, 2).repeats_id) == ("time_limit", None)
    assert second.without_hidden() == first.without_hidden()


def test_a_time_limit_is_never_taken_over(portal, student):
    hurry(portal)
    for _ in range(2):
        student.submit("copy", copy_scripts("while True: pass"))
        portal.work()
    assert (portal.get(Run, 2).verdict, portal.get(Run, 2).repeats_id) == ("time_limit", None)


@pytest.mark.parametrize("only", ["", "grade 1"])
def test_an_admin_pauses_a_lane_and_retries_a_fault(only, portal, student):
    admin = portal.visitor("admin")
    student.submit("copy", RIGHT)
    portal.give_up(1)
    assert "Submission 1: given up" in admin.get("/admin/queues").text
    admin.post("/admin/queues/pause", lane="sample", action="pause")
    admin.post("/admin/queues/retry", only=only)
    portal.work()
    assert heading(student.get("/submissions/1")) == "Queued"
    admin.post("/admin/queues/pause", lane="sample", action="resume")
    portal.work()
    assert heading(student.get("/submissions/1")) == "Accepted"
    assert "Nothing has failed" in admin.get("/admin/queues").text


def test_an_admins_retry_gives_nobody_an_extra_attempt(portal, instructor, student):
    assign(instructor, attempt_limit="1")
    student.submit("copy", RIGHT)
    portal.give_up(1)
    student.submit("copy", WRONG)
    assert "not submission 1" in portal.visitor("admin").post("/admin/queues/retry").text
    assert portal.get(Run, 1).verdict == "system_error"
