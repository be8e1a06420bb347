"""A run that is too slow for the sample lane, or is killed, is tried again."""

import pytest

from core.db.grading import Run
from core.db.work import Lane
from core.results.report import Report
from tests.support.factories import make_problem
from tests.support.problems import bundled, copy_scripts
from worker.grading.runner import Runner

IN_MANY_SPLITS = "int(os.environ['mapreduce_job_maps']) > 2"


def test_a_slow_script_leaves_the_sample_lane_and_keeps_its_full_time(portal, student, monkeypatch):
    monkeypatch.setattr(Runner, "sample_cpu_seconds", 0.1)
    slow = (
        "import sys, time\nwhile time.process_time() < 0.2: pass\nprint(sys.stdin.read(), end='')"
    )
    submission = student.hand_in("copy", copy_scripts(slow))
    portal.work(Lane.SAMPLE)
    assert (portal.run_of(submission).lane, portal.run_of(submission).verdict) == (Lane.LARGE, None)
    portal.work()
    assert portal.run_of(submission).verdict == "accepted"


def test_looping_only_under_another_schedule_holds_no_sample_slot(portal, student, monkeypatch):
    monkeypatch.setattr(Runner, "sample_cpu_seconds", 0.1)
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


def test_a_java_sample_of_three_jobs_stays_in_the_sample_lane(portal, student):
    problem = bundled("movielens-favourites-java")
    make_problem(portal, "films", problem)
    submission = student.hand_in("films", problem.reference)
    portal.work(Lane.SAMPLE)
    run = portal.run_of(submission)
    assert run.lane is Lane.LARGE  # for the dataset that comes next
    with portal.services.session() as db:
        report = Report.model_validate_json(db.get(Run, run.id).report)
    assert [(each.name, each.verdict) for each in report.datasets] == [("sample", "accepted")]
