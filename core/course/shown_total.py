"""Several of a student's marks added up, as that student is told them."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.course.points import sum_of
from core.course.shown_mark import BEFORE_MARKS_BY_HAND, ON_VISIBLE_DATA, ShownMark


@dataclass(frozen=True)
class ShownTotal:
    """The sum of some shown marks, in which a missing one is 0."""

    points: float
    out_of: float
    caveat: str
    """What some of the marks still leave out, in words, or ""."""


def shown_total(marks: Sequence[ShownMark]) -> ShownTotal | None:
    """Adds the marks up. None if none of them has points, or none is out of anything."""
    out_of = sum_of(mark.out_of for mark in marks)
    if not out_of or all(mark.points is None for mark in marks):
        return None
    caveats = []
    if any(mark.is_on_visible_data for mark in marks):
        is_all = all(mark.is_on_visible_data for mark in marks)
        caveats.append(ON_VISIBLE_DATA if is_all else f"partly {ON_VISIBLE_DATA}")
    if any(mark.to_come for mark in marks):
        caveats.append(BEFORE_MARKS_BY_HAND)
    return ShownTotal(sum_of(mark.points or 0 for mark in marks), out_of, ", ".join(caveats))
