"""Reads the graded submissions that marks are worked out from."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.admission import FREE, shown_verdict
from core.db.assignments import Assignment, Extension
from core.db.grading import Credit, Run, Submission


class Attempt(NamedTuple):
    uploaded_at: datetime
    id: int
    """That of its submission."""
    version_id: int
    passed: str
    extended_to: datetime | None
    """The longest extension among those whom it was for at upload."""


def graded_attempts(
    db: Session,
    assignment: Assignment,
    user_ids: list[int] | None,
    withheld: Collection[int],
    only: Collection[int] | None,
) -> dict[tuple[int, int], list[Attempt]]:
    """By item and person, the attempts that count for them, earliest first.

    The arguments are those of `Markbook`.
    """
    query = select(
        Submission.item_id,
        Credit.user_id,
        Submission.created_at,
        Submission.id,
        Run.version_id,
        Run.passed,
    )
    query = query.join(Submission.credits).join(Submission.runs)
    query = query.where(Submission.item_id.in_([item.id for item in assignment.items]))
    query = query.where(Credit.counts, Run.is_current, shown_verdict(withheld).not_in(FREE))
    if user_ids is not None:
        query = query.where(Credit.user_id.in_(user_ids))
    rows = db.connection().execute(query).all()
    extensions = _extensions(db, assignment)

    found: dict[tuple[int, int], list[Attempt]] = defaultdict(list)
    for item_id, user_id, uploaded_at, number, version_id, passed in rows:
        if item_id and (only is None or number in only):
            attempt = Attempt(uploaded_at, number, version_id, passed, extensions.get(number))
            found[item_id, user_id].append(attempt)
    for attempts in found.values():
        attempts.sort()
    return found


def _extensions(db: Session, assignment: Assignment) -> dict[int, datetime]:
    """By submission, the longest extension that covers it."""
    query = select(Credit.submission_id, func.max(Extension.due_at))
    query = query.join(Extension, Extension.user_id == Credit.user_id)
    query = query.where(Extension.assignment_id == assignment.id, Credit.sets_terms)
    return dict(db.execute(query.group_by(Credit.submission_id)).all())
