"""A flood takes only the time that nobody else wants, and is still graded in the end."""

from datetime import timedelta

import pytest
from sqlalchemy import update

from benchmarks.class_work import EXERCISES
from core.db.floods import MOST_TRIES, PATIENCE, QUIET
from core.db.grading import Diagnosis, Run
from core.db.work import Lane, WorkState
from core.results.report import Verdict
from problems.manifest import DEFAULT_PYTHON
from sandbox.streaming.health_check import run_health_check_job
from tests.support.factories import make_problem, make_submission, make_user
from tests.support.problems import copy_problem, copy_scripts
from tests.support.queueing import queue_run, take
from tests.support.slow import slow
from worker.runtime import giving_up
from worker.tasks.grade_run import grade_run

LOOPED = {"state": WorkState.DONE, "visible_verdict": Verdict.TIME_LIMIT}
A_MOMENT = timedelta(seconds=1)


def two_people(portal):
    return [make_user(portal, name).id for name in ("flooder", "other")]


def flood(portal, user_id, lane=Lane.LARGE):
    return [queue_run(portal, user_id, lane) for _ in range(MOST_TRIES + 1)]


def let_pass(portal, time):
    for run in portal.all(Run):
        portal.change(Run, {"id": run.id}, created_at=run.created_at - time)


@pytest.mark.parametrize("lane", [Lane.SAMPLE, Lane.LARGE])
def test_a_flood_starts_only_when_the_others_have_gone(either_portal, lane):
    portal = either_portal
    flooder, other = two_people(portal)
    runs = flood(portal, flooder, lane)
    others = queue_run(portal, other)
    running = take(portal, Lane.LARGE)
    assert (running.id, take(portal, lane)) == (others, None)
    running.finish()
    take(portal, lane).release()  # as if it had proved slow
    assert take(portal, lane) is None
    let_pass(portal, QUIET)
    assert take(portal, lane).id in runs


def test_two_floods_do_not_wait_for_each_other(portal):
    firsts = [flood(portal, each)[0] for each in two_people(portal)]
    assert [take(portal, Lane.LARGE).id for _ in firsts] == firsts


@pytest.mark.parametrize(
    ("loops", "hidden_loops", "is_taken"),
    [(MOST_TRIES - 1, 0, True), (MOST_TRIES, 0, False), (0, 2 * MOST_TRIES, True)],
)
def test_only_many_visible_loops_keep_the_next_upload_back(portal, loops, hidden_loops, is_taken):
    student, other = two_people(portal)
    for _ in range(loops):
        queue_run(portal, student, **LOOPED)
    for state in (WorkState.DONE, WorkState.RUNNING) * hidden_loops:
        hidden = {"visible_verdict": Verdict.ACCEPTED, "verdict": Verdict.TIME_LIMIT}
        queue_run(portal, student, state=state, **hidden)
    queue_run(portal, other)
    queue_run(portal, student, Lane.SAMPLE)
    assert bool(take(portal, Lane.SAMPLE)) is is_taken


def test_under_endless_load_a_flood_is_graded_at_a_steady_pace(portal):
    flooder, other = two_people(portal)
    runs = flood(portal, flooder) + flood(portal, flooder)
    queue_run(portal, other, state=WorkState.RUNNING)
    graded = []
    for _ in range(len(runs) - MOST_TRIES):
        assert take(portal, Lane.LARGE) is None
        let_pass(portal, PATIENCE + A_MOMENT)
        graded.append(0)
        while lease := take(portal, Lane.LARGE):
            lease.finish(visible_verdict=Verdict.TIME_LIMIT)
            graded[-1] += 1
    assert graded == [MOST_TRIES + 1, 1, 1, 1, 1]


def test_a_flood_that_waits_keeps_back_no_hint_and_no_regrade(portal):
    flooder, other = two_people(portal)
    flood(portal, flooder)
    failed = queue_run(portal, other, state=WorkState.DONE)
    portal.add(Diagnosis(run_id=failed, owner=f"user:{other}"))
    regrade = queue_run(portal, other, Lane.REGRADE)
    assert take(portal, Lane.DIAGNOSIS).table is Diagnosis
    assert take(portal, Lane.REGRADE).id == regrade


def give_up_a_loop(portal, engine, loop):
    """Grades a flood's first run as a slot does, while somebody else hands in work."""
    flooder, other = two_people(portal)
    for _ in range(MOST_TRIES + 1):
        make_submission(portal, flooder, scripts=loop)
    portal.execute(update(Run).values(lane=Lane.LARGE))
    lease = take(portal, Lane.LARGE)
    others = queue_run(portal, other)
    with giving_up.giving_up_floods(lease, lambda: engine):
        grade_run(lease, lambda: engine)
    run = portal.get(Run, lease.id)
    assert (run.state, run.faults, run.visible_verdict) == (WorkState.QUEUED, 0, None)
    assert take(portal, Lane.LARGE).id == others
    assert take(portal, Lane.LARGE) is None


def test_a_floods_running_script_is_put_back_with_no_verdict(portal, engine, tmp_path):
    portal.problem = make_problem(portal, "slow", copy_problem(tmp_path / "slow"))
    portal.work(engine=engine)
    give_up_a_loop(portal, engine, copy_scripts("while True: pass"))


@slow
def test_hadoops_jvm_stays_warm_for_whoever_comes_next(portal, hadoop, tmp_path, monkeypatch):
    monkeypatch.setattr(giving_up, "LOOK_SECONDS", 4)  # so that the loop has begun
    portal.problem = make_problem(portal, "slow", copy_problem(tmp_path / "slow"))
    portal.work(engine=hadoop)
    run_health_check_job(hadoop, DEFAULT_PYTHON)
    jvm = hadoop.jvm
    give_up_a_loop(portal, hadoop, copy_scripts("while True: pass"))
    assert jvm.alive


@slow
@pytest.mark.parametrize("kind", ["mrjob", "java", "spark"])
def test_a_floods_program_of_any_other_kind_is_put_back_too(portal, kind, tmp_path):
    exercise = EXERCISES[kind]
    portal.problem = make_problem(portal, kind, exercise.without_large_data(tmp_path))
    portal.work()
    give_up_a_loop(portal, portal.engine, exercise.files(Verdict.TIME_LIMIT, 1))
