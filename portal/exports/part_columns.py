"""The columns that give a mark's parts, for each problem that has a rubric."""

from collections import defaultdict

from core.course.mark import Mark
from core.course.mark_parts import PartKind
from core.course.markbook import Markbook
from core.course.points import sum_of
from core.db.assignments import Item
from core.db.rubrics import Rubric

_AFTER_THE_RUBRIC = {
    PartKind.LATE: "late penalty points",
    PartKind.ADJUSTMENT: "adjustment points",
    PartKind.OVERRIDE: "override points",
    PartKind.SIMILARITY: "similarity penalty points",
}


class PartColumns:
    """One item's columns: numbers that add up to its mark, and how far its marking has got."""

    def __init__(self, book: Markbook, item: Item, rubric: Rubric, title: str) -> None:
        self._book = book
        self._item = item
        self.title = title
        """That of the column with the mark itself."""
        self._names: dict[tuple[PartKind, int | None], str] = {
            (PartKind.AUTOMATIC, None): "automatic points",
            **{(PartKind.RUBRIC, part.id): f"rubric: {part.title}" for part in rubric.parts},
            **{(kind, None): name for kind, name in _AFTER_THE_RUBRIC.items()},
        }

    def header(self) -> list[str]:
        return [f"{self.title}, {name}" for name in (*self._names.values(), "marking")]

    def cells(self, mark: Mark) -> list[str | float | None]:
        """Makes a student's cells. A part that their mark lacks is empty."""
        given = defaultdict(list)
        for part in self._book.parts(self._item, mark):
            if part.points is not None:
                given[part.kind, part.part_id].append(part.points)
        numbers = [sum_of(given[key]) if key in given else None for key in self._names]
        assert mark.by_hand is not None
        return [*numbers, "Overridden" if mark.is_set_whole else mark.by_hand.state.label]
