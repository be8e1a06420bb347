"""The steps of a regrade. An item has at most one pending, and it moves no mark until confirmed.

- Queueing makes it pending. Queueing again adds submissions, and restarts the runs that failed or
  are of an older version.
- Confirming ends it, and makes its runs count. All must have finished on the current version.
- Discarding ends it, and leaves every result as it was.
"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, true
from sqlalchemy.orm import Session

from core.course import regrades
from core.course.changes import MarkChange
from core.course.regrades import RegradeProgress
from core.course.seat import Seat
from core.db.assignments import Item, Regrade
from core.db.grading import Run, Submission
from core.db.work import WorkState
from core.services import Services
from core.storage.blobs import BlobStore
from core.text.display import counted
from portal.audit.log import Topic, record
from portal.marks.forms import SettleRegradeForm, StartRegradeForm
from portal.marks.unsettled import outdated_versions
from portal.preview.marks import MarkPreview
from portal.web.exceptions import NotFoundError, RefusedError
from portal.web.urls import url_for

# A longer number may not fit the database's integers.
_MAX_ID_DIGITS = 9


@dataclass(frozen=True)
class PendingRegrade:
    """A regrade that is neither confirmed nor discarded."""

    progress: RegradeProgress
    changes: list[MarkChange]
    """The marks that confirming would move. Empty until it can be confirmed."""


def start_regrade(
    db: Session, services: Services, seat: Seat, item: Item, form: StartRegradeForm
) -> str:
    """Queues the submissions that the form asks for, commits, and returns what to tell staff."""
    if not item.problem.published:
        raise NotFoundError
    return queue_regrade(db, services, seat, item, _chosen(form, item, services.blobs))


def queue_regrade(
    db: Session, services: Services, seat: Seat, item: Item, which: ColumnElement[bool]
) -> str:
    """Adds these submissions to the item's regrade, commits, and returns what to tell staff."""
    runs = regrades.add_to_regrade(db, item, which)
    if runs:
        done = f"Queued {counted(len(runs), 'submission')} for the regrade of {item.label}."
        record(db, seat, Topic.MARKS, done)
    else:
        done = "The regrade has those submissions already."
    services.queue.commit_and_send(db, *runs)
    return done


def pending_regrade(db: Session, item: Item) -> PendingRegrade | None:
    """Finds how far the item's regrade has got, and which marks it would move."""
    regrade = regrades.pending_regrades(db, item.assignment).get(item.id)
    if regrade is None:
        return None
    progress = regrades.progress_of(db, regrade)
    changes = regrades.changes_if_applied(db, regrade) if progress.can_be_applied else []
    return PendingRegrade(progress, changes)


def settle_regrade(
    db: Session, seat: Seat, item: Item, form: SettleRegradeForm, preview: MarkPreview
) -> str:
    """Confirms or discards the item's regrade, and returns what to tell staff."""
    regrade = regrades.locked_regrade(db, item)
    if regrade is None:
        raise RefusedError("This regrade has been confirmed or discarded already.", 409)
    if form.action == "apply":
        return _confirm(db, seat, item, regrade, form.seen, preview)
    return _discard(db, seat, item, regrade)


def _confirm(
    db: Session, seat: Seat, item: Item, regrade: Regrade, seen: str, preview: MarkPreview
) -> str:
    progress = regrades.progress_of(db, regrade)
    if seen != progress.stamp or not progress.can_be_applied:
        raise RefusedError("This regrade has changed since you looked. Look again.", 409)
    back = url_for("assignment", item.assignment)
    with preview.of([item.assignment], f"Confirm the regrade of {item.label}", back) as moved:
        regrades.apply_regrade(db, regrade)
    done = f"Confirmed the regrade of {item.label}."
    record(db, seat, Topic.MARKS, f"{done} {moved.summary}", about=moved.user_ids)
    return done


def _discard(db: Session, seat: Seat, item: Item, regrade: Regrade) -> str:
    regrades.discard_regrade(db, regrade)
    done = f"Discarded the regrade of {item.label}."
    record(db, seat, Topic.MARKS, done)
    return done


def _chosen(form: StartRegradeForm, item: Item, blobs: BlobStore) -> ColumnElement[bool]:
    """Builds the condition for the submissions that the form asks for."""
    if form.which == "all":
        return true()
    if form.which == "failed":
        return Submission.runs.any(is_current=True, state=WorkState.FAILED)
    if form.which == "outdated":
        is_outdated = Run.version_id.in_(outdated_versions(item, blobs))
        return Submission.runs.any(Run.is_current & is_outdated)
    ids = [text for text in form.submission if text.isdecimal() and len(text) <= _MAX_ID_DIGITS]
    return Submission.id.in_([int(text) for text in ids])
