"""Lists a course's assignments, and says who may see one."""

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from core.course.seat import Seat
from core.db.assignments import Assignment, Item
from core.db.base import now
from core.db.grading import CourseProblem
from core.db.people import Course


def assignments_of(db: Session, course: Course) -> list[Assignment]:
    """Lists a course's assignments, oldest first, with their problems loaded."""
    problems = selectinload(Assignment.items).selectinload(Item.problem)
    query = select(Assignment).filter_by(course_id=course.id).order_by(Assignment.id)
    return list(db.scalars(query.options(problems.selectinload(CourseProblem.published))))


def can_see_assignment(seat: Seat, assignment: Assignment) -> bool:
    """Whether the person is on the staff, or the assignment has opened."""
    return seat.is_staff or (assignment.opens_at is not None and assignment.opens_at <= now())
