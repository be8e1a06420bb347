"""Retries and clears queued work that met a fault of the system's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, case, delete, exists, select, update
from sqlalchemy.orm import Session

from core.course.admission import has_no_attempt_left
from core.course.credits import people_of
from core.db.base import now
from core.db.grading import Diagnosis, Run
from core.db.notices import Mail
from core.db.people import User
from core.db.tables import WORK_TABLES
from core.db.work import ClearedFault, Work, WorkState
from core.text.display import counted
from portal.audit.log import Topic, record

# Mail has a page of its own, since most of its failures are not the system's fault.
FAULT_TABLES = [table for table in WORK_TABLES if table is not Mail]


@dataclass
class Retried:
    """What came of a retry."""

    count: int = 0
    skipped_submissions: list[int] = field(default_factory=list)
    """The ids of those whose attempt was given back, and has been used again since."""

    @property
    def summary(self) -> str:
        return f"Retried {counted(self.count, 'task')} after a fault"


def retry_faults(db: Session, admin: User, only: str) -> Retried:
    """Queues faulty work again: all that is listed, or the row that `only` names, as "grade 7".

    A submission keeps its time of upload. The caller commits, and the sweeper wakes the workers.
    """
    retried = Retried()
    authors: set[int] = set()
    for row in filter(can_be_retried, _chosen_rows(db, only, _is_faulty if only else is_listed)):
        if isinstance(row, Run) and row.is_finished and has_no_attempt_left(db, row.submission):
            retried.skipped_submissions.append(row.submission_id)
            continue
        _queue_again(db, row)
        retried.count += 1
        if isinstance(row, Run):
            authors.update(people_of(row.submission))
    if retried.count:
        record(db, admin, Topic.SERVER, retried.summary, about=authors)
    return retried


def clear_faults(db: Session, admin: User, only: str) -> str:
    """Takes work that was given up off the list: all of it, or the one row that `only` names.

    The work is not touched, so its student or staff can still try it again. The caller commits.
    """
    rows = [row for row in _chosen_rows(db, only, is_listed) if row.state is WorkState.FAILED]
    for row in rows:
        own = {"task_name": row.task_name, "work_id": row.id}
        db.execute(delete(ClearedFault).filter_by(**own))  # that of an earlier failure
        db.add(ClearedFault(**own))
    done = f"Cleared {counted(len(rows), 'system error')} from the list"
    if rows:
        record(db, admin, Topic.SERVER, done)
    return f"{done}."


def can_be_retried(row: Work) -> bool:
    """Whether an admin may queue it again.

    A draft, or the work that a report compares, may have changed since it was given up.
    """
    return row.state is WorkState.QUEUED or isinstance(row, Run | Diagnosis)


def is_listed(table: type[Work]) -> ColumnElement[bool]:
    """Selects the faults that need an admin's attention."""
    return _is_faulty(table) & ~is_cleared(table)


def is_cleared(table: type[Work]) -> ColumnElement[bool]:
    """Selects the faults that were cleared since they were last given up."""
    since = exists().where(
        ClearedFault.task_name == table.task_name,
        ClearedFault.work_id == table.id,
        ClearedFault.created_at >= table.finished_at,
    )
    return _is_faulty(table) & (table.state == WorkState.FAILED) & since


def _is_faulty(table: type[Work]) -> ColumnElement[bool]:
    """Selects work that is given up or waits for another try, but no run that was replaced."""
    faulty = table.state.in_([WorkState.FAILED, WorkState.QUEUED]) & (table.faults > 0)
    if table is Run:
        return faulty & (Run.is_current | (Run.state == WorkState.QUEUED))
    return faulty


def _chosen_rows(
    db: Session, only: str, which: Callable[[type[Work]], ColumnElement[bool]]
) -> Iterator[Work]:
    task_name, _, row_id = only.partition(" ")
    is_an_id = row_id.isdecimal() and len(row_id) < 10
    for table in FAULT_TABLES:
        query = select(table).where(which(table)).order_by(table.id)
        if only:
            if task_name != table.task_name or not is_an_id:
                continue
            query = query.where(table.id == int(row_id))
        yield from db.scalars(query).all()


def _queue_again(db: Session, row: Work) -> None:
    table = type(row)
    values: dict[str, Any] = {"state": WorkState.QUEUED, "due_at": now(), "faults": 0}
    if table is Run:
        values["verdict"] = None
        # A run that only waits to be tried again keeps the verdict that its student has seen.
        values["visible_verdict"] = case((Run.state == WorkState.QUEUED, Run.visible_verdict))
    db.execute(update(table).where(table.id == row.id, _is_faulty(table)).values(values))
