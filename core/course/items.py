"""Puts problems into an assignment, and takes them out."""

from collections.abc import Mapping

from sqlalchemy import delete, exists, select, update
from sqlalchemy.orm import Session

from core.course.errors import RuleError
from core.course.points import set_points, worth_of
from core.course.rubrics import delete_rubric
from core.course.written_reports import delete_reports, holds_students_reports
from core.db.assignments import Assignment, Item, Override, Regrade
from core.db.grading import CourseProblem, Credit, Run, Submission, Upload
from core.db.people import CourseRole, Membership
from core.db.similarity import Penalty


def put_problem(
    db: Session, assignment: Assignment, problem: CourseProblem, points: Mapping[str, float]
) -> None:
    """Adds a problem to the assignment if it lacks it, and sets the points of its datasets.

    A dataset that is not in `points` keeps its worth.
    """
    item = next((each for each in assignment.items if each.problem_id == problem.id), None)
    if item is None:
        item = Item(assignment=assignment, problem=problem, points={})
        db.add(item)
    if problem.published:
        worth = worth_of(item, problem.current)
        new_worth = worth | dict(points)
        if new_worth != worth:
            set_points(item, new_worth)


def remove_item(db: Session, item: Item) -> None:
    """Takes a problem out of its assignment.

    Raises if a student has work or a mark in it. What staff sent to try it becomes practice.
    """
    if holds_students_work(db, item):
        raise RuleError(f"`{item.problem.slug}` has marks here. Set its points to 0 instead.")
    delete_rubric(db, item)
    delete_reports(db, item)
    regrades = select(Regrade.id).filter_by(item_id=item.id)
    db.execute(update(Run).where(Run.regrade_id.in_(regrades)).values(regrade_id=None))
    submissions = select(Submission.id).filter_by(item_id=item.id)
    db.execute(delete(Credit).where(Credit.submission_id.in_(submissions)))
    db.execute(update(Submission).filter_by(item_id=item.id).values(item_id=None, team_id=None))
    for belonging in (Upload, Regrade, Override, Penalty):
        db.execute(delete(belonging).filter_by(item_id=item.id))
    db.delete(item)


def holds_students_work(db: Session, item: Item) -> bool:
    """Whether a student has a submission, a report, an override or a penalty in the item."""
    students = select(Membership.user_id).filter_by(
        course_id=item.assignment.course_id, role=CourseRole.STUDENT
    )
    for_a_student = Submission.credits.any(Credit.counts & Credit.user_id.in_(students))
    signs = [exists().where(Submission.item_id == item.id, for_a_student)]
    for table in (Submission, Override, Penalty):
        signs.append(exists().where(table.item_id == item.id, table.user_id.in_(students)))
    return any(db.scalar(select(sign)) for sign in signs) or holds_students_reports(db, item)
