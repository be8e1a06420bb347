"""Keeps a draft's earlier states, for undo and redo. The caller locks the problem, and commits.

The steps stand in one line, shared by all who edit the problem. Each holds the draft as it is on
the step's far side, so that undoing and redoing are the same exchange.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.base import now
from core.db.drafts import DraftStep
from core.db.grading import CourseProblem
from core.text.display import one_row
from portal.web.exceptions import FormError

MAX_STEPS = 100


@dataclass(frozen=True)
class OfferedStep:
    """What a press of Undo, or of Redo, would take back or do again."""

    change: str
    author: str
    stamp: str
    """Differs once the press would do anything else."""
    typing: str | None
    """As in `DraftStep`."""


def change_draft(
    db: Session,
    seat: Seat,
    problem: CourseProblem,
    files: Mapping[str, str],
    change: str,
    typing: str | None = None,
) -> None:
    """Gives the draft these files, and keeps those that it had. Every change goes through here.

    `change` says what was done, as in "removed the dataset large". With the same `typing` as the
    latest step, it becomes part of that step.
    """
    if files == problem.draft:
        return
    change = one_row(change)  # it may hold a file's name
    step = step_being_typed(db, problem, typing) if typing else None
    db.execute(delete(DraftStep).filter_by(problem_id=problem.id, is_undone=True))
    if step is None:
        own = {"problem_id": problem.id, "author": seat.user.name, "typing": typing}
        db.add(DraftStep(files=problem.draft, change=change, **own))
        _forget_oldest(db, problem)
    elif step.files == files:  # typed back to what it was
        db.delete(step)
    else:
        step.change = change
        step.changed_at = now()
    problem.draft = dict(files)


def step_being_typed(db: Session, problem: CourseProblem, typing: str) -> DraftStep | None:
    """Gives the latest step, if it is of this typing."""
    step = _next_step(db, problem, is_redo=False)
    return step if step and step.typing == typing else None


def offered_step(db: Session, problem: CourseProblem, *, is_redo: bool) -> OfferedStep | None:
    """Says what Undo or Redo would do now, if anything."""
    step = _next_step(db, problem, is_redo=is_redo)
    if step is None:
        return None
    return OfferedStep(step.change, step.author, _stamp(step, problem), step.typing)


def take_step(db: Session, problem: CourseProblem, stamp: str, *, is_redo: bool) -> str:
    """Undoes or redoes the step that was offered with this stamp, and returns its change."""
    step = _next_step(db, problem, is_redo=is_redo)
    if step is None or _stamp(step, problem) != stamp:
        raise FormError(
            "The draft was changed while you had this page open, so nothing was "
            f"{'redone' if is_redo else 'undone'}. Look at what the button says now.",
            409,
        )
    problem.draft, step.files = step.files, problem.draft
    step.is_undone = not is_redo
    step.typing = None
    return step.change


def _next_step(db: Session, problem: CourseProblem, *, is_redo: bool) -> DraftStep | None:
    steps = select(DraftStep).filter_by(problem_id=problem.id, is_undone=is_redo)
    return db.scalar(steps.order_by(DraftStep.id if is_redo else DraftStep.id.desc()).limit(1))


def _stamp(step: DraftStep, problem: CourseProblem) -> str:
    state = json.dumps([step.id, step.change, problem.draft], sort_keys=True)
    return hashlib.sha256(state.encode()).hexdigest()[:16]


def _forget_oldest(db: Session, problem: CourseProblem) -> None:
    db.flush()
    ids = select(DraftStep.id).filter_by(problem_id=problem.id).order_by(DraftStep.id.desc())
    if oldest := db.scalars(ids.offset(MAX_STEPS)).all():
        db.execute(delete(DraftStep).where(DraftStep.id.in_(oldest)))
