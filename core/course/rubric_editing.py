"""The rules for changing a rubric. The caller holds the course's lock.

A marking names the rubric items that were ticked, and not their points, so every change here holds
for all markings.
"""

from typing import TypeVar

from sqlalchemy import distinct, func, select, update
from sqlalchemy.orm import Session

from core.course.errors import RuleError
from core.course.rubrics import MAX_POINTS, rubric_of, rubric_to_fill
from core.db.assignments import Item
from core.db.rubrics import Marking, RubricItem, RubricPart, Tick

MAX_PARTS = 30
MAX_RUBRIC_ITEMS = 300
"""In a whole rubric."""

Placed = TypeVar("Placed", RubricPart, RubricItem)


def find_part(db: Session, item: Item, part_id: int) -> RubricPart:
    """Finds a part of the item's rubric. Raises if it has been removed."""
    rubric = rubric_of(db, item)
    for part in rubric.parts if rubric else ():
        if part.id == part_id:
            return part
    raise RuleError("That part of the rubric has been removed, so nothing was saved.")


def add_part(db: Session, item: Item, part: RubricPart, stay_complete: bool) -> int:
    """Puts a new part at the end of the item's rubric, which is begun if it has none.

    Nobody has marked that part, so complete markings are opened again, unless they are released or
    are to stay complete. Returns how many were.
    """
    rubric = rubric_to_fill(db, item)
    if len(rubric.parts) >= MAX_PARTS:
        raise RuleError(f"A rubric has at most {MAX_PARTS} parts.")
    part.position = _next_position(rubric.parts)
    rubric.parts.append(part)
    db.flush()
    return 0 if stay_complete or rubric.is_released else _reopen_markings(db, item)


def require_own_titles(db: Session, item: Item) -> None:
    """Raises if two parts have one title, since marks and exports name a part by it."""
    rubric = rubric_of(db, item)
    seen = set()
    for part in rubric.parts if rubric else ():
        if part.title.casefold() in seen:
            raise RuleError(f"Two parts are called “{part.title}”. Give each a title of its own.")
        seen.add(part.title.casefold())


def remove_part(db: Session, part: RubricPart) -> None:
    """Removes a part with its rubric items. With the last one, the rubric and its release go."""
    rubric = part.rubric
    rubric.parts.remove(part)
    if not rubric.parts:
        rubric.released_at = None
        _reopen_markings(db, rubric.item)  # or they would be complete under the next rubric too
    db.flush()


def add_rubric_item(db: Session, part: RubricPart, text: str, points: float) -> RubricItem:
    """Puts a rubric item at the end of a part, unless it has the same one. No mark moves."""
    for each in part.items:
        if (each.text.casefold(), each.points) == (text.casefold(), points):
            return each
    if sum(len(each.items) for each in part.rubric.parts) >= MAX_RUBRIC_ITEMS:
        raise RuleError(f"A rubric has at most {MAX_RUBRIC_ITEMS} rubric items.")
    if not -MAX_POINTS <= points <= MAX_POINTS:
        raise RuleError(f"Give the points as a number from {-MAX_POINTS} to {MAX_POINTS}.")
    rubric_item = RubricItem(position=_next_position(part.items), text=text, points=points)
    part.items.append(rubric_item)
    db.flush()
    return rubric_item


def move_among(siblings: list[Placed], moved: Placed, steps: int) -> bool:
    """Moves a part or a rubric item down its list, or with steps below 0 up, if there is room."""
    place = siblings.index(moved) + steps
    if not steps or place not in range(len(siblings)):
        return False
    order = [each for each in siblings if each is not moved]
    order.insert(place, moved)
    for position, each in enumerate(order):
        each.position = position
    return True


def tick_counts(db: Session, item: Item) -> dict[int, int]:
    """By the id of each rubric item that is ticked anywhere, in how many markings it is."""
    query = select(Tick.rubric_item_id, func.count()).join(Marking)
    query = query.where(Marking.item_id == item.id).group_by(Tick.rubric_item_id)
    return dict(db.execute(query).all())


def part_counts(db: Session, item: Item) -> dict[int, int]:
    """By the id of each part with a tick, in how many markings it has one."""
    query = select(RubricItem.part_id, func.count(distinct(Tick.marking_id)))
    query = query.select_from(Tick).join(RubricItem).join(Marking).where(Marking.item_id == item.id)
    return dict(db.execute(query.group_by(RubricItem.part_id)).all())


def _reopen_markings(db: Session, item: Item) -> int:
    """Makes the item's complete markings unfinished, with their ticks, and returns how many."""
    complete = update(Marking).filter_by(item_id=item.id, is_complete=True)
    return len(db.scalars(complete.values(is_complete=False).returning(Marking.id)).all())


def _next_position(siblings: list[Placed]) -> int:
    return max((each.position for each in siblings), default=-1) + 1
