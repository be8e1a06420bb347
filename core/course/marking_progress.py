"""How far the marking of a class has got, which staff must know before they release or export."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.course.enrolled import enrolled_student_ids
from core.course.hand_marks import MarkingState
from core.course.mark import Mark
from core.course.markbook import Markbook
from core.db.assignments import Item
from core.db.rubrics import Rubric


@dataclass(frozen=True)
class MarkingProgress:
    """The marking of one item. Each list holds the ids of students' accounts.

    A student whose whole mark is overridden is in none of them, since no marking would change it.
    """

    item: Item
    rubric: Rubric
    marked: int
    """How many students have a complete marking, the outdated among them."""
    unmarked: list[int]
    partial: list[int]
    outdated: list[int]

    @property
    def to_mark(self) -> int:
        """How many students have work to mark, with those who have been marked."""
        return self.marked + len(self.unmarked) + len(self.partial)

    @property
    def is_done(self) -> bool:
        return not (self.unmarked or self.partial or self.outdated)


def progress_of(book: Markbook, item: Item, students: Iterable[int]) -> MarkingProgress:
    """Sorts these students by how far their marking has got. The item must have a rubric."""
    rubric = book.rubric(item)
    assert rubric is not None
    user_ids = list(students)
    return progress_from(item, rubric, zip(user_ids, book.of_class(item, user_ids), strict=True))


def progress_from(item: Item, rubric: Rubric, marks: Iterable[tuple[int, Mark]]) -> MarkingProgress:
    """Does the same for marks that have been worked out, each with the id of its student."""
    by_state: dict[MarkingState, list[int]] = defaultdict(list)
    marked = 0
    for user_id, mark in marks:
        assert mark.by_hand is not None
        if mark.by_hand.score:
            marked += 1
        if not mark.is_set_whole:
            by_state[mark.by_hand.state].append(user_id)
    return MarkingProgress(
        item=item,
        rubric=rubric,
        marked=marked,
        unmarked=by_state[MarkingState.UNMARKED],
        partial=by_state[MarkingState.PARTIAL],
        outdated=by_state[MarkingState.OUTDATED],
    )


def marking_progress(db: Session, book: Markbook) -> dict[int, MarkingProgress]:
    """By the id of each item with a rubric, the progress for the students who are enrolled.

    The book must be one of everybody's marks.
    """
    items = [item for item in book.items if book.rubric(item)]
    if not items:
        return {}
    enrolled = enrolled_student_ids(book.assignment.course_id)
    students = db.scalars(enrolled).all()
    return {item.id: progress_of(book, item, students) for item in items}
