"""Gathers what staff see of one student: marks, extensions, pauses, overrides and submissions."""

from datetime import datetime
from typing import Any

from sqlalchemy.orm import Session

from core.course.admission import allowance_of
from core.course.markbook import Markbook
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.base import now
from core.db.people import Membership
from core.storage.blobs import BlobStore
from portal.access.assignments import assignments_of
from portal.history.counted import counted_in
from portal.history.queries import list_submissions, submission_filters
from portal.marks.shown import shown_extension, shown_override, team_of
from portal.marks.unsettled import outdated_versions

SUBMISSIONS_SHOWN = 200


def student_page(db: Session, blobs: BlobStore, seat: Seat, student: Membership) -> dict[str, Any]:
    """Gathers the variables of `marks/student.html`. Dicts are by assignment's or item's id."""
    user_id = student.user_id
    assignments = assignments_of(db, seat.course)
    books = [Markbook(db, Participation(db, each), [user_id]) for each in assignments]
    items = [item for book in books for item in book.items]
    teams = {book.assignment.id: team_of(db, book.participation, student) for book in books}
    own = submission_filters(seat.course, user_id)
    return {
        "seat": seat,
        "student": student,
        "books": books,
        "teams": teams,
        "outdated": {item.id: outdated_versions(item, blobs) for item in items},
        "extensions": {each.id: shown_extension(db, each, student) for each in assignments},
        "overrides": {
            item.id: shown_override(db, item, teams[item.assignment_id]) for item in items
        },
        "paused_until": {book.assignment.id: _paused_until(db, book, user_id) for book in books},
        "history": list_submissions(db, *own, size=SUBMISSIONS_SHOWN),
        "counted": counted_in(books, [user_id]),
        "visibility": ResultVisibility(db, seat),
    }


def _paused_until(db: Session, book: Markbook, user_id: int) -> datetime | None:
    """Finds when the student's pause ends. It covers the whole assignment, so any item tells."""
    if not book.items:
        return None
    return allowance_of(db, book.participation, book.items[0], user_id, now()).paused_until
