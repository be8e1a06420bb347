"""Which problems some student may submit to now, over all courses."""

from datetime import datetime

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.db.assignments import Assignment, Extension, Item
from core.db.grading import CourseProblem, ProblemVersion, Submission


def open_versions(db: Session, moment: datetime) -> list[ProblemVersion]:
    """Lists the current version of each such problem, that with the latest submission first."""
    items = select(Item.problem_id)
    is_practice = CourseProblem.is_for_practice & CourseProblem.id.not_in(items)
    is_set = CourseProblem.id.in_(items.where(Item.assignment_id.in_(_open_ids(db, moment))))
    latest = select(func.max(Submission.id)).filter_by(problem_id=CourseProblem.id)
    query = select(CourseProblem).where(CourseProblem.is_open, is_practice | is_set)
    order = (latest.scalar_subquery().desc().nulls_last(), CourseProblem.id.desc())
    return [each.current for each in db.scalars(query.order_by(*order)) if each.published]


def _open_ids(db: Session, moment: datetime) -> list[int]:
    """Lists the assignments that take an upload from somebody."""
    is_extended = exists().where(
        Extension.assignment_id == Assignment.id, Extension.due_at >= moment
    )
    # This leaves out past terms, so that only a few assignments are looked into.
    may_be_open = Assignment.closes_at.is_(None) | (Assignment.closes_at >= moment) | is_extended
    assignments = db.scalars(select(Assignment).where(Assignment.opens_at <= moment, may_be_open))
    return [each.id for each in assignments if Participation(db, each).is_open_to_anybody(moment)]
