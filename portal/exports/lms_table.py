"""The table for Canvas or Moodle. Both erase a grade for an empty cell, so it has none.

A student who lacks one of its marks is left out whole, and so keeps the grades that are there.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.reported_marks import NoMark, ReportedMarks
from core.db.assignments import Assignment
from core.db.base import now
from portal.exports.lms_formats import LmsFormat
from portal.exports.tables import Column, LeftOut, Row, Table, distinct_titles
from portal.search.class_list import Person


@dataclass(frozen=True)
class _ColumnMarks:
    """A column, with each student's mark in it or the reason why they have none."""

    column: Column
    by_user: dict[int, float | NoMark]

    @cached_property
    def gaps(self) -> int:
        """How many students have no mark."""
        return len([mark for mark in self.by_user.values() if isinstance(mark, NoMark)])

    @property
    def is_mostly_unmarked(self) -> bool:
        """Whether most students have work in it that has not been marked by hand."""
        unmarked = [mark for mark in self.by_user.values() if mark is NoMark.UNMARKED]
        return 2 * len(unmarked) > len(self.by_user)

    def cell(self, student: Person) -> float | None:
        mark = self.by_user[student.user_id]
        return None if isinstance(mark, NoMark) else mark


def lms_table(
    db: Session,
    lms: LmsFormat,
    students: Sequence[Person],
    books: Sequence[Markbook],
    opened: Sequence[Assignment],
    is_chosen: bool,
    unwanted: Collection[int],
) -> Table:
    """Makes the table of each student's total in each of `books`.

    `opened` are all the assignments whose titles must be kept apart. `is_chosen` says that staff
    picked the assignments, and `unwanted` holds the accounts that they asked to leave out.
    """
    titles = distinct_titles({each: lms.title(each.title) for each in opened}, lms.reserved)
    moment = now()
    has_closed_one = any(_has_ended(book, moment) for book in books if book.items)
    prefers_closed = has_closed_one and not is_chosen
    kept = []
    skipped = {}
    for book in books:
        reported = ReportedMarks(db, book, moment)
        marks = _ColumnMarks(
            Column(titles[book.assignment.id], book),
            {each.user_id: reported.of(each.user_id) for each in students},
        )
        if reason := _why_no_column(marks, is_chosen, prefers_closed, moment):
            skipped[marks.column.title] = reason
        else:
            kept.append(marks)
    if not kept:
        return Table(columns=[], header=lms.header([]), skipped=skipped)

    included, left_out = _sort_out(lms, students, kept, unwanted)
    columns = [marks.column for marks in kept]

    def rows() -> list[Row]:
        return [[*lms.student_cells(each), *_cells(each, kept)] for each in included]

    return Table(columns, lms.header(columns), len(included), rows, left_out, skipped)


def _sort_out(
    lms: LmsFormat,
    students: Sequence[Person],
    kept: Sequence[_ColumnMarks],
    unwanted: Collection[int],
) -> tuple[list[Person], list[LeftOut]]:
    """Lists the students who can have a whole row, and the others."""
    included = []
    left_out = []
    for student in students:
        if student.user_id in unwanted:
            reasons = ["You chose to leave them out"]
        else:
            reasons = _why_no_row(lms, student, kept)
        if reasons:
            left_out.append(LeftOut(student, reasons, _cells(student, kept)))
        else:
            included.append(student)
    return included, left_out


def _cells(student: Person, kept: Sequence[_ColumnMarks]) -> list[float | None]:
    return [marks.cell(student) for marks in kept]


def _why_no_column(
    marks: _ColumnMarks, is_chosen: bool, prefers_closed: bool, moment: datetime
) -> str | None:
    if not marks.column.book.items:
        return "It has no published problem"
    if marks.gaps and marks.gaps == len(marks.by_user):
        if NoMark.UNMARKED in marks.by_user.values():
            return "Nobody's work in it has been marked by hand yet"
        return "Nobody has a mark in it yet"
    if marks.is_mostly_unmarked and not is_chosen:
        return "Most of its work has not been marked by hand yet. Tick it to export those who are"
    if marks.gaps and prefers_closed and not _has_ended(marks.column.book, moment):
        return "It is still open, so students with no mark in it would be left out. Export it alone"
    return None


def _why_no_row(lms: LmsFormat, student: Person, kept: Sequence[_ColumnMarks]) -> list[str]:
    reasons = []
    if unknown := lms.why_unknown(student):
        reasons.append(unknown)
    for marks in kept:
        column = marks.column
        mark = marks.by_user[student.user_id]
        if isinstance(mark, NoMark):
            reasons.append(f"{column.title}: {mark}")
        elif refused := lms.why_refused(mark, column.book.out_of()):
            reasons.append(f"{column.title}: {refused}")
    return reasons


def _has_ended(book: Markbook, moment: datetime) -> bool:
    return book.participation.usual_terms.has_ended(moment)
