"""Which assignments use a problem, and what publishing its draft would do to them."""

from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session, joinedload

from core.db.assignments import Item
from core.db.grading import CourseProblem, Submission
from core.text.display import listed
from problems.manifest import Manifest
from problems.stored import outline_of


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


def effects_on_datasets(problem: CourseProblem, draft: Manifest) -> list[str]:
    """Says which datasets would come, go or be disclosed, against the published version."""
    if not problem.published:
        return []
    old = problem.current.outline
    new = outline_of(draft)
    kept = [name for name in new if name in old]
    effects = {
        "Hidden until now, and shown to students from then on": [
            name for name in kept if new[name]["visible"] and not old[name]["visible"]
        ],
        "New or renamed": [name for name in new if name not in old],
        "Removed or renamed": [name for name in old if name not in new],
        "With other points, which only new assignments take": [
            name for name in kept if new[name]["points"] != old[name]["points"]
        ],
    }
    return [
        f"{effect}: {listed([f'`{name}`' for name in names])}."
        for effect, names in effects.items()
        if names
    ]
