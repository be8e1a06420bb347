"""Chooses the next row for a slot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, select, true
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.grading import Diagnosis, ProblemVersion, Run
from core.db.lanes import paused_lanes, slots_held_by_owner
from core.db.notices import Mail, MailType
from core.db.runtimes import Installed
from core.db.tables import WORK_TABLES
from core.db.tryouts import Tryout
from core.db.work import Lane, Work, WorkState
from core.services import Services
from sandbox.priority import Priority


@dataclass(frozen=True)
class SlotPool:
    """The slots that serve some lanes. A lane that is listed earlier goes first."""

    lanes: tuple[Lane, ...]
    priority: Priority
    has_one_slot: bool = False


SLOT_POOLS = (
    SlotPool((Lane.SAMPLE,), Priority.HIGH),
    SlotPool((Lane.LARGE,), Priority.IDLE),
    SlotPool((Lane.MAIL,), Priority.LOW, has_one_slot=True),
    SlotPool((Lane.DIAGNOSIS,), Priority.LOW),
    SlotPool((Lane.PUBLISHING, Lane.REGRADE), Priority.IDLE, has_one_slot=True),
    SlotPool((Lane.TRYOUT,), Priority.LOW),
)
_GIVES_WAY_TO = {Lane.REGRADE: {Lane.SAMPLE, Lane.LARGE}, Lane.TRYOUT: {Lane.SAMPLE}}
"""A lane here waits for as long as a student's submission waits in one of its others."""


class Next(NamedTuple):
    """A row that waits, and that a slot may try to claim."""

    table: type[Work]
    id: int
    lane: Lane


def next_row(
    services: Services, lanes: Sequence[Lane], installed: Installed | None = None
) -> Next | None:
    """Finds the next row that a worker with `installed` can run.

    It is not claimed, so another slot may take it first.
    """
    with services.session() as db:
        paused = paused_lanes(db)
        for lane in lanes:
            if lane in paused:
                continue
            student_lanes = _GIVES_WAY_TO.get(lane, set()) - paused
            if any(_first(db, Run, each, installed) for each in student_lanes):
                continue
            for table in _tables_in_turn(lane):
                if row_id := _first(db, table, lane, installed):
                    return Next(table, row_id, lane)
    return None


def _tables_in_turn(lane: Lane) -> list[type[Work]]:
    """Orders the tables for a lane: those whose usual lane it is, and then the others.

    So in the regrade lane a similarity report, which somebody waits for, goes before a regrade's
    runs, and those go before their diagnoses.
    """
    usual = [table for table in WORK_TABLES if table.usual_lane is lane]
    return usual + [table for table in WORK_TABLES if table not in usual]


def _first(db: Session, table: type[Work], lane: Lane, installed: Installed | None) -> int | None:
    """Finds the id of the row whose turn it is, in one table and lane.

    Whoever holds the fewest slots goes first. Of mail, the most urgent type does. Of versions, an
    instructor's goes before the bundled ones, whose large data can take minutes.
    """
    held = slots_held_by_owner(table, lane).subquery()
    waiting = select(table.id).filter_by(state=WorkState.QUEUED, lane=lane)
    if installed:
        waiting = waiting.where(_can_be_run(table, installed))
    due = waiting.where(table.due_at <= now()).outerjoin(held, held.c.owner == table.owner)
    if table is Mail:
        urgency = [(Mail.kind == each, rank) for rank, each in enumerate(MailType)]
        due = due.order_by(case(*urgency))
    if table is ProblemVersion:
        due = due.order_by(ProblemVersion.is_bundled)
    order = (held.c.running.nulls_first(), table.due_at, table.id)
    row_id: int | None = db.scalar(due.order_by(*order).limit(1))
    return row_id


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
