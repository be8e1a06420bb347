"""Marks that staff set in place of what a student's submissions score."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from core.course.errors import RuleError
from core.course.rubrics import whole_total
from core.db.assignments import Item, Override


def overrides_of(db: Session, item: Item, user_ids: list[int]) -> dict[int, Override]:
    """The overrides that these people have in the item, by user id."""
    query = select(Override).where(Override.item_id == item.id, Override.user_id.in_(user_ids))
    return {each.user_id: each for each in db.scalars(query)}


def is_shared(overrides: dict[int, Override], team: list[int]) -> bool:
    """Whether everyone in a team of several has the same override, for the same reason."""
    if len(team) < 2 or any(member not in overrides for member in team):
        return False
    return len({(overrides[member].points, overrides[member].reason) for member in team}) == 1


def is_within_total(db: Session, item: Item, points: float) -> bool:
    return 0 <= points <= whole_total(db, item)


def set_override(
    db: Session, item: Item, user_ids: list[int], points: float, reason: str, is_bonus: bool
) -> None:
    """Gives each of these people the mark. Only a bonus may lie outside the problem's points."""
    if not (is_bonus or is_within_total(db, item, points)):
        raise RuleError(
            f"{item.problem.slug} is out of {whole_total(db, item):g}, so {points:g} is outside "
            "its range. Correct the mark, or tick that it is meant as a bonus or a deduction."
        )
    db.execute(delete(Override).where(Override.item_id == item.id, Override.user_id.in_(user_ids)))
    for user_id in user_ids:
        db.add(Override(item_id=item.id, user_id=user_id, points=points, reason=reason))


def remove_override(db: Session, item: Item, user_ids: list[int]) -> None:
    """Removes these people's overrides. Raises if none of them has one."""
    overrides = overrides_of(db, item, user_ids)
    if not overrides:
        raise RuleError("Give the mark. There is no override to remove.")
    for override in overrides.values():
        db.delete(override)
