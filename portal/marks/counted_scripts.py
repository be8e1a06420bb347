"""The submissions that count in an assignment, as a zip."""

import re
from pathlib import Path

from fastapi import APIRouter, Response
from sqlalchemy import select

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.grading import Submission
from portal.assignments.offers import ASSIGNMENT, ShownAssignment
from portal.courses.access import Staff
from portal.courses.students import students_of
from portal.problems.routes import zip_response
from portal.web.context import Db, ServicesOf

router = APIRouter()


@router.get(ASSIGNMENT + "/submissions.zip")
def counted_submissions(
    db: Db, services: ServicesOf, seat: Staff, assignment: ShownAssignment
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
