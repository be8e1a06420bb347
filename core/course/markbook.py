"""Marks, worked out from submissions whenever they are asked for, so they are never stale."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.attempts import Attempt, covering_extensions, graded_attempts
from core.course.hand_marks import HandMark, HandMarker, StudentWork
from core.course.mark import Mark, SetMark
from core.course.mark_parts import MarkPart, parts_of
from core.course.marking_rows import markings_by_person
from core.course.participation import Participation
from core.course.points import has_hidden, sum_of, worth_of
from core.course.rubrics import rubrics_of
from core.course.terms import Score, less_percent, score
from core.course.written_reports import handed_in_reports
from core.db.assignments import CountingRule, Item, Override
from core.db.rubrics import Rubric
from core.db.similarity import Penalty

__all__ = ["Mark", "Markbook", "total"]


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
    ) -> None:
        """Reads the attempts of the people in `user_ids`, or of everybody.

        The items with an id in `withheld` are marked on their visible datasets alone. With `only`,
        no submission counts but those with these ids. A book for students knows of no marking
        that they are not shown.
        """
        self.participation = participation
        self.assignment = participation.assignment
        self.items = [item for item in self.assignment.items if item.problem.published]
        self._worth = {
            (item.id, version.id): worth_of(item, version, with_hidden=item.id not in withheld)
            for item in self.items
            for version in item.problem.published
        }
        self._automatic = {item.id: sum_of(self.worth(item).values()) for item in self.items}
        item_ids = list(self._automatic)
        overrides = select(Override.item_id, Override.user_id, Override.points, Override.reason)
        self._overrides = {
            (item_id, user_id): SetMark(points, reason)
            for item_id, user_id, points, reason in db.execute(
                overrides.where(Override.item_id.in_(item_ids))
            )
        }
        largest = select(Penalty.item_id, Penalty.user_id, func.max(Penalty.percent))
        largest = largest.where(Penalty.item_id.in_(item_ids))
        largest = largest.group_by(Penalty.item_id, Penalty.user_id)
        self._penalties = {
            (item_id, user_id): percent for item_id, user_id, percent in db.execute(largest)
        }
        extensions = covering_extensions(db, self.assignment)
        self._attempts = graded_attempts(db, self.assignment, user_ids, withheld, only, extensions)
        self._rubrics = rubrics_of(db, self.items)
        by_hand = [
            item
            for item in self.items
            if (rubric := self.rubric(item))
            and (not is_for_students or is_shown(rubric, item.id in withheld))
        ]
        self._markers = {
            item.id: HandMarker(
                self._rubrics[item.id], participation.usual_terms, partial(self._leading, item)
            )
            for item in by_hand
        }
        if by_hand:
            self._reports = handed_in_reports(db, by_hand, user_ids)
            self._markings = markings_by_person(
                db, list(self._markers), user_ids, extensions, only_complete=is_for_students
            )

    def rubric(self, item: Item) -> Rubric | None:
        return self._rubrics.get(item.id)

    def parts(self, item: Item, mark: Mark) -> list[MarkPart]:
        """Lists the parts that add up to one of this book's marks."""
        return parts_of(mark, self._automatic[item.id])

    def worth(self, item: Item) -> dict[str, float]:
        """The points of each dataset of the item's current version, by name."""
        return self._worth[item.id, item.problem.current.id]

    def out_of(self, item: Item | None = None) -> float:
        """What the item's marks are out of or, without an item, the assignment's."""
        if item is None:
            return sum_of(map(self.out_of, self.items))
        rubric = self.rubric(item)
        return sum_of([self._automatic[item.id], rubric.out_of if rubric else 0])

    def attempts(self, item: Item, user_id: int) -> list[Attempt]:
        """The graded submissions that count for the person, earliest first."""
        return self._attempts.get((item.id, user_id), [])

    def every_attempt(self) -> Collection[Attempt]:
        """Lists each attempt once, however many people it counts for."""
        return {each.id: each for own in self._attempts.values() for each in own}.values()

    def mark(self, item: Item, user_id: int) -> Mark:
        """Works out a mark: the override or else the attempt that counts, less any penalty."""
        attempts = self.attempts(item, user_id)
        override = self._overrides.get((item.id, user_id))
        counted_score = counted = points = None
        if attempts:
            counted_score, counted = self._counted(item, attempts)
            points = counted_score.points
        by_hand = None
        if item.id in self._markers:
            by_hand = self._by_hand(item, user_id, counted)
            if by_hand.score:
                points = sum_of([points or 0, by_hand.score.points])
        if override:
            points = override.points
        penalty = self._penalties.get((item.id, user_id), 0)
        if penalty and points and points > 0:
            points = less_percent(points, penalty)
        return Mark(points, counted, counted_score, override, len(attempts), penalty, by_hand)

    def marks(self, user_id: int) -> list[Mark]:
        """The person's mark for each of `items`, in that order."""
        return [self.mark(item, user_id) for item in self.items]

    def _by_hand(self, item: Item, user_id: int, counted: Attempt | None) -> HandMark:
        reports = self._reports.get((item.id, user_id))
        report = reports[-1] if reports else None
        work = StudentWork(counted.id if counted else None, report.id if report else None)
        markings = self._markings.get((item.id, user_id), [])
        return self._markers[item.id].mark(
            work, report, markings, partial(self.attempts, item, user_id)
        )

    def _leading(self, item: Item, attempts: list[Attempt]) -> Attempt:
        return self._counted(item, attempts)[1]

    def _counted(self, item: Item, attempts: list[Attempt]) -> tuple[Score, Attempt]:
        """The attempt that counts, with its score."""
        if self.assignment.counts is CountingRule.LAST:
            return self._score(item, attempts[-1]), attempts[-1]
        # Only to save time: of attempts with the same result on the same terms, a later one cannot
        # score more, so only the earliest of each is scored. They are then tried in order of time.
        earliest = {(a.version_id, a.passed, a.extended_to): a for a in reversed(attempts)}
        counted, *later = sorted(earliest.values())
        best = self._score(item, counted)
        for attempt in later:
            result = self._score(item, attempt)
            is_better = result.points > best.points
            if result.points == best.points:
                is_better = self._merit(item, result, attempt) > self._merit(item, best, counted)
            if is_better:
                best, counted = result, attempt
        return best, counted

    def _score(self, item: Item, attempt: Attempt) -> Score:
        terms = self.participation.usual_terms
        if attempt.extended_to:
            terms = terms.extended_to(attempt.extended_to)
        worth = self._worth[item.id, attempt.version_id]
        return score(terms, attempt.uploaded_at, attempt.passed.split(), worth)

    def _merit(self, item: Item, result: Score, attempt: Attempt) -> tuple[int, int]:
        """Ranks attempts with equal points: the less late wins, and then the more right."""
        worth = self._worth[item.id, attempt.version_id]  # without any dataset that is withheld
        return -result.days_late, len(worth.keys() & attempt.passed.split())


def is_shown(rubric: Rubric, is_withheld: bool) -> bool:
    """Whether a student is shown their marks by hand, given whether hidden results are withheld.

    Those results decide which submission counts, and so which one was read.
    """
    return rubric.is_released and not (is_withheld and has_hidden(rubric.item))


def total(marks: list[Mark]) -> float | None:
    """The sum of these marks, or None if none of them has points."""
    points = [mark.points for mark in marks if mark.points is not None]
    return sum_of(points) if points else None
