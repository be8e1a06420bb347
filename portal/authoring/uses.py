"""Which assignments use a problem, for the notice in its editor."""

from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session, joinedload

from core.db.assignments import Item
from core.db.grading import CourseProblem, Submission


@dataclass(frozen=True)
class Use:
    """The problem as an item of one assignment."""

    item: Item
    submissions: int


def uses_of(db: Session, problem: CourseProblem) -> list[Use]:
    """Lists the assignments that hold the problem, oldest first."""
    count = select(func.count()).where(Submission.item_id == Item.id).scalar_subquery()
    query = select(Item, count).where(Item.problem_id == problem.id).order_by(Item.id)
    rows = db.execute(query.options(joinedload(Item.assignment)))
    return [Use(item, submissions) for item, submissions in rows]
