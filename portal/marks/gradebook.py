"""Gathers one page of the gradebook.

Sorting, averages and the filter on marks all go by the whole class, so everybody's marks are worked
out. A row is a student's place in the class list, and only the page's rows are made into cells.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.marking_progress import progress_from
from core.course.participation import Participation
from core.db.assignments import Item
from core.db.people import Course
from core.storage.blobs import BlobStore
from portal.access.assignments import assignments_of
from portal.marks.gradebook_columns import Column, ItemColumn, columns_of, course_total
from portal.marks.gradebook_flags import BY_NAME
from portal.marks.unsettled import unsettled_submissions
from portal.search.class_list import Person, enrolled_students, narrowed, sections_of
from portal.search.lists import ListFilter, page_of
from portal.search.words import in_natural_order

PAGE_SIZE = 100


@dataclass(frozen=True)
class GradebookFilter(ListFilter):
    """What staff narrowed the gradebook to, and its order. An empty field narrows nothing."""

    section: str = ""
    show: str = ""
    """Keeps the students who have a mark with the flag of this name."""
    assignment: str = ""
    """An assignment's id."""
    sort: str = "name"
    """A column's key, "name", "id" or "section"."""
    order: str = "ascending"
    """Or "descending"."""


class Heading(NamedTuple):
    """A column without its marks.

    A template's variables outlive the request until the next garbage collection, which a whole
    class's marks would bring on often.
    """

    key: str
    item: Item | None
    """None for a total."""
    out_of: float


def gradebook_page(
    db: Session, blobs: BlobStore, course: Course, asked: GradebookFilter
) -> dict[str, Any]:
    """Gathers the variables of `marks/gradebook.html`."""
    assignments = assignments_of(db, course)
    chosen = [each for each in assignments if asked.assignment in ("", str(each.id))]
    students = enrolled_students(db, course)
    user_ids = [each.user_id for each in students]
    groups = [columns_of(Markbook(db, Participation(db, each)), user_ids) for each in chosen]
    groups = [group for group in groups if group.columns]
    of_items = [column for group in groups for column in group.of_items]
    columns: list[Column] = [column for group in groups for column in group.columns]
    if not asked.assignment:
        columns.append(course_total(groups, len(students)))

    rows = _matching_rows(students, of_items, asked)
    page = page_of(_in_order(rows, students, columns, asked), asked.page, PAGE_SIZE)
    return {
        "asked": asked,
        "assignments": assignments,
        "sections": sections_of(students),
        "flags": BY_NAME,
        "unsettled": unsettled_submissions(db, blobs, [column.item for column in of_items]),
        "progress": [
            progress_from(column.item, column.rubric, zip(user_ids, column.marks, strict=True))
            for column in of_items
            if column.rubric
        ],
        "groups": [(each.assignment, each.has_opened, _headings(each.columns)) for each in groups],
        "columns": _headings(columns),
        "has_unopened": not all(each.has_opened for each in groups),
        "page": page,
        "class_size": len(students),
        "rows": [(students[row], [column.cell(row) for column in columns]) for row in page.rows],
        "averages": [column.average(rows) for column in columns],
    }


def _headings(columns: list[Column]) -> list[Heading]:
    return [Heading(each.key, each.item, each.out_of) for each in columns]


def _matching_rows(
    students: list[Person], columns: list[ItemColumn], asked: GradebookFilter
) -> list[int]:
    found = {each.user_id for each in narrowed(students, asked.search, asked.section)}
    rows = [row for row, student in enumerate(students) if student.user_id in found]
    if flag := BY_NAME.get(asked.show):
        marks = [column.marks for column in columns]
        rows = [row for row in rows if any(flag.applies_to(each[row]) for each in marks)]
    return rows


def _in_order(
    rows: list[int], students: list[Person], columns: list[Column], asked: GradebookFilter
) -> list[int]:
    """Sorts rows, which come by name and stay so among equals. Empty cells are always last."""
    values = _sorted_values(students, columns, asked.sort)
    filled = [row for row in rows if values[row] is not None]
    filled.sort(key=values.__getitem__, reverse=asked.order == "descending")
    return filled + [row for row in rows if values[row] is None]


def _sorted_values(students: list[Person], columns: list[Column], key: str) -> Sequence[Any]:
    """Gives what each row is sorted by. For a column that is not shown, that is the name."""
    if key in ("id", "section"):
        texts = [each.student_id if key == "id" else each.section for each in students]
        return [in_natural_order(text) if text else None for text in texts]
    for column in columns:
        if column.key == key:
            return column.points
    return range(len(students))
