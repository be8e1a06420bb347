"""Finds, copies and deletes rubrics."""

from collections.abc import Iterable

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, joinedload

from core.course.errors import RuleError
from core.course.points import sum_of, total_of
from core.db.assignments import Item
from core.db.rubrics import Marking, Rubric, RubricItem, RubricPart

MAX_POINTS = 10_000
"""The most that a rubric part is out of, and that a rubric item or an adjustment gives or takes."""


def rubrics_of(db: Session, items: Iterable[Item]) -> dict[int, Rubric]:
    """By item id, the rubric of each item that has one, with its parts and rubric items."""
    query = select(Rubric).where(Rubric.item_id.in_([item.id for item in items]))
    query = query.options(joinedload(Rubric.parts).joinedload(RubricPart.items))
    return {each.item_id: each for each in db.scalars(query).unique() if each.parts}


def rubric_of(db: Session, item: Item) -> Rubric | None:
    return rubrics_of(db, [item]).get(item.id)


def required_rubric(db: Session, item: Item) -> Rubric:
    """The item's rubric. Raises if it has none, as when it was removed while a page was open."""
    rubric = rubric_of(db, item)
    if rubric is None:
        raise RuleError(f"`{item.problem.slug}` has no rubric. An instructor can write one.")
    return rubric


def rubric_to_fill(db: Session, item: Item) -> Rubric:
    """The item's row for a rubric, which is made if it has none. It may have no parts yet."""
    rubric = db.scalar(select(Rubric).filter_by(item_id=item.id)) or Rubric(item_id=item.id)
    db.add(rubric)
    return rubric


def whole_total(db: Session, item: Item) -> float:
    """What the item's marks are out of: its automatic points, and those of its rubric."""
    rubric = rubric_of(db, item)
    return sum_of([total_of(item), rubric.out_of if rubric else 0])


def copy_rubric(db: Session, from_item: Item, to_item: Item) -> None:
    """Gives an item that has no rubric the parts and rubric items of another's, not released."""
    source = rubric_of(db, from_item)
    if source is None:
        return
    rubric = rubric_to_fill(db, to_item)
    if rubric.parts:
        raise RuleError(f"`{to_item.problem.slug}` has a rubric already, so nothing was copied.")
    rubric.parts = [_copy_of(part) for part in source.parts]


def _copy_of(part: RubricPart) -> RubricPart:
    return RubricPart(
        position=part.position,
        title=part.title,
        out_of=part.out_of,
        starts_full=part.starts_full,
        is_for_report=part.is_for_report,
        items=[
            RubricItem(position=each.position, text=each.text, points=each.points)
            for each in part.items
        ],
    )


def delete_rubric(db: Session, item: Item) -> None:
    """Deletes an item's rubric with every marking in it."""
    db.execute(delete(Marking).filter_by(item_id=item.id))
    if rubric := db.scalar(select(Rubric).filter_by(item_id=item.id)):
        db.delete(rubric)
        db.flush()
