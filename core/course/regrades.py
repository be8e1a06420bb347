"""A regrade: new runs beside the current ones, which change no mark until it is applied."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.orm import Session

from core.course.changes import MarkChange, MarkWatch, lock_marks
from core.course.errors import RuleError
from core.db.assignments import Assignment, Item, Regrade
from core.db.base import now
from core.db.grading import Diagnosis, Run, Submission
from core.db.work import UNFINISHED, Lane, WorkState
from core.results.report import Verdict


@dataclass(frozen=True)
class RegradeProgress:
    """How far a regrade has got, counted in runs."""

    total: int
    done: int
    """Those that have finished, the failed among them."""
    failed: int
    is_stale: bool
    """The problem has had a new version since some of its runs were queued."""
    stamp: str
    """It changes if the regrade takes in other submissions or another version."""

    @property
    def can_be_applied(self) -> bool:
        return self.done == self.total and not self.is_stale


def pending_regrades(db: Session, assignment: Assignment) -> dict[int, Regrade]:
    """The assignment's regrades that are neither applied nor discarded, by item id."""
    query = select(Regrade).where(Regrade.item.has(assignment_id=assignment.id))
    return {each.item_id: each for each in db.scalars(query.filter_by(settled_at=None))}


def locked_regrade(db: Session, item: Item) -> Regrade | None:
    """The item's pending regrade, which nobody else can change until the transaction ends."""
    lock_marks(db, item.assignment.course_id)
    return pending_regrades(db, item.assignment).get(item.id)


def add_to_regrade(db: Session, item: Item, which: ColumnElement[bool]) -> list[Run]:
    """Adds a run for each of these submissions that the item's regrade lacks, and returns them."""
    regrade = locked_regrade(db, item) or Regrade(item_id=item.id)
    db.add(regrade)
    db.flush()
    version_id = item.problem.current.id
    _queue_again(db, regrade, version_id)
    has_one = select(Run.submission_id).filter_by(regrade_id=regrade.id).correlate(None)
    wanted = select(Submission.id).filter_by(item_id=item.id).order_by(Submission.id)
    runs = [
        Run(
            submission_id=submission_id,
            version_id=version_id,
            regrade_id=regrade.id,
            is_current=False,
            lane=Lane.REGRADE,
        )
        for submission_id in db.scalars(wanted.where(which, Submission.id.not_in(has_one)))
    ]
    if not (runs or db.scalar(has_one.limit(1))):
        raise RuleError("There is nothing to regrade. Choose at least one submission.")
    db.add_all(runs)
    return runs


def _queue_again(db: Session, regrade: Regrade, version_id: int) -> None:
    """Restarts its runs that failed or are of another version. A worker that holds one loses it."""
    stale = (Run.version_id != version_id) | (Run.state == WorkState.FAILED)
    ids = select(Run.id).filter_by(regrade_id=regrade.id).where(stale).correlate(None)
    db.execute(delete(Diagnosis).where(Diagnosis.run_id.in_(ids)))
    waiting = {"state": WorkState.QUEUED, "due_at": now(), "faults": 0}
    db.execute(
        update(Run).where(Run.id.in_(ids)).values(version_id=version_id, verdict=None, **waiting)
    )


def progress_of(db: Session, regrade: Regrade) -> RegradeProgress:
    states = select(Run.state, func.count()).filter_by(regrade_id=regrade.id).group_by(Run.state)
    counts = dict(db.execute(states).all())
    total = sum(counts.values())
    failed = counts.get(WorkState.FAILED, 0)
    version = regrade.item.problem.current
    is_old = exists().where(Run.regrade_id == regrade.id, Run.version_id != version.id)
    return RegradeProgress(
        total=total,
        done=counts.get(WorkState.DONE, 0) + failed,
        failed=failed,
        is_stale=bool(db.scalar(select(is_old))),
        stamp=f"{regrade.id}.{total}.{version.number}",
    )


def apply_regrade(db: Session, regrade: Regrade) -> None:
    """Makes the regrade's runs the ones that count. After a system error the old result stays."""
    graded = (Run.regrade_id == regrade.id) & (Run.verdict != Verdict.SYSTEM_ERROR)
    replaced = select(Run.submission_id).where(graded).correlate(None)
    db.execute(update(Run).where(Run.submission_id.in_(replaced)).values(is_current=False))
    db.execute(update(Run).where(graded).values(is_current=True))
    regrade.is_applied = True
    regrade.settled_at = now()


def discard_regrade(db: Session, regrade: Regrade) -> None:
    """Ends a regrade without changing any mark, and cancels its unfinished runs."""
    unfinished = Run.state.in_(UNFINISHED)
    own = update(Run).where(Run.regrade_id == regrade.id, unfinished)
    db.execute(own.values(state=WorkState.FAILED, finished_at=now()))
    regrade.settled_at = now()


def changes_if_applied(db: Session, regrade: Regrade) -> list[MarkChange]:
    """Finds which marks the regrade would move, by applying it and then rolling back."""
    watch = MarkWatch(db, [regrade.item.assignment])
    apply_regrade(db, regrade)
    changes = watch.changes()
    db.rollback()
    return changes
