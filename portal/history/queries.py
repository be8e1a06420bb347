"""Finds the submissions that pages list."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session, joinedload, selectinload

from core.course.credits import belongs_to
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.grading import CourseProblem, Run, Submission
from core.db.people import Course
from core.results.report import Verdict


@dataclass(frozen=True)
class History:
    """One page of submissions, the newest first."""

    submissions: list[Submission]
    has_older: bool


def submission_filters(course: Course, user_id: int | None) -> list[ColumnElement[bool]]:
    """Builds the conditions for a course's submissions.

    With a `user_id`, they keep only what that person sent and what counts for them.
    """
    problems = select(CourseProblem.id).filter_by(course_id=course.id)
    in_course = Submission.problem_id.in_(problems)
    return [in_course] if user_id is None else [in_course, belongs_to(user_id)]


def list_submissions(
    db: Session, *conditions: ColumnElement[bool], before: int | None = None, size: int = 50
) -> History:
    """Lists the newest submissions that meet the conditions, with ids below `before` if given."""
    query = select(Submission).where(*conditions).order_by(Submission.id.desc()).limit(size + 1)
    if before:
        query = query.where(Submission.id < before)
    runs = selectinload(Submission.runs).selectinload(Run.version)
    found = list(db.scalars(query.options(joinedload(Submission.user), runs)))
    return History(found[:size], has_older=len(found) > size)


def leading_submissions(
    db: Session, seat: Seat, visibility: ResultVisibility
) -> dict[tuple[int, int | None], Submission]:
    """Finds, by problem and item, the submission whose verdict stands for this person's work.

    In an assignment that is the one that counts, and in practice the latest that was accepted.
    Without such a one, it is the latest.
    """

    def rank(submission: Submission) -> tuple[bool, int]:
        if mark := marks[submission.item]:
            return submission.id == mark.leading_id, submission.id
        return visibility.verdict(submission) is Verdict.ACCEPTED, submission.id

    query = select(Submission).where(*submission_filters(seat.course, seat.user.id))
    own = db.scalars(query.options(selectinload(Submission.runs))).all()
    marks = {item: visibility.mark(item) for item in {each.item for each in own}}
    # Of those with one key, the highest rank comes last and so stays.
    return {(each.problem_id, each.item_id): each for each in sorted(own, key=rank)}
