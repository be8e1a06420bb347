"""The ways in which a problem is open to somebody: within an assignment, or for practice."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload, selectinload

from core.course.seat import Seat
from core.db.assignments import Assignment, Item
from core.db.grading import CourseProblem
from portal.access.assignments import can_see_assignment
from portal.web.exceptions import NotFoundError
from portal.web.urls import url_for

_ITEMS = select(Item).options(joinedload(Item.assignment)).order_by(Item.id)
_ITEMS_OF_A_PROBLEM = _ITEMS.filter_by(problem_id=bindparam("problem"))


@dataclass(frozen=True)
class Offer:
    """A problem as it is open to somebody: as an assignment's item, or with none for practice."""

    problem: CourseProblem
    item: Item | None

    def url(self, route: str = "problem", /, **parameters: int | str) -> str:
        """Builds the address of one of the problem's routes, within this offer's assignment."""
        query = {"assignment": self.item.assignment_id if self.item else None}
        return url_for(route, self.problem, query=query, fragment="", **parameters)


def offers_in(assignment: Assignment) -> list[Offer]:
    """Lists an assignment's published problems, even those that were withdrawn."""
    return [Offer(item.problem, item) for item in assignment.items if item.problem.published]


def offers_to(db: Session, seat: Seat) -> list[Offer]:
    """Lists every way in which this person may submit to the course's problems."""
    course_id = seat.course.id
    query = select(CourseProblem).filter_by(course_id=course_id).order_by(CourseProblem.id)
    problems = db.scalars(query.options(selectinload(CourseProblem.published))).all()
    items = db.scalars(_ITEMS.where(Item.assignment.has(course_id=course_id))).all()
    return [offer for problem in problems for offer in _offers_of(seat, problem, items)]


def _offers_of(seat: Seat, problem: CourseProblem, items: Sequence[Item]) -> list[Offer]:
    """Lists the ways in which one problem is open to this person.

    A problem in any assignment is not open for practice, which would get round its terms.
    """
    if not (problem.published and (problem.is_open or seat.is_staff)):
        return []
    own = [item for item in items if item.problem_id == problem.id]
    offers = [Offer(problem, item) for item in own if can_see_assignment(seat, item.assignment)]
    if not own and (problem.is_for_practice or seat.is_staff):
        offers.append(Offer(problem, None))
    return offers


def find_offer(db: Session, seat: Seat, problem: CourseProblem, assignment_id: int | None) -> Offer:
    """Finds a problem's offer in an assignment, or if none is named, its latest offer."""
    items = db.scalars(_ITEMS_OF_A_PROBLEM, {"problem": problem.id}).all()
    for offer in reversed(_offers_of(seat, problem, items)):
        offered_in = offer.item.assignment_id if offer.item else None
        is_meant = assignment_id in (None, offered_in)
        if problem.course_id == seat.course.id and is_meant:
            return offer
    raise NotFoundError
