"""The page on which staff choose an export of marks and see what it holds, and the download."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.mending import TIME_TO_MEND
from core.course.participation import Participation
from core.course.withholding import Withholding
from core.db.assignments import Assignment
from core.db.base import now
from core.db.people import Course, CourseRole, Membership
from portal.access.assignments import assignments_of
from portal.access.dependencies import Staff
from portal.access.members import find_student, members_query, students_of
from portal.exports.files import as_csv, as_xlsx
from portal.exports.lms_formats import MOODLE_KEYS, Canvas, Moodle, MoodleKey
from portal.exports.lms_table import lms_table
from portal.exports.tables import Row, Table, plain_table
from portal.marks.unsettled import unsettled_submissions
from portal.web.context import AppServices, Db
from portal.web.exceptions import FormError, NotFoundError
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()

CANVAS, MOODLE = "canvas.csv", "moodle.csv"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Format:
    label: str
    write: Callable[[Iterable[Row]], bytes] = as_csv
    media_type: str = "text/csv"


FORMATS = {
    "marks.csv": Format("CSV"),
    "marks.xlsx": Format("xlsx", as_xlsx, _XLSX),
    CANVAS: Format("For Canvas"),
    MOODLE: Format("For Moodle"),
}


class Choice(BaseModel):
    """What the address asks for."""

    format: str = "marks.csv"
    assignment: list[int] = []
    ticked: bool = False
    """The page's form was sent, so no assignment means none and not the usual ones."""
    key: MoodleKey | None = None
    without: str = Field("", max_length=2000)
    """The emails or ids of students whom the other system does not have."""

    @property
    def names_assignments(self) -> bool:
        return self.ticked or bool(self.assignment)


Chosen = Annotated[Choice, Query()]


@router.get(PATHS["export_marks"])
def export_page(
    request: Request, db: Db, services: AppServices, seat: Staff, choice: Chosen
) -> Response:
    course, name, error = seat.course, choice.format, None
    opened, students = _opened(db, course), students_of(db, course)
    try:
        table = _table(db, course, name, choice, opened, students)
    except FormError as refusal:
        table, error = Table([], [], []), str(refusal)
    books = [column.book for column in table.columns]
    included = [book.assignment.id for book in books]
    key = Moodle(students, choice.key).key
    asked = {"assignment": included, "key": key, "without": choice.without}
    dropped = members_query(course).where(
        Membership.role == CourseRole.STUDENT, Membership.is_dropped
    )
    return render(
        request,
        "exports/export.html",
        seat=seat,
        error=error,
        choice=choice,
        formats=[(each, FORMATS[each].label) for each in FORMATS],
        is_for_lms=name in (CANVAS, MOODLE),
        moodle_keys=MOODLE_KEYS,
        key=key,
        opened=opened,
        ticked=choice.assignment if choice.names_assignments else included,
        table=table,
        dropped=db.scalars(dropped).all(),
        withheld=_withheld(db, course, books, students),
        time_to_mend=TIME_TO_MEND,
        unsettled=unsettled_submissions(
            db, services.blobs, [item for each in books for item in each.items]
        ),
        download=f"/courses/{course.id}/export/{name}?{urlencode(asked, doseq=True)}",
    )


@router.get(PATHS["download_marks"])
def export(db: Db, seat: Staff, name: str, choice: Chosen) -> Response:
    course = seat.course
    table = _table(db, course, name, choice, _opened(db, course), students_of(db, course))
    content = FORMATS[name].write([*table.header, *table.rows])
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, 200, headers, FORMATS[name].media_type)


def _opened(db: Session, course: Course) -> list[Assignment]:
    moment = now()
    return [
        each for each in assignments_of(db, course) if each.opens_at and each.opens_at <= moment
    ]


def _table(
    db: Session,
    course: Course,
    name: str,
    choice: Choice,
    opened: list[Assignment],
    students: list[Membership],
) -> Table:
    if name not in FORMATS:
        raise NotFoundError
    if set(choice.assignment) - {each.id for each in opened}:
        raise FormError("One of those assignments is deleted, or has not opened. Choose again.")
    is_chosen = choice.names_assignments
    books = [
        Markbook(db, Participation(db, each))
        for each in opened
        if each.id in choice.assignment or not is_chosen
    ]
    # In this order, one that opens later never takes the title of a column that was exported.
    by_opening = sorted(opened, key=lambda each: each.opens_at or each.created_at)
    if name not in (CANVAS, MOODLE):
        return plain_table(students, books, by_opening)
    lms = Canvas() if name == CANVAS else Moodle(students, choice.key)
    unwanted = _students_named(db, course, choice.without)
    return lms_table(db, lms, students, books, by_opening, is_chosen, unwanted)


def _students_named(db: Session, course: Course, typed: str) -> set[int]:
    user_ids = set()
    for word in re.findall(r"[^\s,;]+", typed):
        try:
            user_ids.add(find_student(db, course, word, with_dropped=True).user_id)
        except FormError as error:
            raise FormError(f"“{word}” cannot be left out. {error}") from error
    return user_ids


def _withheld(
    db: Session, course: Course, books: list[Markbook], students: list[Membership]
) -> list[str]:
    """The titles of the assignments whose hidden results some student is not shown yet."""
    rule = Withholding(db, course.id)
    return [
        book.assignment.title
        for book in books
        if any(
            rule.withholds(item.problem_id, student.user_id)
            for item in book.items
            for student in students
        )
    ]
