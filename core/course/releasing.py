"""Shows students their marks by hand, and takes them back. The caller holds the course's lock."""

from collections.abc import Iterable

from sqlalchemy.orm import Session

from core.course.errors import RuleError
from core.course.points import has_hidden
from core.course.rubrics import required_rubric
from core.course.withholding import Withholding
from core.db.assignments import Item
from core.db.base import now


def release(db: Session, item: Item) -> None:
    """Lets students see every complete marking, and any that is completed later."""
    rubric = required_rubric(db, item)
    if rubric.is_released:
        raise RuleError("These marks have been released already.")
    if not item.problem.published:
        raise RuleError(f"`{item.problem.slug}` is not published, so it has no marks to release.")
    rubric.released_at = now()


def take_back(db: Session, item: Item) -> None:
    """Keeps the markings from students again. None of them changes."""
    rubric = required_rubric(db, item)
    if not rubric.is_released:
        raise RuleError("These marks are not released, so there is nothing to take back.")
    rubric.released_at = None


def kept_from(db: Session, item: Item, user_ids: Iterable[int]) -> set[int]:
    """Those of these students to whom a release shows nothing yet, as `is_shown` says."""
    if not has_hidden(item):
        return set()
    withholding = Withholding(db, item.assignment.course_id)
    return {each for each in user_ids if withholding.withholds(item.problem_id, each)}
