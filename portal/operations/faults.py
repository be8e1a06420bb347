"""Finds and retries queued work that met a fault of the system's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, case, func, select, update
from sqlalchemy.orm import Session

from core.course.admission import has_no_attempt_left
from core.course.credits import people_of
from core.db.base import now
from core.db.grading import Diagnosis, Run
from core.db.notices import Mail
from core.db.people import User
from core.db.tables import WORK_TABLES
from core.db.work import Work, WorkState
from core.text.display import counted
from portal.audit.log import Topic, record

# Mail has a page of its own, since most of its failures are not the system's fault.
_TABLES = [table for table in WORK_TABLES if table is not Mail]


@dataclass
class Retried:
    """What came of a retry."""

    count: int = 0
    skipped_submissions: list[int] = field(default_factory=list)
    """The ids of those whose attempt was given back, and has been used again since."""

    @property
    def summary(self) -> str:
        return f"Retried {counted(self.count, 'task')} after a fault"


def latest_faults(db: Session, most: int) -> list[Work]:
    """Lists the newest work that has been given up, or is waiting to be tried again."""
    rows: list[Work] = []
    for table in _TABLES:
        newest = select(table).where(_is_faulty(table)).order_by(table.id.desc()).limit(most)
        rows += db.scalars(newest)
    return sorted(rows, key=lambda row: row.created_at, reverse=True)[:most]


def count_faults(db: Session) -> int:
    """Counts all the work that has been given up, or is waiting to be tried again."""
    counts = (select(func.count(table.id)).where(_is_faulty(table)) for table in _TABLES)
    return sum(db.scalar(count) or 0 for count in counts)


def retry_faults(db: Session, admin: User, only: str) -> Retried:
    """Queues faulty work again: all of it, or the one row that `only` names, such as "grade 7".

    A submission keeps its time of upload. The caller commits, and the sweeper wakes the workers.
    """
    retried = Retried()
    authors: set[int] = set()
    for row in _rows_to_retry(db, only):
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


def _is_faulty(table: type[Work]) -> ColumnElement[bool]:
    """Selects work that is given up or waits for another try, but no run that was replaced."""
    faulty = table.state.in_([WorkState.FAILED, WorkState.QUEUED]) & (table.faults > 0)
    if table is Run:
        return faulty & (Run.is_current | (Run.state == WorkState.QUEUED))
    return faulty


def _rows_to_retry(db: Session, only: str) -> Iterator[Work]:
    task_name, _, row_id = only.partition(" ")
    is_an_id = row_id.isdecimal() and len(row_id) < 10
    for table in _TABLES:
        query = select(table).where(_is_faulty(table)).order_by(table.id)
        if only:
            if task_name != table.task_name or not is_an_id:
                continue
            query = query.where(table.id == int(row_id))
        if table not in (Run, Diagnosis):
            # A draft, or the work that a report compares, may have changed since it was given up.
            query = query.where(table.state == WorkState.QUEUED)
        yield from db.scalars(query).all()


def _queue_again(db: Session, row: Work) -> None:
    table = type(row)
    values: dict[str, Any] = {"state": WorkState.QUEUED, "due_at": now(), "faults": 0}
    if table is Run:
        values["verdict"] = None
        # A run that only waits to be tried again keeps the verdict that its student has seen.
        values["visible_verdict"] = case((Run.state == WorkState.QUEUED, Run.visible_verdict))
    db.execute(update(table).where(table.id == row.id, _is_faulty(table)).values(values))
