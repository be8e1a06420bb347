"""Marks as files for spreadsheets, Canvas and Moodle, and counted submissions as a zip."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from fastapi import APIRouter, Response
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from sqlalchemy import select

from core.course.markbook import Markbook, total
from core.course.participation import Participation
from core.db.base import now
from core.db.grading import Submission
from core.db.people import Membership
from portal.assignments.offers import ASSIGNMENT, ShownAssignment
from portal.courses.access import Staff
from portal.courses.students import students_of
from portal.marks.gradebook import assignments_of
from portal.problems.routes import zip_response
from portal.web.context import Db, ServicesOf, not_found

router = APIRouter()

Cell = str | float | None
Rows = Iterator[list[Cell]]

_ABOUT_A_MARK = ("", ", days late", ", penalty %")
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Canvas takes a column with such a name for one of its own totals, and skips it.
_CANVAS_TOTALS = re.compile(r"(?i)\b(current|final|override) (score|points|grade|status)")


def plain_rows(students: list[Membership], books: list[Markbook]) -> Rows:
    header: list[Cell] = ["Name", "ID", "Email", "Section"]
    for book in books:
        title = book.assignment.title
        for item in book.items:
            header += [f"{title}: {item.problem.slug}{end}" for end in _ABOUT_A_MARK]
        header.append(title)
    yield [*header, "Total"]
    for student in students:
        row: list[Cell] = [
            student.user.name,
            student.student_id,
            student.user.email,
            student.section,
        ]
        everything = []
        for book in books:
            everything += (marks := book.marks(student.user_id))
            for mark in marks:
                days_late = mark.score.days_late if mark.score else None
                row += [mark.points, days_late, mark.penalty or None]
            row.append(total(marks))
        yield [*row, total(everything)]


def canvas_rows(students: list[Membership], books: list[Markbook]) -> Rows:
    titles = [_CANVAS_TOTALS.sub(r"\1-\2", book.assignment.title) for book in books]
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles]
    yield ["    Points Possible", None, None, None, None, *(book.out_of() for book in books)]
    for each in students:
        own_id = each.student_id if each.student_id not in (each.canvas_id, each.login_id) else None
        who = [each.user.name, each.canvas_id, own_id, each.login_id or each.user.email]
        yield [*who, each.section, *(total(book.marks(each.user_id)) for book in books)]


def moodle_rows(students: list[Membership], books: list[Markbook]) -> Rows:
    yield ["Email address", "ID number", *(book.assignment.title for book in books)]
    for each in students:
        yield [each.user.email, each.student_id, *(total(b.marks(each.user_id)) for b in books)]


def as_csv(rows: Rows) -> bytes:
    def text(cell: Cell) -> str:
        if isinstance(cell, str):  # a spreadsheet would run it as a formula
            return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
        return "" if cell is None else f"{cell:.10g}"

    csv.writer(buffer := io.StringIO()).writerows(map(text, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Rows) -> bytes:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Marks")
    for row in rows:
        cells = [WriteOnlyCell(sheet, value) for value in row]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # never a formula
        sheet.append(cells)
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


FORMATS: dict[
    str, tuple[Callable[[list[Membership], list[Markbook]], Rows], Callable[[Rows], bytes], str]
] = {
    "marks.csv": (plain_rows, as_csv, "text/csv"),
    "marks.xlsx": (plain_rows, as_xlsx, _XLSX),
    "canvas.csv": (canvas_rows, as_csv, "text/csv"),
    "moodle.csv": (moodle_rows, as_csv, "text/csv"),
}


@router.get("/courses/{course_id}/export/{name}")
def export(db: Db, seat: Staff, name: str) -> Response:
    if name not in FORMATS:
        raise not_found()
    rows_of, write, media_type = FORMATS[name]
    participations = [Participation(db, each) for each in assignments_of(db, seat.course)]
    books = [
        Markbook(db, participation)
        for participation in participations
        if participation.usual_terms.has_opened(now())
    ]
    content = write(rows_of(students_of(db, seat.course), books))
    return Response(
        content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type
    )


@router.get(ASSIGNMENT + "/submissions.zip")
def counted_submissions(
    db: Db, services: ServicesOf, seat: Staff, assignment: ShownAssignment
) -> Response:
    book = Markbook(db, Participation(db, assignment))
    in_it = Submission.item_id.in_([item.id for item in book.items])
    scripts = dict(db.execute(select(Submission.id, Submission.scripts).where(in_it)).all())
    files: dict[str, Path | bytes] = {}
    for student in students_of(db, seat.course):
        label = student.student_id or student.user.email or ""
        folder = re.sub(r"[^\w@.-]+", "_", f"{student.user.name}_{label}").strip(".")[:120]
        for item in book.items:
            if counted := book.mark(item, student.user_id).counted:
                place = f"{item.problem.slug}/{folder}-{student.user_id}"
                files |= {
                    f"{place}/{role}": services.blobs.path(b)
                    for role, b in scripts[counted.id].items()
                }
    return zip_response(f"assignment-{assignment.id}", files)
