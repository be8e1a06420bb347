"""A run's place in its queue, and how long it is likely to wait."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, bindparam, case, func, select, true, tuple_
from sqlalchemy.orm import InstrumentedAttribute, Session

from core.db.base import UtcDateTime, now
from core.db.floods import MARK_LANES, must_give_way
from core.db.grading import Run
from core.db.lanes import live_workers, paused_lanes, slots_held_by_owner, slots_of
from core.db.runtimes import Runtime, able_workers, runtime_of
from core.db.work import Lane, WorkState
from core.settings import Settings

RECENT = 30
"""How many of the latest runs the estimate goes by."""
MIN_POLL_SECONDS = 0.4
MAX_POLL_SECONDS = 90
GUESSED_SECONDS_PER_RUN = 0.5
LATE_SHARE = 0.2
MOST_LATE_SECONDS = 5
"""A page may show a result late by that share of the time since the upload, and at most this."""


@dataclass(frozen=True)
class Wait:
    """What a queued run's page says about its wait."""

    place: int
    """Its place in the queue, counted from 1."""
    seconds: float | None
    """The estimate. None if grading is stopped, it gives way, or no earlier run gives a time."""
    is_stopped: bool
    """The lane is paused, or has no worker."""
    lacking: Runtime | None
    """The run's runtime, if the lane has workers and none of them has it."""
    waited_seconds: float
    gives_way: bool
    """Its owner floods the queue, so others go first whatever its place."""

    @property
    def poll_seconds(self) -> float:
        """How long the page waits before it asks again: half of the expected wait.

        A whole class's waiting pages must leave the cores to the graders. So a page that has
        waited long does not ask several times a second at the end.
        """
        expected = self.seconds or self.place * GUESSED_SECONDS_PER_RUN
        late = min(LATE_SHARE * self.waited_seconds, MOST_LATE_SECONDS)
        return min(max(MIN_POLL_SECONDS, late, expected / 2), MAX_POLL_SECONDS)


def _place_query() -> Select[Any]:
    """Builds the query for a run's place in its lane.

    Owners take turns. So ahead of a run are its owner's earlier runs and, of each other owner, one
    run for each of those, with one more if that owner's turn comes first.
    """
    lane = bindparam("lane", type_=Run.lane.type)
    owner = bindparam("owner", type_=Run.owner.type)
    queued = select(func.count().label("runs"), func.min(Run.due_at).label("head"))
    # A script that kills itself on hidden data waits to be tried again, which must not show.
    queued = queued.where(Run.state == WorkState.QUEUED, Run.lane == lane, Run.faults == 0)
    is_own = Run.owner.is_not_distinct_from(owner)
    own = queued.where(is_own, Run.id < bindparam("id")).subquery()
    other = queued.add_columns(Run.owner).where(~is_own).group_by(Run.owner).subquery()

    # Whoever holds fewer slots goes first, and between equals whoever has waited longer.
    held = slots_held_by_owner(Run, lane).cte()
    own_held = select(held.c.running).where(held.c.owner == owner).correlate(None).scalar_subquery()
    own_head = func.coalesce(own.c.head, bindparam("due", type_=UtcDateTime))
    own_turn = tuple_(func.coalesce(own_held, 0), own_head)
    other_turn = tuple_(func.coalesce(held.c.running, 0), other.c.head)

    turns = own.c.runs + case((other_turn <= own_turn, 1), else_=0)
    others_ahead = func.sum(case((other.c.runs > turns, turns), else_=other.c.runs))
    together = own.outerjoin(other, true()).outerjoin(held, held.c.owner == other.c.owner)
    return select(1 + func.max(own.c.runs) + func.coalesce(others_ahead, 0)).select_from(together)


def _mean_query(clock: InstrumentedAttribute[float]) -> Select[Any]:
    """Builds the query for the mean of one clock over the latest runs, regrades left out."""
    recent = select(clock.label("seconds")).where(clock > 0, Run.regrade_id.is_(None))
    return select(func.avg(recent.order_by(Run.id.desc()).limit(RECENT).subquery().c.seconds))


# Built once, since building takes longer than running them.
_PLACE = _place_query()
_MEANS = {Lane.SAMPLE: _mean_query(Run.seconds), Lane.LARGE: _mean_query(Run.large_seconds)}
_VISIBLE_MEANS = {
    Lane.SAMPLE: _mean_query(Run.visible_seconds),
    Lane.LARGE: _mean_query(Run.visible_large_seconds),
}


def wait_of(db: Session, settings: Settings, run: Run) -> Wait:
    """Finds a queued run's place, and estimates its wait.

    It goes by the time on visible data: a script could spell out hidden data in the rest.
    """
    own = {"lane": run.lane, "owner": run.owner, "id": run.id, "due": run.due_at}
    place = int(db.scalars(_PLACE, own).one())
    workers = live_workers(db, settings)
    runtime = runtime_of(run.version)
    slots = slots_of(able_workers(workers, runtime))[run.lane]
    mean = db.scalar(_VISIBLE_MEANS.get(run.lane, _VISIBLE_MEANS[Lane.SAMPLE]))
    is_stopped = not slots or run.lane in paused_lanes(db)
    gives_way = run.lane in MARK_LANES and must_give_way(db, run.owner)
    seconds = None if is_stopped or gives_way or not mean else place * mean / slots
    lacking = runtime if not slots and slots_of(workers)[run.lane] else None
    waited_seconds = (now() - run.created_at).total_seconds()
    return Wait(place, seconds, is_stopped, lacking, waited_seconds, gives_way)


def mean_seconds(db: Session) -> dict[Lane, float | None]:
    """Finds how long recent runs held a slot of each lane that grades, hidden datasets included."""
    return {lane: db.scalar(query) for lane, query in _MEANS.items()}
