"""Reads the graded submissions that marks are worked out from.

A class has tens of thousands. So the database joins each column of an item into one text, which
costs a fraction of what a row for each would, and times stay text until one is wanted.
"""

import hashlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import compress
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Select, SQLColumnExpression, Text, cast, func, select, type_coerce
from sqlalchemy.orm import Session

from core.course.admission import FREE_VERDICTS, shown_verdict
from core.db.assignments import Assignment, Extension
from core.db.grading import Credit, Run, Submission


class Attempt(NamedTuple):
    """A graded submission, with just what a mark needs."""

    id: int
    """That of its submission."""
    version_id: int
    passed: str
    """The names of the datasets that it passed, with spaces between."""
    time: str
    """That of its upload, as `time_text` writes it."""


class AttemptColumns(NamedTuple):
    """An item's attempts, as lists of one length. Each is there once for everybody it is for."""

    people: list[str]
    """The ids of accounts."""
    ids: list[str]
    version_ids: list[str]
    times: list[str]
    passed: list[str]


class ItemAttempts(NamedTuple):
    """An item's attempts as they were read. Their columns take ten times the memory."""

    texts: Sequence[str | None] = ()
    only: Collection[int] | None = None
    """If it is given, no submission is an attempt but those with these ids."""

    def digest(self) -> bytes:
        """A hash that differs whenever the attempts do."""
        only = None if self.only is None else sorted(self.only)
        return hashlib.sha256("\0".join([str(only), *map(str, self.texts)]).encode()).digest()

    def columns(self) -> AttemptColumns:
        if not self.texts:
            return AttemptColumns([], [], [], [], [])
        # SQLite gives NULL for an empty text that is joined to no other.
        columns = AttemptColumns._make((text or "").split("\n") for text in self.texts)
        if self.only is None:
            return columns
        is_kept = [int(each) in self.only for each in columns.ids]
        return AttemptColumns._make(list(compress(column, is_kept)) for column in columns)


def graded_attempts(
    db: Session,
    item_ids: Collection[int],
    user_ids: Collection[int] | None,
    withheld: Collection[int],
    only: Collection[int] | None,
) -> dict[int, ItemAttempts]:
    """By item, the attempts that count for somebody. The arguments are those of `Markbook`."""
    query = _attempts_query(db.get_bind().dialect.name).where(Submission.item_id.in_(item_ids))
    # This leaves out runs with no verdict yet too: in SQL, NULL is never NOT IN anything.
    query = query.where(shown_verdict(withheld).not_in(FREE_VERDICTS))
    if user_ids is not None:
        theirs = Credit.user_id.in_(user_ids)
        query = query.where(
            theirs, Submission.id.in_(select(Credit.submission_id).where(theirs).correlate(None))
        )
    found = {item_id: ItemAttempts(texts, only) for item_id, *texts in db.execute(query)}
    return {item_id: found.get(item_id, ItemAttempts()) for item_id in item_ids}


@cache
def _attempts_query(dialect: str) -> Select[*tuple[Any, ...]]:
    """Builds what is the same in every such query, which takes as long as running a small one."""
    numbers = [_as_text(dialect, each) for each in (Credit.user_id, Submission.id, Run.version_id)]
    columns = [*numbers, upload_time(dialect), Run.passed]
    query = select(Submission.item_id, *(func.aggregate_strings(each, "\n") for each in columns))
    query = query.join(Submission.runs).join(Submission.credits).group_by(Submission.item_id)
    return query.where(Run.is_current, Credit.counts)


def covering_extensions(db: Session, assignment: Assignment) -> dict[int, datetime]:
    """By submission, the longest extension among those whom it was for at upload."""
    query = select(Credit.submission_id, func.max(Extension.due_at))
    query = query.join(Extension, Extension.user_id == Credit.user_id)
    query = query.where(Extension.assignment_id == assignment.id, Credit.sets_terms)
    return dict(db.execute(query.group_by(Credit.submission_id)).all())


def count_by_day(attempts: Iterable[AttemptColumns], zone: ZoneInfo) -> Counter[date]:
    """Counts each attempt once, however many people it is for, on the day of its upload."""
    by_id: dict[str, str] = {}
    for each in attempts:
        by_id.update(zip(each.ids, each.times, strict=True))
    times = sorted(by_id.values())
    days: Counter[date] = Counter()
    first = 0
    while first < len(times):
        day = time_from(times[first]).astimezone(zone).date()
        midnight = datetime.combine(day + timedelta(days=1), time.min, zone)
        end = bisect_left(times, time_text(midnight), first + 1)
        days[day] += end - first
        first = end
    return days


def time_text(moment: datetime) -> str:
    """Writes a time as SQLite stores it. Such texts sort as their times do."""
    return moment.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def time_from(text: str) -> datetime:
    return datetime.fromisoformat(f"{text}+00:00")


def upload_time(dialect: str) -> SQLColumnExpression[str]:
    """A column: the time of a submission, as `time_text` writes it."""
    if dialect == "sqlite":
        return type_coerce(Submission.created_at, Text)
    return func.to_char(Submission.created_at, "YYYY-MM-DD HH24:MI:SS.US", type_=Text)


def _as_text(dialect: str, column: SQLColumnExpression[int]) -> SQLColumnExpression[str]:
    """PostgreSQL joins only text. SQLite joins numbers too, and is slower if they are cast."""
    return type_coerce(column, Text) if dialect == "sqlite" else cast(column, Text)
