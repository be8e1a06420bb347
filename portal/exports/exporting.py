"""Makes the table of marks that staff chose, and its file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment
from core.db.base import now
from core.db.people import Course, Membership
from portal.access.assignments import assignments_of
from portal.access.members import find_student
from portal.exports.files import as_csv, as_xlsx
from portal.exports.forms import ExportChoice
from portal.exports.lms_formats import Canvas, Moodle
from portal.exports.lms_table import lms_table
from portal.exports.tables import Row, Table, plain_table
from portal.search.class_list import Person, enrolled_students
from portal.web.exceptions import FormError, NotFoundError

CANVAS = "canvas.csv"
MOODLE = "moodle.csv"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Format:
    """A format that marks can be exported in."""

    label: str
    write: Callable[[Iterable[Row]], bytes] = as_csv
    media_type: str = "text/csv"
    is_for_lms: bool = False


FORMATS = {
    "marks.csv": Format("CSV"),
    "marks.xlsx": Format("xlsx", as_xlsx, _XLSX),
    CANVAS: Format("For Canvas", is_for_lms=True),
    MOODLE: Format("For Moodle", is_for_lms=True),
}
"""By the name of the file."""


def marks_file(db: Session, course: Course, name: str, choice: ExportChoice) -> bytes:
    """Writes the chosen marks, in the format that `name` stands for."""
    opened = opened_assignments(db, course)
    students = sorted(enrolled_students(db, course), key=attrgetter("name", "user_id"))
    table = marks_table(db, course, name, choice, opened, students)
    return FORMATS[name].write([*table.header, *table.rows()])


def opened_assignments(db: Session, course: Course) -> list[Assignment]:
    """Lists the assignments that have opened, which alone can be exported."""
    moment = now()
    return [
        each for each in assignments_of(db, course) if each.opens_at and each.opens_at <= moment
    ]


def marks_table(
    db: Session,
    course: Course,
    name: str,
    choice: ExportChoice,
    opened: list[Assignment],
    students: list[Person],
) -> Table:
    """Makes the table for the format that `name` stands for. Raises if the choice is wrong."""
    if name not in FORMATS:
        raise NotFoundError
    if set(choice.assignment) - {each.id for each in opened}:
        raise FormError("One of those assignments is deleted, or has not opened. Choose again.")
    chosen = opened
    if choice.names_assignments:
        chosen = [each for each in opened if each.id in choice.assignment]
    books = [Markbook(db, Participation(db, each)) for each in chosen]
    # In this order, one that opens later never takes the title of a column that was exported.
    by_opening = sorted(opened, key=lambda each: each.opens_at or each.created_at)
    if not FORMATS[name].is_for_lms:
        return plain_table(students, books, by_opening)
    lms = Canvas(_canvas_ids(db, course)) if name == CANVAS else Moodle(students, choice.key)
    unwanted = _students_named(db, course, choice.without)
    return lms_table(db, lms, students, books, by_opening, choice.names_assignments, unwanted)


def _canvas_ids(db: Session, course: Course) -> dict[int, str | None]:
    query = select(Membership.user_id, Membership.canvas_id).filter_by(course_id=course.id)
    return dict(db.execute(query.where(Membership.canvas_id.is_not(None))).all())


def _students_named(db: Session, course: Course, typed: str) -> set[int]:
    """Finds the accounts' ids for a list of students' emails or ids."""
    user_ids = set()
    for word in re.findall(r"[^\s,;]+", typed):
        try:
            user_ids.add(find_student(db, course, word, with_dropped=True).user_id)
        except FormError as error:
            raise FormError(f"“{word}” cannot be left out. {error}") from error
    return user_ids
