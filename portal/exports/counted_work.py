"""Lays out the submissions and reports that count in an assignment, for a zip."""

import re
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.course.written_reports import handed_in_reports
from core.db.assignments import Assignment
from core.db.grading import Submission
from core.db.people import Course
from core.db.written_reports import ReportFormat, WrittenReport
from core.storage.blobs import BlobStore
from portal.search.class_list import Person, enrolled_students

_MAX_FOLDER_NAME = 120
_REPORT_NAMES = {ReportFormat.PDF: "report.pdf", ReportFormat.MARKDOWN: "report.md"}


def counted_work(
    db: Session, blobs: BlobStore, course: Course, assignment: Assignment
) -> dict[str, Path]:
    """Finds the stored file of each script and report that counts, by PROBLEM/STUDENT/NAME."""
    book = Markbook(db, Participation(db, assignment))
    item_ids = [item.id for item in book.items]
    submitted = select(Submission.id, Submission.scripts).where(Submission.item_id.in_(item_ids))
    scripts = dict(db.execute(submitted).all())
    handed_in = handed_in_reports(db, book.items)
    written = select(WrittenReport.id, WrittenReport.format, WrittenReport.blob)
    reports = {
        row.id: {_REPORT_NAMES[row.format]: row.blob}
        for row in db.execute(written.where(WrittenReport.item_id.in_(item_ids)))
    }
    files = {}
    for student in enrolled_students(db, course):
        folder = _folder_of(student)
        for item in book.items:
            own: dict[str, str] = {}
            if versions := handed_in.get((item.id, student.user_id)):
                own |= reports[versions[-1].id]
            if counted := book.mark(item, student.user_id).counted:
                own |= scripts[counted.id]
            for name, blob in own.items():
                files[f"{item.problem.slug}/{folder}/{name}"] = blobs.path(blob)
    return files


def _folder_of(student: Person) -> str:
    """Names a student's folder in safe characters. The account's id keeps namesakes apart."""
    label = student.student_id or student.email or ""
    safe = re.sub(r"[^\w@.-]+", "_", f"{student.name}_{label}").strip(".")
    return f"{safe[:_MAX_FOLDER_NAME]}-{student.user_id}"
