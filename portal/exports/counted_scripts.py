"""Lays out the submissions that count in an assignment, for a zip."""

import re
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment
from core.db.grading import Submission
from core.db.people import Course, Membership
from core.storage.blobs import BlobStore
from portal.access.members import students_of

_MAX_FOLDER_NAME = 120


def counted_scripts(
    db: Session, blobs: BlobStore, course: Course, assignment: Assignment
) -> dict[str, Path]:
    """Finds the stored file of each script that counts, by its path: PROBLEM/STUDENT/NAME."""
    book = Markbook(db, Participation(db, assignment))
    in_assignment = Submission.item_id.in_([item.id for item in book.items])
    scripts = dict(db.execute(select(Submission.id, Submission.scripts).where(in_assignment)).all())
    files = {}
    for student in students_of(db, course):
        folder = _folder_of(student)
        for item in book.items:
            if counted := book.mark(item, student.user_id).counted:
                for name, blob in scripts[counted.id].items():
                    files[f"{item.problem.slug}/{folder}/{name}"] = blobs.path(blob)
    return files


def _folder_of(student: Membership) -> str:
    """Names a student's folder in safe characters. The account's id keeps namesakes apart."""
    label = student.student_id or student.email or ""
    safe = re.sub(r"[^\w@.-]+", "_", f"{student.user.name}_{label}").strip(".")
    return f"{safe[:_MAX_FOLDER_NAME]}-{student.user_id}"
