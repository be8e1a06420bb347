"""Who may see what. Every route about a course goes through here."""

from typing import Annotated

from fastapi import Depends
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload

from core.course.credits import people_of
from core.course.seat import Seat as Seat
from core.db.grading import CourseProblem, Run, Submission
from core.db.people import Course, User
from portal.accounts.scope import role_in
from portal.web.context import Db, Id, SignedIn, not_found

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
    if course is None:
        raise not_found()
    role = role_in(db, user, course)
    if role is None:
        raise not_found()
    return Seat(user, course, role)


def _member(db: Db, user: SignedIn, course_id: Id) -> Seat:
    return seat_in(db, user, db.get(Course, course_id))


Member = Annotated[Seat, Depends(_member)]


async def _staff(seat: Member) -> Seat:
    if not seat.is_staff:
        raise not_found()
    return seat


Staff = Annotated[Seat, Depends(_staff)]


async def _instructor(seat: Member) -> Seat:
    if not seat.is_instructor:
        raise not_found()
    return seat


Instructor = Annotated[Seat, Depends(_instructor)]


def _problem(db: Db, seat: Member, slug: str) -> CourseProblem:
    query = select(CourseProblem).filter_by(course_id=seat.course.id, slug=slug)
    problem = db.scalar(query) if slug.isprintable() else None
    if problem is None:
        raise not_found()
    return problem


AnyProblem = Annotated[CourseProblem, Depends(_problem)]


def submission_for(db: Db, user: SignedIn, submission_id: Id) -> tuple[Seat, Submission]:
    submission = db.scalars(_WITH_ITS_PARTS, {"id": submission_id}).unique().one_or_none()
    if submission is None:
        raise not_found()
    seat = seat_in(db, user, submission.problem.course)
    if not (seat.is_staff or submission.user_id == user.id or user.id in people_of(submission)):
        raise not_found()
    return seat, submission


VisibleSubmission = Annotated[tuple[Seat, Submission], Depends(submission_for)]
