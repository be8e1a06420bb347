"""Marks that staff set in place of what a student's submissions score."""

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from core.course.errors import RuleError
from core.course.mark import SetMark
from core.course.points import total_of
from core.course.rubrics import rubric_of, whole_total
from core.db.assignments import Item, Override


def overrides_of(db: Session, item: Item, user_ids: list[int]) -> dict[int, Override]:
    """The overrides that these people have in the item, by user id."""
    query = select(Override).where(Override.item_id == item.id, Override.user_id.in_(user_ids))
    return {each.user_id: each for each in db.scalars(query)}


def is_shared(overrides: dict[int, Override], team: list[int]) -> bool:
    """Whether everyone in a team of several has the same override, for the same reason."""
    if len(team) < 2 or any(member not in overrides for member in team):
        return False
    own = (overrides[member] for member in team)
    return len({(each.points, each.reason, each.keeps_marks_by_hand) for each in own}) == 1


def count_whole_overrides(db: Session, item: Item) -> int:
    """Counts the overrides of a whole mark, which no change of the rubric moves."""
    whole = select(func.count(Override.id)).filter_by(item_id=item.id, keeps_marks_by_hand=False)
    return db.scalar(whole) or 0


def override_out_of(db: Session, item: Item, keeps_marks_by_hand: bool) -> float:
    return total_of(item) if keeps_marks_by_hand else whole_total(db, item)


def set_override(
    db: Session, item: Item, user_ids: list[int], wanted: SetMark, is_bonus: bool
) -> None:
    """Gives each of these people the mark. Only a bonus may lie outside the problem's points.

    Without a rubric it is of the automatic points, so one that is written later adds to it.
    """
    if rubric_of(db, item) is None:
        wanted = wanted._replace(keeps_marks_by_hand=True)
    out_of = override_out_of(db, item, wanted.keeps_marks_by_hand)
    if not (is_bonus or 0 <= wanted.points <= out_of):
        caveat = "" if out_of == whole_total(db, item) else " before marks by hand"
        raise RuleError(
            f"{item.problem.slug} is out of {out_of:g}{caveat}, so "
            f"{wanted.points:g} is outside its range. Correct the mark, or tick that it is meant "
            "as a bonus or a deduction."
        )
    db.execute(delete(Override).where(Override.item_id == item.id, Override.user_id.in_(user_ids)))
    for user_id in user_ids:
        db.add(Override(item_id=item.id, user_id=user_id, **wanted._asdict()))


def remove_override(db: Session, item: Item, user_ids: list[int]) -> None:
    """Removes these people's overrides. Raises if none of them has one."""
    overrides = overrides_of(db, item, user_ids)
    if not overrides:
        raise RuleError("Give the mark. There is no override to remove.")
    for override in overrides.values():
        db.delete(override)
