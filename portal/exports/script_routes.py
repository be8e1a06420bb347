"""The submissions that count in an assignment, as a zip."""

import re
from pathlib import Path

from fastapi import APIRouter, Response
from sqlalchemy import select

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.grading import Submission
from portal.access.dependencies import AssignmentInPath, Staff
from portal.access.members import students_of
from portal.web.context import AppServices, Db
from portal.web.downloads import zip_response
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["download_counted_submissions"])
def counted_submissions(
    db: Db, services: AppServices, seat: Staff, assignment: AssignmentInPath
) -> Response:
    book = Markbook(db, Participation(db, assignment))
    in_it = Submission.item_id.in_([item.id for item in book.items])
    scripts = dict(db.execute(select(Submission.id, Submission.scripts).where(in_it)).all())
    files: dict[str, Path | bytes] = {}
    for student in students_of(db, seat.course):
        label = student.student_id or student.email or ""
        folder = re.sub(r"[^\w@.-]+", "_", f"{student.user.name}_{label}").strip(".")[:120]
        for item in book.items:
            if counted := book.mark(item, student.user_id).counted:
                place = f"{item.problem.slug}/{folder}-{student.user_id}"
                files |= {
                    f"{place}/{role}": services.blobs.path(b)
                    for role, b in scripts[counted.id].items()
                }
    return zip_response(f"assignment-{assignment.id}", files)
