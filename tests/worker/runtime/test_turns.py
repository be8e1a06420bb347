"""Nobody holds more than their share of slots, and marks go before hints."""

import heapq
import math
import random
from datetime import timedelta

import pytest
from sqlalchemy import update

from core.db.base import now
from core.db.floods import MOST_TRIES
from core.db.grading import Diagnosis, Run
from core.db.work import Lane, PausedLane, WorkState
from tests.support.factories import make_user
from tests.support.portal import open_portal
from tests.support.queueing import add_worker, queue_run, take
from tests.support.slow import slow
from worker.runtime.turns import share_of

LOOP_SECONDS = 62


def people(portal, count):
    return [make_user(portal, f"invented{number}").id for number in range(count)]


@pytest.mark.parametrize("lane", [Lane.SAMPLE, Lane.LARGE])
def test_two_endless_loops_leave_a_slot_for_whoever_comes_just_after(either_portal, lane):
    portal = either_portal
    looper, other = people(portal, 2)
    add_worker(portal, "one", 2)
    first, second = (queue_run(portal, looper, lane) for _ in range(2))
    looping = take(portal, lane)
    assert (looping.id, take(portal, lane)) == (first, None)
    newcomers = queue_run(portal, other, lane)
    assert take(portal, lane).id == newcomers
    looping.finish()
    assert take(portal, lane).id == second


def test_a_share_covers_a_whole_team_and_a_students_other_teams(portal):
    ann, bob, cy = people(portal, 3)
    running = queue_run(portal, ann, owner="team:1")
    queue_run(portal, bob, owner="team:1")
    queue_run(portal, ann, owner="team:2")
    queue_run(portal, ann)
    others = queue_run(portal, cy, owner="team:2")
    assert [take(portal, Lane.LARGE).id for _ in range(2)] == [running, others]
    assert take(portal, Lane.LARGE) is None


def waits_of_the_class(portal, slots, arrivals):
    """Plays `(second, user, seconds of work)` on the real dispatch. Gives each one's whole time."""
    portal.execute(update(Run).values(state=WorkState.DONE))
    coming, ending, jobs, waits = sorted(arrivals), [], {}, {}
    while coming or ending:
        if coming and (not ending or coming[0][0] < ending[0][0]):
            job = coming.pop(0)
            moment = job[0]
            jobs[queue_run(portal, job[1])] = job
        else:
            moment, run_id, lease = heapq.heappop(ending)
            lease.finish()
            waits[jobs[run_id]] = moment - jobs[run_id][0]
        while len(ending) < slots and (lease := take(portal, Lane.LARGE)):
            heapq.heappush(ending, (moment + jobs[lease.id][2], lease.id, lease))
        holders = [jobs[run_id][1] for _, run_id, _ in ending]
        assert all(holders.count(each) <= share_of(slots) for each in holders)
        if len(ending) < slots:  # a slot idles only beside those who have their share
            waiting = portal.all(Run, state=WorkState.QUEUED)
            assert all(holders.count(jobs[run.id][1]) == share_of(slots) for run in waiting)
    assert len(waits) == len(arrivals)
    return waits


@pytest.mark.parametrize(
    ("workers", "seed"),
    [
        ((2,), 0),
        ((3, 3), 1),
        *(
            pytest.param(workers, seed, marks=slow)
            for workers in ((1,), (2,), (3,), (2, 2), (4, 4, 1))
            for seed in (2, 3)
        ),
    ],
)
def test_one_students_loops_cost_the_others_at_most_that_students_share(
    tmp_path, local, workers, seed
):
    rng, slots = random.Random(seed), sum(workers)
    with open_portal(tmp_path, local, lease_seconds=3600) as portal:
        for number, count in enumerate(workers):
            add_worker(portal, f"worker {number}", count)
        looper, *others = people(portal, 13)
        honest = [(rng.uniform(1, 40), each, rng.uniform(8, 12)) for each in others]
        loops = [(rng.uniform(0, 1), looper, LOOP_SECONDS) for _ in range(MOST_TRIES)]
        beside = waits_of_the_class(portal, slots, honest + loops)
        if slots == 1:  # each waits for one loop and whoever came earlier
            for job in honest:
                earlier = sum(each[2] for each in honest if each[0] <= job[0])
                assert beside[job] <= LOOP_SECONDS + earlier
            return
        fewer = waits_of_the_class(portal, slots - share_of(slots), honest)
    assert all(beside[job] <= fewer[job] or math.isclose(beside[job], fewer[job]) for job in honest)


def failed(portal, user_id, is_slow=False, minutes_ago=0):
    """Queues the diagnosis of a new, failed run, and gives its id."""
    run_id = queue_run(portal, user_id, state=WorkState.DONE, visible_large_seconds=is_slow * 5)
    created_at = now() - timedelta(minutes=minutes_ago)
    diagnosis = Diagnosis(run_id=run_id, owner=f"user:{user_id}", created_at=created_at)
    portal.add(diagnosis)
    return diagnosis.id


def test_a_hint_waits_for_others_marks_but_comes_in_the_end(either_portal):
    portal = either_portal
    right, *wrong = people(portal, 6)
    queue_run(portal, right)
    fresh = failed(portal, wrong[0])
    failed(portal, wrong[1], is_slow=True, minutes_ago=10)
    assert take(portal, Lane.DIAGNOSIS) is None
    old_slow = failed(portal, wrong[2], is_slow=True, minutes_ago=31)
    old_quick, next_quick = (failed(portal, each, minutes_ago=2) for each in wrong[3:])
    assert [take(portal, Lane.DIAGNOSIS).id for _ in range(2)] == [old_quick, old_slow]
    assert take(portal, Lane.DIAGNOSIS) is None
    take(portal, Lane.LARGE)
    assert [take(portal, Lane.DIAGNOSIS).id for _ in range(2)] == [fresh, next_quick]
    assert take(portal, Lane.DIAGNOSIS) is None  # a second slow one would keep samples' hints back


def test_a_hint_waits_neither_for_its_owners_hidden_datasets_nor_for_a_paused_lane(portal):
    ann, bob = people(portal, 2)
    queue_run(portal, ann)
    bobs, anns = failed(portal, bob), failed(portal, ann)
    assert take(portal, Lane.DIAGNOSIS).id == anns
    portal.add(PausedLane(lane=Lane.LARGE))
    assert take(portal, Lane.DIAGNOSIS).id == bobs
