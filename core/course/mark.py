"""What one student earns for one item."""

from typing import NamedTuple

from core.course.attempts import Attempt
from core.course.hand_marks import UNFINISHED, HandMark, StudentWork
from core.course.terms import Score


class SetMark(NamedTuple):
    """An override, with just what a mark needs."""

    points: float
    reason: str
    keeps_marks_by_hand: bool
    """There is a rubric, and the override replaces only the automatic points."""


class Mark(NamedTuple):
    """What one student earns for one item, and how it came about."""

    points: float | None
    """None with nothing graded, nothing marked and no override."""
    counted: Attempt | None
    """The attempt that counts: the best or the last, as the assignment says."""
    score: Score | None
    """That of the attempt that counts."""
    override: SetMark | None
    attempts: int
    penalty: float
    """The per cent that staff took off, after any override. Of several, the largest counts."""
    by_hand: HandMark | None = None
    """None where the item has no rubric."""

    @property
    def work(self) -> StudentWork:
        """What a marker should read."""
        report = self.by_hand.report if self.by_hand else None
        return StudentWork(self.counted.id if self.counted else None, report.id if report else None)

    @property
    def is_set_whole(self) -> bool:
        """Whether an override replaces all of it, so that no marking would change it."""
        return self.override is not None and not self.override.keeps_marks_by_hand

    @property
    def is_unfinished(self) -> bool:
        """Whether its points lack those of work that nobody has finished marking."""
        if self.by_hand is None or self.is_set_whole:
            return False
        return self.by_hand.state in UNFINISHED

    @property
    def days_late(self) -> int:
        """The most that any work which it comes from was late."""
        days = [self.score.days_late if self.score else 0]
        if self.by_hand and (marked := self.by_hand.score):
            days += [each.days for each in (marked.code_lateness, marked.report_lateness) if each]
        return max(days)
