"""The ways in which a problem is open to somebody: within an assignment, or for practice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session, joinedload, selectinload

from core.db.assignments import Assignment, Item
from core.db.base import now
from core.db.grading import CourseProblem
from portal.courses.access import AnyProblem, Member, Seat
from portal.web.context import Db, Id, not_found

_ITEMS = select(Item).options(joinedload(Item.assignment)).order_by(Item.id)
_ITEMS_OF_A_PROBLEM = _ITEMS.filter_by(problem_id=bindparam("problem"))


@dataclass(frozen=True)
class Offer:
    problem: CourseProblem
    item: Item | None

    def url(self, ending: str = "") -> str:
        which = f"?assignment={self.item.assignment_id}" if self.item else ""
        return f"/courses/{self.problem.course_id}/problems/{self.problem.slug}{ending}{which}"


def is_shown(seat: Seat, assignment: Assignment) -> bool:
    return seat.is_staff or (assignment.opens_at is not None and assignment.opens_at <= now())


def problems_of(assignment: Assignment) -> list[Offer]:
    """Its published problems, even those that were withdrawn and can no longer be submitted to."""
    return [Offer(item.problem, item) for item in assignment.items if item.problem.published]


def offers_to(db: Session, seat: Seat) -> list[Offer]:
    course_id = seat.course.id
    query = select(CourseProblem).filter_by(course_id=course_id).order_by(CourseProblem.id)
    problems = db.scalars(query.options(selectinload(CourseProblem.published))).all()
    items = db.scalars(_ITEMS.where(Item.assignment.has(course_id=course_id))).all()
    return [offer for problem in problems for offer in _offers_of(seat, problem, items)]


def _offers_of(seat: Seat, problem: CourseProblem, items: Sequence[Item]) -> list[Offer]:
    """A problem in any assignment is not open for practice, which would get round its terms."""
    if not (problem.published and (problem.is_open or seat.is_staff)):
        return []
    own = [item for item in items if item.problem_id == problem.id]
    offers = [Offer(problem, item) for item in own if is_shown(seat, item.assignment)]
    return offers + [Offer(problem, None)] * (
        not own and (problem.is_for_practice or seat.is_staff)
    )


def find_offer(db: Session, seat: Seat, problem: CourseProblem, assignment_id: int | None) -> Offer:
    """With no assignment named, the latest that holds the problem."""
    items = db.scalars(_ITEMS_OF_A_PROBLEM, {"problem": problem.id}).all()
    for offer in reversed(_offers_of(seat, problem, items)):
        is_meant = assignment_id is None or (
            offer.item and offer.item.assignment_id == assignment_id
        )
        if problem.course_id == seat.course.id and is_meant:
            return offer
    raise not_found()


AssignmentId = Annotated[int | None, Query(ge=1, lt=2**31)]


def _offer(db: Db, seat: Member, problem: AnyProblem, assignment: AssignmentId = None) -> Offer:
    return find_offer(db, seat, problem, assignment)


Offered = Annotated[Offer, Depends(_offer)]


def _assignment(db: Db, seat: Member, assignment_id: Id) -> Assignment:
    assignment = db.get(Assignment, assignment_id)
    if not assignment or assignment.course_id != seat.course.id or not is_shown(seat, assignment):
        raise not_found()
    return assignment


ShownAssignment = Annotated[Assignment, Depends(_assignment)]


def _item(db: Db, assignment: ShownAssignment, item_id: Id) -> Item:
    item = db.get(Item, item_id)
    if item is None or item.assignment_id != assignment.id:
        raise not_found()
    return item


OwnItem = Annotated[Item, Depends(_item)]

ASSIGNMENT = "/courses/{course_id}/assignments/{assignment_id}"


def url_of(assignment: Assignment, ending: str = "") -> str:
    return f"/courses/{assignment.course_id}/assignments/{assignment.id}{ending}"
