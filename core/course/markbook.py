"""Marks, worked out from submissions whenever they are asked for, so they are never stale."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import date

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.attempts import count_by_day, covering_extensions, graded_attempts
from core.course.counting import Counting
from core.course.hand_marks import HandMarks, is_shown
from core.course.mark import Mark, SetMark
from core.course.mark_parts import MarkPart, parts_of
from core.course.marking_rows import markings_by_person
from core.course.participation import Participation
from core.course.points import sum_of, worth_of
from core.course.rubrics import rubrics_of
from core.course.terms import less_percent
from core.course.written_reports import handed_in_reports
from core.db.assignments import Item, Override
from core.db.rubrics import Rubric
from core.db.similarity import Penalty

__all__ = ["Mark", "Markbook", "total", "total_of_points"]


class Markbook:
    """One assignment's marks, in a number of queries that does not depend on the class."""

    def __init__(
        self,
        db: Session,
        participation: Participation,
        user_ids: list[int] | None = None,
        withheld: Collection[int] = (),
        only: Collection[int] | None = None,
        is_for_students: bool = False,
        items: Collection[Item] | None = None,
    ) -> None:
        """Reads the attempts and markings of the people in `user_ids`, or of everybody.

        The items with an id in `withheld` are marked on their visible datasets alone. With `only`,
        no submission counts but those with these ids. A book for students knows of no marking
        that they are not shown. With `items`, it holds only those of the assignment's.
        """
        self.participation = participation
        self.assignment = assignment = participation.assignment
        self.items = [
            item
            for item in assignment.items
            if (items is None or item in items) and item.problem.published
        ]
        self._worth = {
            item.id: {
                version.id: worth_of(item, version, with_hidden=item.id not in withheld)
                for version in item.problem.published
            }
            for item in self.items
        }
        self._automatic = {item.id: sum_of(self.worth(item).values()) for item in self.items}
        self._item_ids = item_ids = list(self._worth)
        self._penalties = _largest_penalties(db, item_ids)
        self._rubrics = rubrics_of(db, self.items)
        self._overrides = _overrides(db, item_ids, with_rubric=self._rubrics)
        self._whole = sum_of(map(self.out_of, self.items))

        terms = participation.usual_terms
        extensions = covering_extensions(db, assignment)
        self._attempts = graded_attempts(db, item_ids, user_ids, withheld, only)
        self._counting = {
            item_id: Counting(
                self._attempts[item_id].columns,
                worth,
                assignment.counts,
                terms,
                extensions,
                has_rubric=item_id in self._rubrics,
                digest=self._attempts[item_id].digest() if user_ids is None else None,
            )
            for item_id, worth in self._worth.items()
        }
        self._marks: dict[tuple[int, int], Mark] = {}
        self._by_hand: dict[int, HandMarks] = {}
        rubrics = [
            rubric
            for rubric in self._rubrics.values()
            if not is_for_students or is_shown(rubric, rubric.item_id in withheld)
        ]
        if rubrics:
            reports = handed_in_reports(db, [each.item for each in rubrics], user_ids)
            marked_ids = [each.item_id for each in rubrics]
            markings = markings_by_person(db, marked_ids, user_ids, only_complete=is_for_students)
            for rubric in rubrics:
                counting = self._counting[rubric.item_id]
                self._by_hand[rubric.item_id] = HandMarks(
                    rubric, counting, markings, reports, terms, extensions
                )

    def rubric(self, item: Item) -> Rubric | None:
        return self._rubrics.get(item.id)

    def worth(self, item: Item) -> dict[str, float]:
        """The points of each dataset of the item's current version, by name."""
        return self._worth[item.id][item.problem.current.id]

    def out_of(self, item: Item | None = None) -> float:
        """What the item's marks are out of or, without an item, the assignment's."""
        if item is None:
            return self._whole
        rubric = self.rubric(item)
        return sum_of([self._automatic[item.id], rubric.out_of if rubric else 0])

    def uploads_by_day(self) -> Counter[date]:
        """How many attempts were uploaded on each day of the course's calendar."""
        attempts = (each.columns() for each in self._attempts.values())
        return count_by_day(attempts, self.participation.usual_terms.zone)

    def mark(self, item: Item, user_id: int) -> Mark:
        return self._mark(item.id, user_id)

    def marks(self, user_id: int) -> list[Mark]:
        """The person's mark for each of `items`, in that order."""
        return [self._mark(item_id, user_id) for item_id in self._item_ids]

    def of_class(self, item: Item, user_ids: Iterable[int]) -> list[Mark]:
        """These people's marks for one item."""
        item_id = item.id
        return [self._mark(item_id, user_id) for user_id in user_ids]

    def parts(self, item: Item, mark: Mark) -> list[MarkPart]:
        """Lists the parts that add up to one of this book's marks."""
        return parts_of(mark, self._automatic[item.id])

    def _mark(self, item_id: int, user_id: int) -> Mark:
        own = (item_id, user_id)
        mark = self._marks.get(own)
        if mark is None:
            mark = self._marks[own] = self._work_out(own)
        return mark

    def _work_out(self, own: tuple[int, int]) -> Mark:
        """Works out a mark: what counts or its override, and what was marked, less any penalty."""
        item_id, user_id = own
        counted, score, attempts = self._counting[item_id].counted(user_id)
        points = score.points if score else None
        if override := self._overrides.get(own):
            points = override.points
        by_hand = None
        if item_id in self._by_hand:
            by_hand = self._by_hand[item_id].of(user_id, counted, score)
            if by_hand.score and (override is None or override.keeps_marks_by_hand):
                points = round((points or 0) + by_hand.score.points, 2)
        penalty = self._penalties.get(own, 0)
        if penalty and points and points > 0:
            points = less_percent(points, penalty)
        return Mark(points, counted, score, override, attempts, penalty, by_hand)


def total(marks: list[Mark]) -> float | None:
    """The sum of these marks, or None if none of them has points."""
    return total_of_points([mark.points for mark in marks])


def total_of_points(points: Iterable[float | None]) -> float | None:
    """The sum of some marks' points, or None if none of them has any."""
    given = [each for each in points if each is not None]
    return sum_of(given) if given else None


def _overrides(
    db: Session, item_ids: list[int], with_rubric: Collection[int]
) -> dict[tuple[int, int], SetMark]:
    columns = (Override.points, Override.reason, Override.keeps_marks_by_hand)
    query = select(Override.item_id, Override.user_id, *columns)
    rows = db.execute(query.where(Override.item_id.in_(item_ids)))
    return {
        (item_id, user_id): SetMark(points, reason, keeps and item_id in with_rubric)
        for item_id, user_id, points, reason, keeps in rows
    }


def _largest_penalties(db: Session, item_ids: list[int]) -> dict[tuple[int, int], float]:
    query = select(Penalty.item_id, Penalty.user_id, func.max(Penalty.percent))
    query = query.where(Penalty.item_id.in_(item_ids)).group_by(Penalty.item_id, Penalty.user_id)
    return {(item_id, user_id): percent for item_id, user_id, percent in db.execute(query)}
