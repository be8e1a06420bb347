"""Marks, worked out from submissions whenever they are asked for, so they are never stale."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.attempts import Attempt, graded_attempts
from core.course.participation import Participation
from core.course.points import sum_of, worth_of
from core.course.terms import Score, less_percent, score
from core.db.assignments import CountingRule, Item, Override
from core.db.similarity import Penalty


class Mark(NamedTuple):
    """What one student earns for one item, and how it came about."""

    points: float | None
    """None with nothing graded and no override."""
    counted: Attempt | None
    """The attempt that counts: the best or the last, as the assignment says."""
    score: Score | None
    """That of the attempt that counts."""
    override: Override | None
    attempts: int
    penalty: float
    """The per cent that staff took off, after any override. Of several, the largest counts."""


class Markbook:
    """One assignment's marks, in a number of queries that does not depend on the class."""

    def __init__(
        self,
        db: Session,
        participation: Participation,
        user_ids: list[int] | None = None,
        withheld: Collection[int] = (),
        only: Collection[int] | None = None,
    ) -> None:
        """Reads the attempts of the people in `user_ids`, or of everybody.

        The items with an id in `withheld` are marked on their visible datasets alone. With `only`,
        no submission counts but those with these ids.
        """
        self.participation = participation
        self.assignment = participation.assignment
        self.items = [item for item in self.assignment.items if item.problem.published]
        self._worth = {
            (item.id, version.id): worth_of(item, version, with_hidden=item.id not in withheld)
            for item in self.items
            for version in item.problem.published
        }
        self._out_of = {item.id: sum_of(self.worth(item).values()) for item in self.items}
        item_ids = list(self._out_of)
        overrides = db.scalars(select(Override).where(Override.item_id.in_(item_ids)))
        self._overrides = {(each.item_id, each.user_id): each for each in overrides}
        largest = select(Penalty.item_id, Penalty.user_id, func.max(Penalty.percent))
        largest = largest.where(Penalty.item_id.in_(item_ids))
        largest = largest.group_by(Penalty.item_id, Penalty.user_id)
        self._penalties = {
            (item_id, user_id): percent for item_id, user_id, percent in db.execute(largest)
        }
        self._attempts = graded_attempts(db, self.assignment, user_ids, withheld, only)

    def worth(self, item: Item) -> dict[str, float]:
        """The points of each dataset of the item's current version, by name."""
        return self._worth[item.id, item.problem.current.id]

    def out_of(self, item: Item | None = None) -> float:
        """What the item's marks are out of or, without an item, the assignment's."""
        return self._out_of[item.id] if item else sum_of(self._out_of.values())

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
        if override:
            points = override.points
        penalty = self._penalties.get((item.id, user_id), 0)
        if penalty and points and points > 0:
            points = less_percent(points, penalty)
        return Mark(points, counted, counted_score, override, len(attempts), penalty)

    def marks(self, user_id: int) -> list[Mark]:
        """The person's mark for each of `items`, in that order."""
        return [self.mark(item, user_id) for item in self.items]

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


def total(marks: list[Mark]) -> float | None:
    """The sum of these marks, or None if none of them has points."""
    points = [mark.points for mark in marks if mark.points is not None]
    return sum_of(points) if points else None
