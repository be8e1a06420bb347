"""What waits and runs in each lane."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Select,
    SQLColumnExpression,
    bindparam,
    case,
    func,
    null,
    select,
)
from sqlalchemy.orm import Session

from core.db.base import now, now_plus
from core.db.grading import ProblemVersion
from core.db.notices import Mail
from core.db.tables import WORK_TABLES
from core.db.work import UNFINISHED, Lane, PausedLane, Work, WorkerBeat, WorkState
from core.jobs.frameworks import FRAMEWORKS
from core.settings import Settings

# Built once, because every waiting page and every slot asks for them again and again.
_PAUSED = select(PausedLane.lane)
_HEARD_BETWEEN = (
    select(WorkerBeat)
    .where(WorkerBeat.seen_at.between(bindparam("earliest"), bindparam("latest")))
    .order_by(WorkerBeat.name)
)


@dataclass
class LaneLoad:
    """How much waits and runs in one lane."""

    is_paused: bool
    waiting: int = 0
    running: int = 0
    oldest: datetime | None = None
    """When the row that has waited longest was made."""

    @property
    def longest_wait(self) -> float:
        return max(0, (now() - self.oldest).total_seconds()) if self.oldest else 0


def paused_lanes(db: Session) -> set[Lane]:
    return set(db.scalars(_PAUSED))


def is_due(table: type[Work]) -> ColumnElement[bool]:
    """Builds the condition that a queued row may start.

    Only mail and a fault are ever put off, so any other row is due whatever a clock says.
    """
    has_waited = table.due_at <= now_plus()
    return has_waited if table is Mail else has_waited | (table.faults == 0)


def slots_held_by_owner(
    table: type[Work], lane: Lane | BindParameter[Lane]
) -> Select[str | None, int]:
    """A query for how many of the lane's slots each owner holds now."""
    counts = select(table.owner, func.count().label("running")).group_by(table.owner)
    return counts.where(table.state == WorkState.RUNNING, table.lane == lane)


def lane_loads(db: Session) -> dict[Lane, LaneLoad]:
    """Counts what waits and runs in every lane."""
    paused = paused_lanes(db)
    found = {lane: LaneLoad(lane in paused) for lane in Lane}
    for table in WORK_TABLES:
        query = select(table.lane, table.state, func.count(), func.min(_waits_since(table)))
        query = query.where(table.state.in_(UNFINISHED))
        for lane, state, count, oldest in db.execute(query.group_by(table.lane, table.state)):
            load = found[lane]
            if state is WorkState.RUNNING:
                load.running += count
            else:
                load.waiting += count
                if oldest:
                    load.oldest = min(oldest, load.oldest or oldest)
    return found


def _waits_since(table: type[Work]) -> SQLColumnExpression[datetime]:
    """When a row began to wait, or NULL for a version that waits for its framework to be installed.

    Every course has the bundled Java problems, so a portal without Java would seem to be stuck.
    """
    if table is ProblemVersion:
        return case((ProblemVersion.engine.in_(FRAMEWORKS), null()), else_=table.created_at)
    return table.created_at


def live_workers(db: Session, settings: Settings) -> list[WorkerBeat]:
    """The workers that have been heard from within the length of a lease."""
    lease = timedelta(seconds=settings.lease_seconds)
    # One from the future was heard before the clock was set back, and may have gone since.
    return list(db.scalars(_HEARD_BETWEEN, {"earliest": now() - lease, "latest": now() + lease}))


def slots_of(workers: list[WorkerBeat]) -> Counter[str]:
    """How many slots these workers have together, by lane."""
    return sum((Counter(worker.slots) for worker in workers), Counter[str]())
