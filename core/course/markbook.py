"""Marks, worked out from submissions whenever they are asked for, so they are never stale."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from core.course.admission import FREE, shown_verdict
from core.course.participation import Participation
from core.course.terms import Score, less, score
from core.db.assignments import Counts, Item, Override
from core.db.grading import ProblemVersion, Run, Submission
from core.db.similarity import Penalty
from core.report import Verdict


class Attempt(NamedTuple):
    uploaded_at: datetime
    id: int
    version_id: int
    passed: str


class Mark(NamedTuple):
    points: float | None
    """None with nothing graded and no override."""
    counted: Attempt | None
    score: Score | None
    override: Override | None
    attempts: int
    penalty: float
    """The per cent that a person took off, after any override."""


class Markbook:
    """One assignment's marks, in a number of queries that does not depend on the class."""

    def __init__(
        self,
        db: Session,
        participation: Participation,
        user_ids: list[int] | None = None,
        withheld: Collection[int] = (),
        regrade_id: int | None = None,
    ) -> None:
        """The items with an id in `withheld` are marked on their visible datasets alone.

        With `regrade_id`, the marks are as they would be if that regrade were confirmed.
        """
        self.participation, self.assignment = participation, participation.assignment
        self.items = [item for item in self.assignment.items if item.problem.published]
        self._worth = {
            (item.id, version.id): worth_of(item, version, item.id not in withheld)
            for item in self.items
            for version in item.problem.published
        }
        self._out_of = {item.id: sum(self.worth(item).values()) for item in self.items}
        item_ids = list(self._out_of)
        overrides = db.scalars(select(Override).where(Override.item_id.in_(item_ids)))
        self._overrides = {(each.item_id, each.user_id): each for each in overrides}
        penalties = db.scalars(select(Penalty).where(Penalty.item_id.in_(item_ids)))
        self._penalties = {(each.item_id, each.user_id): each.percent for each in penalties}

        is_graded = shown_verdict(withheld).not_in(FREE)
        conditions: list[ColumnElement[bool]] = [Submission.item_id.in_(item_ids)]
        conditions += [] if user_ids is None else [participation.work_of(user_ids)]
        runs: ColumnElement[bool] = Run.is_current & is_graded
        if regrade_id:
            regraded = (Run.regrade_id == regrade_id) & (Run.verdict != Verdict.SYSTEM_ERROR)
            replaced = select(Run.submission_id).where(regraded).correlate(None)
            runs = or_(regraded & is_graded, runs & Submission.id.not_in(replaced))
        owner = (Submission.item_id, Submission.team_id, Submission.user_id)
        columns = (Submission.created_at, Submission.id, Run.version_id, Run.passed)
        query = select(*owner, *columns).join(Run).where(runs, *conditions)
        self._attempts: dict[tuple[int | None, ...], list[Attempt]] = defaultdict(list)
        for row in db.connection().execute(query).all():
            item_id, team_id, user_id = row[:3]
            attempt = Attempt._make(row[3:])
            self._attempts[item_id, team_id, None if team_id else user_id].append(attempt)

    def worth(self, item: Item) -> dict[str, float]:
        return self._worth[item.id, item.problem.current.id]

    def out_of(self, item: Item | None = None) -> float:
        return self._out_of[item.id] if item else sum(self._out_of.values())

    def score(self, item: Item, user_id: int, attempt: Attempt) -> Score:
        worth = self._worth[item.id, attempt.version_id]
        return score(
            self.participation.terms(user_id), attempt.uploaded_at, attempt.passed.split(), worth
        )

    def attempts(self, item: Item, user_id: int) -> list[Attempt]:
        team_id = self.participation.team_of.get(user_id, 0)
        shared = self._attempts.get((item.id, team_id, None), [])
        alone = (
            self._attempts.get((item.id, None, each), [])
            for each in self.participation.partners(user_id)
        )
        return sorted(chain(shared, *alone))

    def every_attempt(self) -> Iterator[Attempt]:
        return chain.from_iterable(self._attempts.values())

    def mark(self, item: Item, user_id: int) -> Mark:
        attempts, override = self.attempts(item, user_id), self._overrides.get((item.id, user_id))
        candidates = attempts[-1:]
        if self.assignment.counts is Counts.BEST:
            # Of equal results the earliest is never later than the rest, so only it can be best.
            candidates = sorted({each[2:]: each for each in reversed(attempts)}.values())
        scored = [(self.score(item, user_id, attempt), attempt) for attempt in candidates]
        best, counted = max(scored, key=lambda each: each[0].points, default=(None, None))
        points = override.points if override else best.points if best else None
        penalty = self._penalties.get((item.id, user_id), 0)
        if penalty and points and points > 0:
            points = less(points, penalty)
        return Mark(points, counted, best, override, len(attempts), penalty)

    def marks(self, user_id: int) -> list[Mark]:
        return [self.mark(item, user_id) for item in self.items]


def total(marks: list[Mark]) -> float | None:
    points = [mark.points for mark in marks if mark.points is not None]
    return round(sum(points), 2) if points else None


def worth_of(item: Item, version: ProblemVersion, with_hidden: bool = True) -> dict[str, float]:
    return {
        name: item.points.get(name, dataset["points"])
        for name, dataset in version.outline.items()
        if with_hidden or dataset["visible"]
    }
