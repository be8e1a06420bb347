"""The gradebook's columns of marks and totals. Each holds a value for every student, in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.course.markbook import Mark, Markbook, total_of_points
from core.course.points import sum_of
from core.db.assignments import Assignment, Item
from core.db.base import now
from core.db.rubrics import Rubric
from portal.marks.gradebook_flags import IN_CELLS, IN_TOTALS, Flag


class Cell(NamedTuple):
    """A mark, a total or an average, as it is shown."""

    points: float | None
    flags: Sequence[Flag] = ()
    description: str = ""
    """Its flags in words."""


class Average(NamedTuple):
    """The mean of a column, over the students who have a mark in it."""

    cell: Cell
    students: int


@dataclass(frozen=True)
class ItemColumn:
    """Everybody's mark for one item."""

    key: str
    """What the address calls it, to sort by it."""
    item: Item
    out_of: float
    rubric: Rubric | None
    marks: list[Mark]
    points: list[float | None]

    def cell(self, row: int) -> Cell:
        mark = self.marks[row]
        flags = [flag for flag in IN_CELLS if flag.applies_to(mark)]
        if not flags:
            return Cell(mark.points)
        words = (flag.describe(mark) if flag.describe else flag.meaning for flag in flags)
        return Cell(mark.points, flags, "; ".join(words))

    def average(self, rows: Sequence[int]) -> Average:
        return _average(self.points, [self], rows)


class TotalColumn:
    """Everybody's total of some items."""

    item = None

    def __init__(self, key: str, summed: list[ItemColumn], students: int) -> None:
        self.key = key
        self.out_of = sum_of(each.out_of for each in summed)
        self._summed = summed
        by_student = zip(*(each.points for each in summed), strict=True)
        self.points = list(map(total_of_points, by_student)) or [None] * students

    def cell(self, row: int) -> Cell:
        return _summing_cell(self.points[row], self._summed, [row])

    def average(self, rows: Sequence[int]) -> Average:
        return _average(self.points, self._summed, rows)


Column = ItemColumn | TotalColumn


@dataclass(frozen=True)
class AssignmentColumns:
    """The columns under one assignment's title."""

    assignment: Assignment
    has_opened: bool
    of_items: list[ItemColumn]
    columns: list[Column]
    """Those of its items and, if it has several, their total."""


def columns_of(book: Markbook, user_ids: list[int]) -> AssignmentColumns:
    """Works out these students' marks in one assignment."""
    of_items = []
    for item in book.items:
        marks = book.of_class(item, user_ids)
        points = [mark.points for mark in marks]
        of_items.append(
            ItemColumn(f"item-{item.id}", item, book.out_of(item), book.rubric(item), marks, points)
        )
    columns: list[Column] = list(of_items)
    if len(of_items) > 1:
        columns.append(TotalColumn(f"assignment-{book.assignment.id}", of_items, len(user_ids)))
    has_opened = book.participation.usual_terms.has_opened(now())
    return AssignmentColumns(book.assignment, has_opened, of_items, columns)


def course_total(groups: list[AssignmentColumns], students: int) -> TotalColumn:
    """Adds up the assignments that have opened, which are those that an export holds."""
    opened = [column for group in groups if group.has_opened for column in group.of_items]
    return TotalColumn("total", opened, students)


def _average(points: list[float | None], summed: list[ItemColumn], rows: Sequence[int]) -> Average:
    with_a_mark = [row for row in rows if points[row] is not None]
    if not with_a_mark:
        return Average(Cell(None), 0)
    mean = round(sum(points[row] or 0 for row in with_a_mark) / len(with_a_mark), 2)
    return Average(_summing_cell(mean, summed, with_a_mark), len(with_a_mark))


def _summing_cell(points: float | None, summed: list[ItemColumn], rows: Sequence[int]) -> Cell:
    """Makes the cell of a figure that comes from these columns and rows."""
    marks = [column.marks[row] for column in summed if column.rubric for row in rows]
    if not marks:
        return Cell(points)
    flags = [flag for flag in IN_TOTALS if any(map(flag.applies_to, marks))]
    return Cell(points, flags, "; ".join(f"in part {flag.meaning}" for flag in flags))
