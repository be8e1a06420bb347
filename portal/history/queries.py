"""Finds the submissions that pages list."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session, joinedload, selectinload

from core.course.credits import belongs_to
from core.db.grading import CourseProblem, Run, Submission
from core.db.people import Course


@dataclass(frozen=True)
class History:
    """One page of submissions, the newest first."""

    submissions: list[Submission]
    newer: int
    """How many stand on the pages before this one."""
    total: int

    @property
    def has_older(self) -> bool:
        return self.newer + len(self.submissions) < self.total


def submission_filters(course: Course, user_id: int | None) -> list[ColumnElement[bool]]:
    """Builds the conditions for a course's submissions.

    With a `user_id`, they keep only what that person sent and what counts for them.
    """
    problems = select(CourseProblem.id).filter_by(course_id=course.id)
    in_course = Submission.problem_id.in_(problems)
    return [in_course] if user_id is None else [in_course, belongs_to(user_id)]


def list_submissions(
    db: Session,
    *conditions: ColumnElement[bool],
    before: int | None = None,
    after: int | None = None,
    size: int = 50,
) -> History:
    """Lists the newest submissions that meet the conditions, or those next to an id.

    Pages go by ids, so that uploads which arrive meanwhile make none repeat or skip a row.
    """
    query = select(Submission).where(*conditions).limit(size)
    if after:
        query = query.where(Submission.id > after).order_by(Submission.id)
    else:
        query = query.where(Submission.id < (before or 2**31 - 1)).order_by(Submission.id.desc())
    runs = selectinload(Submission.runs).selectinload(Run.version)
    query = query.options(joinedload(Submission.user), runs, selectinload(Submission.credits))
    found = sorted(db.scalars(query), key=lambda each: each.id, reverse=True)
    if not (before or after) and len(found) < size:
        return History(found, newer=0, total=len(found))
    is_newer = Submission.id > (found[0].id if found else 0)
    counts = select(func.count(Submission.id).filter(is_newer), func.count(Submission.id))
    newer, total = db.execute(counts.where(*conditions)).one()
    return History(found, newer, total)
