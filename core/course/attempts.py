"""Reads the graded submissions that marks are worked out from."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Text, cast, func, select
from sqlalchemy.orm import Session

from core.course.admission import FREE_VERDICTS, shown_verdict
from core.db.assignments import Assignment, Extension
from core.db.grading import Credit, Run, Submission


class Attempt(NamedTuple):
    """A graded submission, with just what a mark needs. Attempts sort by their time of upload."""

    uploaded_at: datetime
    id: int
    """That of its submission."""
    version_id: int
    passed: str
    """The names of the datasets that it passed, with spaces between."""
    extended_to: datetime | None
    """The longest extension among those whom it was for at upload."""


def graded_attempts(
    db: Session,
    assignment: Assignment,
    user_ids: list[int] | None,
    withheld: Collection[int],
    only: Collection[int] | None,
    extensions: Mapping[int, datetime],
) -> dict[tuple[int, int], list[Attempt]]:
    """By item and person, the attempts that count for them, earliest first.

    The arguments are those of `Markbook`.
    """
    in_assignment = Submission.item_id.in_([item.id for item in assignment.items])
    credits = select(Credit.submission_id, Credit.user_id).where(Credit.counts)
    graded = select(
        Submission.item_id, Submission.created_at, Submission.id, Run.version_id, Run.passed
    )
    graded = graded.join(Run).where(in_assignment, Run.is_current)
    # This leaves out runs with no verdict yet too: in SQL, NULL is never NOT IN anything.
    graded = graded.where(shown_verdict(withheld).not_in(FREE_VERDICTS))
    if user_ids is not None:
        credits = credits.where(Credit.user_id.in_(user_ids))
        graded = graded.where(Submission.id.in_(credits.with_only_columns(Credit.submission_id)))
    # As one text for each submission: a join would repeat it for every member of its team.
    people = credits.with_only_columns(func.aggregate_strings(cast(Credit.user_id, Text), " "))
    people = people.where(Credit.submission_id == Submission.id)
    rows = db.connection().execute(graded.add_columns(people.scalar_subquery())).all()

    found: dict[tuple[int, int], list[Attempt]] = defaultdict(list)
    for item_id, uploaded_at, submission_id, version_id, passed, credited in rows:
        if item_id and credited and (only is None or submission_id in only):
            extended_to = extensions.get(submission_id)
            attempt = Attempt(uploaded_at, submission_id, version_id, passed, extended_to)
            for user_id in credited.split():
                found[item_id, int(user_id)].append(attempt)
    for attempts in found.values():
        attempts.sort()
    return found


def covering_extensions(db: Session, assignment: Assignment) -> dict[int, datetime]:
    """By submission, the longest extension that covers it."""
    query = select(Credit.submission_id, func.max(Extension.due_at))
    query = query.join(Extension, Extension.user_id == Credit.user_id)
    query = query.where(Extension.assignment_id == assignment.id, Credit.sets_terms)
    return dict(db.execute(query.group_by(Credit.submission_id)).all())
