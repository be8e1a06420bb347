"""Finds which of the listed submissions count, as far as the person who looks may know."""

from collections.abc import Iterable, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.grading import Submission
from core.db.people import CourseRole, Membership


def counted_among(
    db: Session, seat: Seat, visibility: ResultVisibility, submissions: Sequence[Submission]
) -> set[int]:
    """Gives ids of submissions that count: for staff anybody's, and for a student their own."""
    items = {each.item for each in submissions if each.item}
    if not seat.is_staff:
        marks = [mark for item in items if (mark := visibility.mark(item))]
        return {
            each.counted_id for each in marks if each.counted_id and each.override_reason is None
        }
    people = {credit.user_id for each in submissions for credit in each.credits}
    enrolled = select(Membership.user_id).filter_by(
        course_id=seat.course.id, role=CourseRole.STUDENT
    )
    students = list(db.scalars(enrolled.where(Membership.user_id.in_(people))))
    assignments = {item.assignment for item in items}
    books = [
        Markbook(db, visibility.participation(each), students, items=items) for each in assignments
    ]
    return counted_in(books, students)


def counted_in(books: Iterable[Markbook], user_ids: Sequence[int]) -> set[int]:
    """Gives the ids of the submissions that these people's marks come from."""
    marks = (mark for book in books for user_id in user_ids for mark in book.marks(user_id))
    return {mark.counted.id for mark in marks if mark.counted and not mark.override}
