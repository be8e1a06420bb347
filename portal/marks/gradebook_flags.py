"""What the gradebook points out about a mark. Its cells, its key and its filter all go by this."""

from collections.abc import Callable
from typing import NamedTuple

from core.course.hand_marks import MarkingState
from core.course.markbook import Mark
from core.text.display import counted


class Flag(NamedTuple):
    """Something to know about a mark, which a sign in its cell stands for."""

    name: str
    """Its value in the filter, and its class in the stylesheet."""
    sign: str
    meaning: str
    applies_to: Callable[[Mark], bool]
    describe: Callable[[Mark], str] | None = None
    """Says more of one mark than `meaning` does."""


def _is_outdated(mark: Mark) -> bool:
    if mark.by_hand is None or mark.is_set_whole:
        return False
    return mark.by_hand.state is MarkingState.OUTDATED


def _lateness(mark: Mark) -> str:
    """Says how late the work is. Where more than the code may lose points, the parts say what."""
    words = f"{counted(mark.days_late, 'day')} late"
    if mark.score and mark.score.percent_off and not (mark.override or mark.by_hand):
        words += f", {mark.score.percent_off:g}% off"
    return words


MISSING = Flag("missing", "–", "no mark", lambda mark: mark.points is None)
UNMARKED = Flag("unmarked", "?", "not yet marked by hand", lambda mark: mark.is_unfinished)
OUTDATED = Flag("outdated", "!", "marked on work that no longer counts", _is_outdated)
IN_CELLS = (
    Flag("late", "L", "late", lambda mark: mark.days_late > 0, _lateness),
    Flag("overridden", "O", "overridden", lambda mark: mark.override is not None),
    Flag(
        "penalised",
        "P",
        "penalised",
        lambda mark: mark.penalty > 0,
        lambda mark: f"penalty of {mark.penalty:g}%",
    ),
    UNMARKED,
    OUTDATED,
)
IN_TOTALS = (UNMARKED, OUTDATED)
"""These make a total or an average unfinished too."""
BY_NAME = {flag.name: flag for flag in (MISSING, *IN_CELLS)}
