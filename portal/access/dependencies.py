"""What a route about a course can ask for: a seat, and the rows that its path names.

Each answers 404 for what the person may not see.
"""

from typing import Annotated

from fastapi import Depends, Query
from sqlalchemy import select

from core.course.seat import Seat
from core.db.assignments import Assignment, Item
from core.db.grading import CourseProblem, Submission
from core.db.people import Course, CourseRole, Membership
from portal.access.assignments import can_see_assignment
from portal.access.offers import Offer, find_offer
from portal.access.seats import seat_in, submission_for
from portal.web.context import Db, Id, SignedIn
from portal.web.exceptions import NotFoundError


def _member(db: Db, user: SignedIn, course_id: Id) -> Seat:
    return seat_in(db, user, db.get(Course, course_id))


Member = Annotated[Seat, Depends(_member)]


async def _staff(seat: Member) -> Seat:
    if not seat.is_staff:
        raise NotFoundError
    return seat


Staff = Annotated[Seat, Depends(_staff)]


async def _instructor(seat: Member) -> Seat:
    if not seat.is_instructor:
        raise NotFoundError
    return seat


Instructor = Annotated[Seat, Depends(_instructor)]


def _problem(db: Db, seat: Member, slug: str) -> CourseProblem:
    query = select(CourseProblem).filter_by(course_id=seat.course.id, slug=slug)
    problem = db.scalar(query) if slug.isprintable() else None
    if problem is None:
        raise NotFoundError
    return problem


ProblemInPath = Annotated[CourseProblem, Depends(_problem)]


def _submission(db: Db, user: SignedIn, submission_id: Id) -> tuple[Seat, Submission]:
    return submission_for(db, user, submission_id)


SubmissionInPath = Annotated[tuple[Seat, Submission], Depends(_submission)]

AssignmentId = Annotated[int | None, Query(ge=1, lt=2**31)]


def _offer(db: Db, seat: Member, problem: ProblemInPath, assignment: AssignmentId = None) -> Offer:
    return find_offer(db, seat, problem, assignment)


OfferInPath = Annotated[Offer, Depends(_offer)]


def _assignment(db: Db, seat: Member, assignment_id: Id) -> Assignment:
    assignment = db.get(Assignment, assignment_id)
    if (
        not assignment
        or assignment.course_id != seat.course.id
        or not can_see_assignment(seat, assignment)
    ):
        raise NotFoundError
    return assignment


AssignmentInPath = Annotated[Assignment, Depends(_assignment)]


def _item(db: Db, assignment: AssignmentInPath, item_id: Id) -> Item:
    item = db.get(Item, item_id)
    if item is None or item.assignment_id != assignment.id:
        raise NotFoundError
    return item


ItemInPath = Annotated[Item, Depends(_item)]


def _student(db: Db, seat: Staff, user_id: Id) -> Membership:
    query = select(Membership).filter_by(course_id=seat.course.id, user_id=user_id)
    student = db.scalar(query.filter_by(role=CourseRole.STUDENT))
    if student is None:
        raise NotFoundError
    return student


StudentInPath = Annotated[Membership, Depends(_student)]
