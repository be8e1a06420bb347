"""Sorts assignments into open, coming and past ones, and finds the next time that matters."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from core.course.participation import windows_of
from core.course.terms import Terms
from core.db.assignments import Assignment

STAYS_OPEN = timedelta(days=7)
"""How long after its deadline an assignment that never closes is still listed as open."""
_NEVER = datetime.max.replace(tzinfo=UTC)


class Period(StrEnum):
    """Where an assignment stands in the term. Each value is the heading of its list."""

    OPEN = "Open"
    COMING = "Not open yet"
    PAST = "Past"


@dataclass(frozen=True)
class Timed:
    """An assignment at one moment, on one person's terms."""

    assignment: Assignment
    terms: Terms
    moment: datetime

    @property
    def period(self) -> Period:
        terms = self.terms
        if not terms.has_opened(self.moment):
            return Period.COMING
        is_long_overdue = terms.due_at is not None and terms.due_at < self.moment - STAYS_OPEN
        if terms.has_ended(self.moment) or (is_long_overdue and not terms.ends_at):
            return Period.PAST
        return Period.OPEN

    @property
    def is_overdue(self) -> bool:
        return self.terms.days_late(self.moment) > 0

    @property
    def next_deadline(self) -> datetime | None:
        """When it is due or, after that, when it stops taking uploads. None once both are past."""
        if self.terms.has_ended(self.moment):
            return None
        ends = (self.terms.due_at, self.terms.ends_at)
        return min((end for end in ends if end and end >= self.moment), default=None)

    @property
    def next_window(self) -> datetime | None:
        """When uploads are taken again, if this moment lies between two windows."""
        if self.terms.in_a_window(self.moment):
            return None
        return min((start for start, _ in self.terms.windows if start > self.moment), default=None)

    @property
    def order(self) -> tuple[datetime, int]:
        """Its place in the term. One without a deadline comes last."""
        return self.terms.due_at or self.terms.ends_at or _NEVER, self.assignment.id


def for_the_class(assignment: Assignment, moment: datetime) -> Timed:
    """Times an assignment as staff see it, without reading anybody's team or extension."""
    times = (assignment.opens_at, assignment.due_at, assignment.closes_at, windows_of(assignment))
    terms = Terms(ZoneInfo(assignment.course.time_zone), *times, assignment.late_percent)
    return Timed(assignment, terms, moment)


def by_period(assignments: Iterable[Timed]) -> dict[Period, list[Timed]]:
    """Groups assignments, the earliest first, but of the past ones the latest first."""
    in_order = sorted(assignments, key=lambda each: each.order)
    groups = {period: [each for each in in_order if each.period is period] for period in Period}
    groups[Period.PAST].reverse()
    return {period: group for period, group in groups.items() if group}


def soonest(assignments: Iterable[Timed]) -> Timed | None:
    """Finds the open assignment that is due next or, if all are overdue, that closes next."""
    ahead = [each for each in assignments if each.period is Period.OPEN and each.next_deadline]
    return min(ahead, key=lambda each: (each.is_overdue, each.next_deadline), default=None)
