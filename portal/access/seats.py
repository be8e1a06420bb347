"""Finds a person's seat in a course, and the submissions that it lets them see."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload

from core.course.credits import people_of
from core.course.seat import Seat
from core.db.grading import CourseProblem, Run, Submission
from core.db.people import Course, User
from portal.credentials.scope import role_in
from portal.web.exceptions import NotFoundError

# Built once, because every waiting page asks for it again and again.
_WITH_ITS_PARTS = (
    select(Submission)
    .filter_by(id=bindparam("id"))
    .options(
        joinedload(Submission.problem).joinedload(CourseProblem.course),
        joinedload(Submission.runs).options(joinedload(Run.version), joinedload(Run.diagnosis)),
    )
)


def seat_in(db: Session, user: User, course: Course | None) -> Seat:
    """Finds the user's seat in a course. Raises `NotFoundError` if they may not enter it."""
    if course is None:
        raise NotFoundError
    course_role = role_in(db, user, course)
    if course_role is None:
        raise NotFoundError
    return Seat(user, course, course_role)


def submission_for(db: Session, user: User, submission_id: int) -> tuple[Seat, Submission]:
    """Finds a submission that the user may see, with their seat in its course."""
    submission = db.scalars(_WITH_ITS_PARTS, {"id": submission_id}).unique().one_or_none()
    if submission is None:
        raise NotFoundError
    seat = seat_in(db, user, submission.problem.course)
    if not (seat.is_staff or submission.user_id == user.id or user.id in people_of(submission)):
        raise NotFoundError
    return seat, submission
