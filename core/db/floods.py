"""Tells who floods the queue, and whether others are there for whom their runs must give way.

It goes only by times of upload and visible verdicts, so that no delay tells of hidden datasets.
Each query here reads one owner's runs, or stops at its first row, however long the queue is.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Select, bindparam, func, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.grading import Run
from core.db.runtimes import Installed
from core.db.work import UNFINISHED, Lane, PausedLane, WorkState
from core.results.report import Verdict

MARK_LANES = (Lane.SAMPLE, Lane.LARGE)
MOST_TRIES = 3
"""Two endless loops and then the fix are no flood."""
LATELY = timedelta(minutes=10)
PATIENCE = timedelta(minutes=5)
QUIET = timedelta(seconds=30)
"""How long after another's upload a flood waits, which leaves time for a hint and a new spare."""

OwnerQuery = Select[Any, str | None]
"""A query for one column of some rows, and then their owner."""
IS_NOT_PASSED_OVER = func.coalesce(Run.owner, "").not_in(bindparam("passed_over", expanding=True))
"""What a query for `without_floods` must have among its conditions."""

_IS_FOR_MARKS = Run.lane.in_(MARK_LANES)
_IS_UNFINISHED = Run.state.in_(UNFINISHED)
_HAS_LOOPED = Run.visible_verdict.is_not_distinct_from(Verdict.TIME_LIMIT)
_WAS_PUT_BACK = (Run.state == WorkState.QUEUED) & (Run.claim_number > 0)
_TRIES = select(Run.created_at, Run.version_id, _HAS_LOOPED, _WAS_PUT_BACK).where(
    Run.owner == bindparam("owner"),
    _IS_FOR_MARKS,
    _HAS_LOOPED | (Run.visible_verdict.is_(None) & _IS_UNFINISHED),
)
_OTHERS = select(Run.created_at, Run.owner).where(_IS_FOR_MARKS, IS_NOT_PASSED_OVER).limit(1)
_AT_WORK = _OTHERS.where(_IS_UNFINISHED, Run.lane.not_in(select(PausedLane.lane)))
_NEWEST = _OTHERS.order_by(Run.id.desc())


class _Try(NamedTuple):
    """A run that awaits its visible verdict, or for which that is a time limit."""

    sent_at: datetime
    version_id: int
    has_looped: bool
    was_put_back: bool
    """It was begun, and has moved to the large lane or has given way."""


def must_give_way(db: Session, owner: str | None) -> bool:
    """Whether an owner floods while somebody who does not has work.

    A flood that has proved slow also waits until the others have been `QUIET`.
    """
    tries = _tries_of(db, owner)
    if not _is_flood(tries):
        return False
    if next(without_floods(db, _AT_WORK), None):
        return True
    newest = next(without_floods(db, _NEWEST), None)
    is_quiet = newest is None or not now() - QUIET < newest.created_at <= now()
    return not is_quiet and any(each.has_looped or each.was_put_back for each in tries)


def next_run_id(db: Session, in_turn: OwnerQuery) -> int | None:
    """Finds the first run that need not give way, by a query such as `without_floods` takes."""
    run = db.execute(in_turn, {"passed_over": []}).first()
    if run and must_give_way(db, run.owner):
        run = next(without_floods(db, in_turn), None)
    return run.id if run else None


def owners_with_work(db: Session, installed: Installed) -> Iterator[Any]:
    """Yields a row for each owner who does not flood, and has work that `installed` can run."""
    return without_floods(db, _AT_WORK.where(Run.version.has(installed.can_run_version)))


def without_floods(db: Session, runs: OwnerQuery) -> Iterator[Any]:
    """Yields each owner's first row of a query for runs, but for the owners who flood.

    The query is asked once for each owner.
    """
    passed_over: list[str] = []
    while row := db.execute(runs, {"passed_over": passed_over}).first():
        passed_over.append(row.owner or "")
        if not _is_flood(_tries_of(db, row.owner)):
            yield row


def _is_flood(tries: Sequence[_Try]) -> bool:
    """Whether the runs that wait for one problem, with the recent loops, are too many.

    So that all are graded in the end, a flood stops being one once its oldest run has waited for
    `PATIENCE`, and as long again for each loop beyond `MOST_TRIES`.
    """
    waiting = [each for each in tries if not each.has_looped]
    if not waiting:
        return False
    since = min(each.sent_at for each in waiting)
    loops = sum(each.has_looped and each.sent_at > since - LATELY for each in tries)
    for_one_problem = max(Counter(each.version_id for each in waiting).values())
    patience = PATIENCE * (1 + max(0, loops - MOST_TRIES))
    return loops + for_one_problem > MOST_TRIES and now() < since + patience


def _tries_of(db: Session, owner: str | None) -> list[_Try]:
    return [_Try(*row) for row in db.execute(_TRIES, {"owner": owner})]
