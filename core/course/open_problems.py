"""Which problems some student may submit to now, over all courses."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import Select, exists, func, select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.db.assignments import Assignment, Extension, Item
from core.db.grading import CourseProblem, ProblemVersion, Submission


def open_versions(db: Session, moment: datetime, engines: Collection[str]) -> list[ProblemVersion]:
    """Lists the current versions that are open and pinned to one of these engines.

    That of the problem with the latest submission comes first.
    """
    pinned = select(ProblemVersion.problem_id).where(ProblemVersion.engine.in_(engines))
    items = select(Item.problem_id)
    open_ids = _open_assignment_ids(db, moment, pinned)
    is_set = CourseProblem.id.in_(items.where(Item.assignment_id.in_(open_ids)))
    is_practice = CourseProblem.is_for_practice & CourseProblem.id.not_in(items)
    query = select(CourseProblem).where(
        CourseProblem.is_open, CourseProblem.id.in_(pinned), is_set | is_practice
    )
    latest = select(func.max(Submission.id)).filter_by(problem_id=CourseProblem.id)
    order = (latest.scalar_subquery().desc().nulls_last(), CourseProblem.id.desc())
    current = [each.current for each in db.scalars(query.order_by(*order)) if each.published]
    return [version for version in current if version.engine in engines]


def _open_assignment_ids(db: Session, moment: datetime, problem_ids: Select[int]) -> list[int]:
    """Lists the assignments with one of these problems that take an upload from somebody."""
    is_extended = exists().where(
        Extension.assignment_id == Assignment.id, Extension.due_at >= moment
    )
    # This leaves out past terms, so that only a few assignments are looked into.
    may_be_open = Assignment.closes_at.is_(None) | (Assignment.closes_at >= moment) | is_extended
    has_one = Assignment.items.any(Item.problem_id.in_(problem_ids))
    assignments = db.scalars(select(Assignment).where(may_be_open, has_one)).all()
    return [each.id for each in assignments if Participation(db, each).is_open_to_anybody(moment)]
