"""Moves a course's dates into a new term, keeping each one's weekday and time on the clock."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class Shift:
    """A move by whole weeks, from one zone's clock to another's."""

    weeks: int
    old_zone: ZoneInfo
    new_zone: ZoneInfo

    @classmethod
    def between(cls, old_start: date, new_start: date, old_zone: str, new_zone: str) -> "Shift":
        """The shift that brings one first day nearest to the other."""
        weeks = round((new_start - old_start).days / 7)
        return cls(weeks, ZoneInfo(old_zone), ZoneInfo(new_zone))

    def moved(self, moment: datetime, is_end: bool) -> datetime:
        """Gives the same time on the clock, that many weeks on.

        A time that the clocks skip becomes the first one after it. Of one that happens twice, an
        end takes the later, as it does in the assignment's form.
        """
        on_the_clock = _on_the_clock(moment, self.old_zone) + timedelta(weeks=self.weeks)
        while True:
            moved = on_the_clock.replace(tzinfo=self.new_zone, fold=is_end).astimezone(UTC)
            if _on_the_clock(moved, self.new_zone) == on_the_clock:
                return moved
            on_the_clock += timedelta(minutes=1)


def _on_the_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None)
