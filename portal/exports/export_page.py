"""Gathers what staff are shown of an export before they download it."""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.marking_progress import progress_of
from core.course.mending import TIME_TO_MEND
from core.course.withholding import Withholding
from core.db.base import now
from core.db.people import Course, CourseRole
from core.storage.blobs import BlobStore
from portal.exports.exporting import FORMATS, marks_table, opened_assignments
from portal.exports.forms import ExportChoice
from portal.exports.lms_formats import MOODLE_KEYS, Moodle
from portal.exports.tables import Column, Table
from portal.marks.unsettled import unsettled_submissions
from portal.search.class_list import Person, class_list
from portal.web.exceptions import FormError
from portal.web.urls import url_for


def export_page(
    db: Session, blobs: BlobStore, course: Course, choice: ExportChoice
) -> dict[str, Any]:
    """Gathers the variables of `exports/export.html`. A wrong choice gives an empty table."""
    opened = opened_assignments(db, course)
    everybody = [each for each in class_list(db, course) if each.role is CourseRole.STUDENT]
    students = [each for each in everybody if not each.is_dropped]
    error = None
    try:
        table = marks_table(db, course, choice.format, choice, opened, students)
    except FormError as refusal:
        table = Table(columns=[], header=[])
        error = str(refusal)
    books = [column.book for column in table.columns]
    items = [item for book in books for item in book.items]
    included = [book.assignment.id for book in books]
    key = Moodle(students, choice.key).key
    is_for_lms = FORMATS[choice.format].is_for_lms
    as_shown = {"assignment": included, "key": key, "without": choice.without}
    return {
        "error": error,
        "choice": choice,
        "formats": [(name, each.label) for name, each in FORMATS.items()],
        "is_for_lms": is_for_lms,
        "moodle_keys": MOODLE_KEYS,
        "key": key,
        "opened": opened,
        "ticked": choice.assignment if choice.names_assignments else included,
        "table": table,
        "dropped": [each for each in everybody if each.is_dropped],
        "withheld": _withheld_titles(db, course, books, students) if is_for_lms else [],
        "mendable_until": _mendable_until(table.columns),
        "unsettled": unsettled_submissions(db, blobs, items),
        "progress": [
            progress_of(book, item, (each.user_id for each in students))
            for book in books
            for item in book.items
            if book.rubric(item)
        ],
        "download": url_for("download_marks", course, name=choice.format, query=as_shown),
    }


def _withheld_titles(
    db: Session, course: Course, books: list[Markbook], students: list[Person]
) -> list[str]:
    """Lists the titles of the assignments whose hidden results some student is not shown yet."""
    withholding = Withholding(db, course.id)
    user_ids = [each.user_id for each in students]

    def is_withheld(book: Markbook) -> bool:
        return any(withholding.withholds_from_any(item.problem_id, user_ids) for item in book.items)

    return [book.assignment.title for book in books if is_withheld(book)]


def _mendable_until(columns: list[Column]) -> dict[str, datetime]:
    """Finds, by title, the columns that have ended but whose rejected uploads can be mended."""
    moment = now()
    until = {}
    for column in columns:
        ends_at = column.book.participation.usual_terms.ends_at
        if ends_at and ends_at < moment < ends_at + TIME_TO_MEND:
            until[column.title] = ends_at + TIME_TO_MEND
    return until
