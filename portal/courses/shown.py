"""What a course's page lists, and the values with which its settings form is stamped."""

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from core.course.seat import Seat
from core.db.assignments import Assignment
from core.db.grading import CourseProblem
from core.db.people import Course
from portal.access.assignments import assignments_of, can_see_assignment
from portal.access.offers import Offer, offers_to
from portal.web.stamps import ShownValues


def visible_assignments(db: Session, seat: Seat) -> list[Assignment]:
    """Lists the assignments that this person may see, oldest first."""
    return [each for each in assignments_of(db, seat.course) if can_see_assignment(seat, each)]


def practice_offers(db: Session, seat: Seat) -> list[Offer]:
    """Lists the problems that are open to this person outside any assignment."""
    return [offer for offer in offers_to(db, seat) if offer.item is None]


def drafts_in(db: Session, course: Course) -> list[CourseProblem]:
    """Lists the problems that have never been published."""
    query = select(CourseProblem).filter_by(course_id=course.id)
    query = query.where(~CourseProblem.published.any())
    return list(db.scalars(query.options(selectinload(CourseProblem.published))))


def shown_settings(course: Course) -> ShownValues:
    """Gives what the form of a course's settings shows."""
    return {"title": course.title, "time_zone": course.time_zone}
