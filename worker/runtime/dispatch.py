"""Chooses the next row for a slot."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, bindparam, case, select, true
from sqlalchemy.orm import Session

from core.db.floods import (
    IS_NOT_PASSED_OVER,
    MARK_LANES,
    OwnerQuery,
    next_run_id,
    without_floods,
)
from core.db.grading import Diagnosis, ProblemVersion, Run
from core.db.lanes import is_due, live_workers, paused_lanes, slots_held_by_owner, slots_of
from core.db.notices import Mail, MailType
from core.db.runtimes import Installed
from core.db.tables import WORK_TABLES
from core.db.tryouts import Tryout
from core.db.work import Lane, Work, WorkState
from core.services import Services
from core.settings import Settings
from worker.runtime.turns import (
    is_slow_diagnosis,
    is_within_share,
    may_diagnose,
    may_try_out,
    share_of,
    who_waits,
)


@dataclass(frozen=True)
class SlotPool:
    """The slots that serve some lanes. A lane that is listed earlier goes first."""

    lanes: tuple[Lane, ...]
    yields_to: tuple[Lane, ...] = ()
    """Its jobs leave cores to the busy slots that the same worker has for these lanes."""
    has_one_slot: bool = False


SLOT_POOLS = (
    SlotPool((Lane.SAMPLE,)),
    SlotPool((Lane.LARGE,), yields_to=(Lane.SAMPLE,)),
    SlotPool((Lane.MAIL,), has_one_slot=True),
    SlotPool((Lane.DIAGNOSIS, Lane.TRYOUT), yields_to=MARK_LANES),
    SlotPool((Lane.PUBLISHING, Lane.REGRADE), yields_to=MARK_LANES, has_one_slot=True),
)
_GIVES_WAY_TO = {Lane.REGRADE: {Lane.SAMPLE, Lane.LARGE}, Lane.TRYOUT: {Lane.SAMPLE}}
"""A lane here waits for as long as a student's submission waits in one of its others."""
# Asked first, so that a table with nothing queued needs no query of its own.
_HAS_ROWS = select(
    *(
        select(table.id).filter_by(state=WorkState.QUEUED, lane=bindparam("lane")).exists()
        for table in WORK_TABLES
    )
)


def pools_for(lanes: Collection[str]) -> list[SlotPool]:
    """Gives the pools of a worker for these lanes. Whoever takes diagnoses takes tryouts too."""
    wanted = {*lanes, Lane.TRYOUT} if Lane.DIAGNOSIS in lanes else set(lanes)
    pools = [
        replace(pool, lanes=tuple(lane for lane in pool.lanes if lane in wanted))
        for pool in SLOT_POOLS
    ]
    return [pool for pool in pools if pool.lanes]


class Next(NamedTuple):
    """A row that waits, and that a slot may try to claim."""

    table: type[Work]
    id: int
    lane: Lane


@dataclass(frozen=True)
class _QueueState:
    """All that the queries for a next row are built from. It seldom changes."""

    installed: Installed | None
    paused: frozenset[Lane]
    slots: frozenset[tuple[str, int]]
    """How many all workers have together, by lane."""

    @classmethod
    def read(cls, db: Session, settings: Settings, installed: Installed | None) -> Self:
        slots = slots_of(live_workers(db, settings))
        return cls(installed, frozenset(paused_lanes(db)), frozenset(slots.items()))

    def share_in(self, lane: Lane) -> int:
        return share_of(dict(self.slots).get(lane, 0))


def next_row(
    services: Services, lanes: Sequence[Lane], installed: Installed | None = None
) -> Next | None:
    """Finds the next row that a worker with `installed` can run.

    It is not claimed, so another slot may take it first.
    """
    with services.session() as db:
        state = _QueueState.read(db, services.settings, installed)
        for lane in lanes:
            if lane in state.paused:
                continue
            if _owners_waiting(db, _GIVES_WAY_TO.get(lane, ()), state):
                continue
            for table in _tables_in_turn(db, lane):
                if row_id := _next_id(db, table, lane, state):
                    return Next(table, row_id, lane)
    return None


def _next_id(db: Session, table: type[Work], lane: Lane, state: _QueueState) -> int | None:
    """Finds the id of a table's next row in a lane."""
    query = _next_query(table, lane, state)
    if table is Run and lane in MARK_LANES:
        return next_run_id(db, query)
    values = who_waits(_owners_waiting(db, MARK_LANES, state)) if lane is Lane.DIAGNOSIS else {}
    row_id: int | None = db.scalar(query, values)
    return row_id


def _owners_waiting(db: Session, lanes: Collection[Lane], state: _QueueState) -> set[str | None]:
    """Finds up to two owners in each lane whose runs lack nothing but a slot, and are no flood."""
    owners: set[str | None] = set()
    for lane in set(lanes) - state.paused:
        runs = without_floods(db, _any_run_query(lane, state))
        owners.update(run.owner for run in islice(runs, 2))
    return owners


# These queries are kept, since building one takes far longer than running it.
@functools.lru_cache(maxsize=64)
def _next_query(table: type[Work], lane: Lane, state: _QueueState) -> OwnerQuery:
    """Builds the query for the id and the owner of a table's next row in a lane."""
    rows = _waiting(table, lane, state)
    if table is Diagnosis and lane is Lane.DIAGNOSIS:
        rows = rows.where(may_diagnose(state.share_in(lane)))
    if table is Tryout and Lane.LARGE not in state.paused:
        rows = rows.where(may_try_out())
    return _in_turn(table, lane, rows).limit(1)


@functools.lru_cache(maxsize=16)
def _any_run_query(lane: Lane, state: _QueueState) -> OwnerQuery:
    return _waiting(Run, lane, state).limit(1)


def _tables_in_turn(db: Session, lane: Lane) -> list[type[Work]]:
    """Lists the tables with rows queued in a lane: those whose usual lane it is, then the others.

    So in the regrade lane a similarity report, which somebody waits for, goes before a regrade's
    runs, and those go before their diagnoses.
    """
    has_rows = db.execute(_HAS_ROWS, {"lane": lane}).one()
    tables = [table for table, has_any in zip(WORK_TABLES, has_rows, strict=True) if has_any]
    return sorted(tables, key=lambda table: table.usual_lane is not lane)


def _waiting(table: type[Work], lane: Lane, state: _QueueState) -> OwnerQuery:
    """Builds the query for the ids and owners of the rows that lack nothing but a slot."""
    waiting = select(table.id, table.owner)
    waiting = waiting.filter_by(state=WorkState.QUEUED, lane=lane).where(is_due(table))
    if table is Run and lane in MARK_LANES:
        waiting = waiting.where(IS_NOT_PASSED_OVER)
    if state.installed:
        waiting = waiting.where(_can_be_run(table, state.installed))
    return waiting.where(is_within_share(table, lane, state.share_in(lane)))


def _in_turn(table: type[Work], lane: Lane, waiting: OwnerQuery) -> OwnerQuery:
    """Puts the waiting rows of one table and lane in the order of their turns.

    Whoever holds the fewest slots goes first. Of mail, the most urgent type does. Of versions, an
    instructor's goes before the bundled ones, whose large data can take minutes. Of diagnoses, a
    quick one goes before a slow one.
    """
    held = slots_held_by_owner(table, lane).subquery()
    due = waiting.outerjoin(held, held.c.owner == table.owner)
    if table is Diagnosis:
        due = due.order_by(is_slow_diagnosis())
    if table is Mail:
        urgency = [(Mail.kind == each, rank) for rank, each in enumerate(MailType)]
        due = due.order_by(case(*urgency))
    if table is ProblemVersion:
        due = due.order_by(ProblemVersion.is_bundled)
    return due.order_by(held.c.running.nulls_first(), table.due_at, table.id)


def _can_be_run(table: type[Work], installed: Installed) -> ColumnElement[bool]:
    """Builds the condition that a row needs no runtime but those installed."""
    if table is ProblemVersion:
        return installed.can_run_version
    if table is Run:
        return Run.version.has(installed.can_run_version)
    if table is Tryout:
        return Tryout.version.has(installed.can_run_version)
    if table is Diagnosis:
        return Diagnosis.run.has(_can_be_run(Run, installed))
    return true()
