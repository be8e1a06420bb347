"""When a slot has a kind keep a spare: only for an open problem, while idle, and with room."""

from datetime import timedelta

import pytest

from core.db.assignments import Assignment, Extension
from core.db.base import now
from core.db.grading import CourseProblem, ProblemVersion, Run
from core.db.work import Lane, WorkState
from core.results.report import Verdict
from sandbox.errors import CancelledError
from sandbox.spark.jail import SparkSpec
from sandbox.spark.running import sparks_of
from tests.support.factories import make_assignment, make_item, make_problem, make_submission
from tests.support.problems import copy_problem
from tests.support.queueing import queue_run
from tests.support.slow import slow
from tests.support.spark_uploads import starter
from tests.support.waiting import wait_for
from worker.runtime import spares
from worker.runtime.dispatch import next_row
from worker.runtime.pinned_engine import installed_beside

HOUR = timedelta(hours=1)


class IdleSlot:
    """A keeper whose streaming kind wants a spare of 1,000 MB, on a machine with room for two."""

    def __init__(self, portal, number=1):
        self.portal = portal
        installed = installed_beside(portal.engine.name)
        self.keeper = spares.SpareKeeper(
            portal.services, lambda: installed, self._idle_engine, number
        )

    def _idle_engine(self):
        return None if next_row(self.portal.services, [Lane.SAMPLE]) else self.portal.engine

    def told(self):
        """The title of each problem that the kind is now told to keep a spare for, or None."""
        titles = []

        def keep_spare(sandbox, problem):
            titles.append(problem and problem.manifest.title)

        with pytest.MonkeyPatch.context() as patch:
            for runner in spares.RUNNER_TYPES.values():
                patch.setattr(runner, "keep_spare", lambda sandbox, problem: None)
            patch.setattr(spares.RUNNER_TYPES["streaming"], "keep_spare", keep_spare)
            self.keeper.tend()
        return titles


@pytest.fixture
def slot(portal, monkeypatch):
    monkeypatch.setattr(spares.RUNNER_TYPES["streaming"], "spare_mb", 1000)
    monkeypatch.setattr(spares, "memory_mb", lambda: 8000)
    portal.work()
    return IdleSlot(portal)


def test_a_spare_is_kept_before_any_submission_and_given_up_on_withdrawal(portal, slot):
    assert slot.told() == ["Copy"]
    portal.change(CourseProblem, {"id": portal.problem.id}, is_open=False)
    assert slot.told() == [None]


def test_a_spare_follows_the_times_of_an_assignment(portal, slot):
    assignment = make_assignment(portal, opens_at=now() + HOUR)
    make_item(portal, assignment)

    def told_with(**columns):
        portal.change(Assignment, {"id": assignment.id}, **columns)
        return slot.told()

    assert slot.told() == [None]
    assert told_with(opens_at=now() - 3 * HOUR) == ["Copy"]
    later = f"{(now() + HOUR).isoformat()}/{(now() + 2 * HOUR).isoformat()}"
    assert told_with(windows=[later]) == [None]
    assert told_with(windows=[], closes_at=now() - HOUR) == [None]
    student = portal.user_id("student")
    portal.add(
        Extension(assignment_id=assignment.id, user_id=student, due_at=now() + HOUR, reason="Ill")
    )
    assert slot.told() == ["Copy"]


def test_nothing_is_warmed_beside_a_waiting_or_a_running_row(portal, slot):
    make_submission(portal, portal.user_id("student"))
    assert slot.told() == []
    portal.work()
    with slot.keeper.held_off():
        assert slot.told() == []
    assert slot.told() == ["Copy"]


def test_nothing_is_warmed_while_large_runs_could_use_the_cores(portal, slot, monkeypatch):
    monkeypatch.setattr(spares.os, "sched_getaffinity", lambda _: range(4))
    queue_run(portal, portal.user_id("student"), state=WorkState.RUNNING)
    assert slot.told() == ["Copy"]
    queue_run(portal, portal.user_id("classmate"))
    assert slot.told() == []


def test_a_run_that_waits_for_a_missing_runtime_keeps_back_no_spare(portal, slot, monkeypatch):
    monkeypatch.setattr(spares.os, "sched_getaffinity", lambda _: range(2))
    run_id = queue_run(portal, portal.user_id("student"))
    portal.change(ProblemVersion, {"id": portal.get(Run, run_id).version_id}, python="3.99")
    assert slot.told() == [None]


def test_the_keeper_outlasts_the_cancelling_of_a_flood(slot, monkeypatch):
    rounds = []

    def tend():
        rounds.append(1)
        raise CancelledError

    monkeypatch.setattr(spares, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(slot.keeper, "tend", tend)
    slot.keeper.start()
    try:
        wait_for(lambda: len(rounds) > 1)
    finally:
        slot.keeper.close()


def test_only_the_slots_with_room_keep_a_spare(portal, slot):
    assert [IdleSlot(portal, number).told() for number in (2, 3)] == [["Copy"], [None]]


def test_the_spare_is_for_the_problem_that_was_last_submitted_to(portal, slot, tmp_path):
    newer = copy_problem(tmp_path / "newer")
    manifest = newer.files["problem.toml"]
    manifest.write_text(manifest.read_text().replace("Copy", "Newer"))
    make_problem(portal, "newer", newer)
    portal.work()
    assert slot.told() == ["Newer"]
    make_submission(portal, portal.user_id("student"))
    portal.work()
    assert slot.told() == ["Copy"]


@slow
def test_the_first_spark_submission_gets_the_spare(portal, monkeypatch):
    problem = starter()
    portal.problem = make_problem(portal, "stations", problem)
    portal.work()
    started = []
    start = SparkSpec.start
    monkeypatch.setattr(SparkSpec, "start", lambda *given: started.append(1) or start(*given))
    sparks = sparks_of(portal.engine)
    keeper = IdleSlot(portal).keeper
    try:
        keeper.tend()
        keeper.tend()
        assert (sparks.has_spare, len(started)) == (True, 1)
        submission = make_submission(portal, portal.user_id("student"), scripts=problem.reference)
        portal.work(Lane.SAMPLE)
        assert portal.run_of(submission).verdict is Verdict.ACCEPTED
        assert (sparks.has_spare, len(started)) == (False, 1)
        keeper.tend()
        assert sparks.has_spare
        portal.change(CourseProblem, {"id": portal.problem.id}, is_open=False)
        keeper.tend()
        assert not sparks.has_spare
    finally:
        sparks.close()
