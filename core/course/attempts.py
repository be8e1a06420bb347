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
    in_it = Submission.item_id.in_([item.id for item in assignment.items])
    credits = select(Credit.submission_id, Credit.user_id).where(Credit.counts)
    graded = select(
        Submission.item_id, Submission.created_at, Submission.id, Run.version_id, Run.passed
    )
    graded = graded.join(Run).where(in_it, Run.is_current, shown_verdict(withheld).not_in(FREE))
    if user_ids is None:
        credits = credits.where(Credit.submission_id.in_(select(Submission.id).where(in_it)))
    else:
        credits = credits.where(Credit.user_id.in_(user_ids))
        graded = graded.where(Submission.id.in_(credits.with_only_columns(Credit.submission_id)))
    rows = db.connection().execute(graded.order_by(Submission.created_at, Submission.id)).all()
    # Read apart, since a join would repeat each submission for every member of its team.
    people: dict[int, list[int]] = defaultdict(list)
    for number, user_id in db.connection().execute(credits).all():
        people[number].append(user_id)
    extensions = _extensions(db, assignment)

    found: dict[tuple[int, int], list[Attempt]] = defaultdict(list)
    for item_id, uploaded_at, number, version_id, passed in rows:
        if item_id and (only is None or number in only):
            attempt = Attempt(uploaded_at, number, version_id, passed, extensions.get(number))
            for user_id in people[number]:
                found[item_id, user_id].append(attempt)
    return found


def _extensions(db: Session, assignment: Assignment) -> dict[int, datetime]:
    """By submission, the longest extension that covers it."""
    query = select(Credit.submission_id, func.max(Extension.due_at))
    query = query.join(Extension, Extension.user_id == Credit.user_id)
    query = query.where(Extension.assignment_id == assignment.id, Credit.sets_terms)
    return dict(db.execute(query.group_by(Credit.submission_id)).all())
