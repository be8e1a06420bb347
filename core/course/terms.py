"""How late a submission is, and what it scores. Every page and export asks here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

Window = tuple[datetime, datetime]

TIME_TO_CHOOSE = timedelta(minutes=15)
"""For this long, files that wait for their roles keep the time of their upload."""


class Lateness(NamedTuple):
    """How late an upload was, and what that costs."""

    days: int
    percent_off: float


ON_TIME = Lateness(0, 0)


@dataclass(frozen=True)
class Terms:
    """An assignment's times for one person or team, with any extension worked in."""

    zone: ZoneInfo
    opens_at: datetime | None
    due_at: datetime | None
    closes_at: datetime | None
    windows: tuple[Window, ...] = ()
    late_percent: float = 0
    is_extended: bool = False

    def extended_to(self, moment: datetime) -> "Terms":
        """Returns these terms with an extension to `moment`.

        An extension only ever helps: the class's own deadline may have moved past it.
        """
        windows = self.windows
        last_end = max((end for start, end in windows if start < moment), default=None)
        if last_end and moment > last_end:  # the last window that has begun goes on until then
            windows = tuple(sorted([*windows, (last_end, moment)]))
        return Terms(
            zone=self.zone,
            opens_at=self.opens_at,
            due_at=max(self.due_at, moment) if self.due_at else None,
            closes_at=max(self.closes_at, moment) if self.closes_at else None,
            windows=windows,
            late_percent=self.late_percent,
            is_extended=self.is_extended or (self.due_at is not None and moment > self.due_at),
        )

    def has_opened(self, moment: datetime) -> bool:
        return self.opens_at is not None and self.opens_at <= moment

    def has_closed(self, moment: datetime) -> bool:
        return self.closes_at is not None and self.closes_at < moment

    @property
    def ends_at(self) -> datetime | None:
        """The last moment at which an upload is taken: its closing, or the end of its windows."""
        last_window_end = max((end for _, end in self.windows), default=None)
        return min(filter(None, (self.closes_at, last_window_end)), default=None)

    def has_ended(self, moment: datetime) -> bool:
        return self.ends_at is not None and self.ends_at < moment

    def in_a_window(self, moment: datetime) -> bool:
        """Whether the moment lies in one of the windows, or there are none."""
        return not self.windows or any(start <= moment <= end for start, end in self.windows)

    def days_late(self, moment: datetime) -> int:
        """Counts the days that have begun since the deadline.

        A day ends at the deadline's time on the course's clock, be it 23 hours or 25.
        """
        if self.due_at is None or moment <= self.due_at:
            return 0
        days = (moment.astimezone(self.zone).date() - self.due_at.astimezone(self.zone).date()).days
        return max(1, days + 1 if moment > self.end_of_late_day(days) else days)

    def end_of_late_day(self, days: int) -> datetime:
        """The last moment at which an upload is only that many days late. There is a deadline."""
        assert self.due_at is not None
        if days == 0:
            return self.due_at
        return (self.due_at.astimezone(self.zone) + timedelta(days=days)).astimezone(UTC)

    def lateness(self, moment: datetime, extended_to: datetime | None = None) -> Lateness:
        """How late an upload at this moment is, with any extension that covers it."""
        days = (self.extended_to(extended_to) if extended_to else self).days_late(moment)
        return Lateness(days, self.percent_off_for(days)) if days else ON_TIME

    def percent_off(self, moment: datetime) -> float:
        return self.percent_off_for(self.days_late(moment))

    def percent_off_for(self, days_late: int) -> float:
        return min(100, days_late * self.late_percent)


class Score(NamedTuple):
    """What one submission scores: `earned` by its datasets, and `points` after lateness."""

    earned: float
    days_late: int
    percent_off: float
    points: float


def score(
    terms: Terms, uploaded_at: datetime, passed: Collection[str], worth: Mapping[str, float]
) -> Score:
    """Scores a submission by the datasets that it passed and by how late it was.

    `worth` holds the points of each dataset that may count, and no other.
    """
    return score_when_late(terms, terms.days_late(uploaded_at), passed, worth)


def score_when_late(
    terms: Terms, days: int, passed: Collection[str], worth: Mapping[str, float]
) -> Score:
    """Scores a submission that is known to be that many days late."""
    earned = sum(worth[name] for name in passed if name in worth)
    off = terms.percent_off_for(days) if days else 0
    return Score(earned, days, off, less_percent(earned, off))


def less_percent(points: float, percent: float) -> float:
    """Takes a percentage off, and rounds to the two decimals that marks have."""
    return round(points * (100 - percent) / 100, 2)
