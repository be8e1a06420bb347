"""The table for Canvas or Moodle. Both erase a grade for an empty cell, so it has none.

A student who lacks one of its marks is left out whole, and so keeps the grades that are there.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.reported_marks import NoMark, ReportedMarks
from core.db.assignments import Assignment
from core.db.base import now
from core.db.people import Membership
from portal.exports.lms_formats import LmsFormat
from portal.exports.tables import Column, LeftOut, Row, Table, distinct_titles


@dataclass(frozen=True)
class _Marks:
    column: Column
    by_user: dict[int, float | NoMark]

    @property
    def gaps(self) -> int:
        return sum(isinstance(mark, NoMark) for mark in self.by_user.values())


def lms_table(
    db: Session,
    lms: LmsFormat,
    students: Sequence[Membership],
    books: Sequence[Markbook],
    opened: Sequence[Assignment],
    is_chosen: bool,
    unwanted: Collection[int],
) -> Table:
    """`is_chosen` says that staff picked the assignments, and `unwanted` whom they left out."""
    titles = distinct_titles({each: lms.title(each.title) for each in opened}, lms.reserved)
    moment = now()
    has_closed_one = any(_has_ended(book, moment) for book in books if book.items)
    kept, skipped = [], {}
    for book in books:
        reported = ReportedMarks(db, book, moment)
        marks = _Marks(
            Column(titles[book.assignment.id], book),
            {each.user_id: reported.of(each.user_id) for each in students},
        )
        if reason := _why_no_column(marks, has_closed_one and not is_chosen, moment):
            skipped[marks.column.title] = reason
        else:
            kept.append(marks)

    rows: list[Row] = []
    left_out = []
    for student in students if kept else ():
        own = [marks.by_user[student.user_id] for marks in kept]
        cells = [None if isinstance(mark, NoMark) else mark for mark in own]
        reasons = _why_no_row(lms, student, kept)
        if student.user_id in unwanted:
            reasons = ["You chose to leave them out"]
        if reasons:
            left_out.append(LeftOut(student, reasons, cells))
        else:
            rows.append([*lms.who(student), *cells])
    columns = [marks.column for marks in kept]
    return Table(columns, lms.header(columns), rows, left_out, skipped)


def _why_no_column(marks: _Marks, prefers_closed: bool, moment: datetime) -> str | None:
    if not marks.column.book.items:
        return "It has no published problem"
    if marks.gaps and marks.gaps == len(marks.by_user):
        return "Nobody has a mark in it yet"
    if marks.gaps and prefers_closed and not _has_ended(marks.column.book, moment):
        return "It is still open, so it would cost some students their whole row. Export it apart"
    return None


def _why_no_row(lms: LmsFormat, student: Membership, kept: Sequence[_Marks]) -> list[str]:
    reasons = []
    if unknown := lms.why_unknown(student):
        reasons.append(unknown)
    for marks in kept:
        mark, column = marks.by_user[student.user_id], marks.column
        if isinstance(mark, NoMark):
            reasons.append(f"{column.title}: {mark}")
        elif refused := lms.why_refused(mark, column.book.out_of()):
            reasons.append(f"{column.title}: {refused}")
    return reasons


def _has_ended(book: Markbook, moment: datetime) -> bool:
    return book.participation.usual_terms.has_ended(moment)
