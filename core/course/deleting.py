"""Deletes an assignment or a problem, which is allowed while it holds no work of a student's."""

from sqlalchemy import ColumnElement, Select, delete, exists, select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.errors import RuleError
from core.course.items import holds_students_work, remove_item
from core.db.assignments import (
    Assignment,
    Extension,
    Item,
    PauseLift,
    Team,
    TeamInvitation,
    TeamPlace,
)
from core.db.grading import CourseProblem, Diagnosis, ProblemVersion, Run, Submission, Upload
from core.db.people import CourseRole, Membership
from core.db.similarity import Archive
from core.db.work import Work, WorkState
from core.text.display import listed


def why_assignment_stays(db: Session, assignment: Assignment) -> str | None:
    """Why the assignment cannot be deleted, or None if it can."""
    for item in assignment.items:
        waiting = (Upload.item_id == item.id) & _by_a_student(Upload, assignment.course_id)
        if holds_students_work(db, item) or db.scalar(select(exists().where(waiting))):
            return (
                f"Students have work or marks in `{item.problem.slug}`, so {assignment.title} "
                "cannot be deleted. To keep it from them, empty its opening time."
            )
    return None


def delete_assignment(db: Session, assignment: Assignment) -> None:
    """Deletes an assignment with its teams and extensions. Its problems stay in the course."""
    lock_marks(db, assignment.course_id)
    own = {"assignment_id": assignment.id}
    _wait_for_uploads(db, select(Item.id).filter_by(**own))
    db.expire_all()
    if reason := why_assignment_stays(db, assignment):
        raise RuleError(reason)
    for item in assignment.items:
        remove_item(db, item)
    db.flush()
    teams = select(Team.id).filter_by(**own)
    db.execute(delete(TeamInvitation).where(TeamInvitation.team_id.in_(teams)))
    for belonging in (TeamPlace, Team, Extension, PauseLift):
        db.execute(delete(belonging).filter_by(**own))
    db.execute(delete(Assignment).filter_by(id=assignment.id))


def has_students_work(db: Session, problem: CourseProblem) -> bool:
    """Whether a student has uploaded to it, in an assignment or for practice."""
    signs = [
        exists().where(table.problem_id == problem.id, _by_a_student(table, problem.course_id))
        for table in (Submission, Upload)
    ]
    return any(db.scalar(select(sign)) for sign in signs)


def why_problem_stays(db: Session, problem: CourseProblem) -> str | None:
    """Why the problem cannot be deleted, or None if it can."""
    if has_students_work(db, problem):
        return "Students have submitted to it, so it cannot be deleted. Withdraw it instead."
    holders = select(Assignment.title).join(Item).where(Item.problem_id == problem.id)
    if titles := list(db.scalars(holders.order_by(Assignment.id))):
        return f"It is in {listed(titles)}. Take it out there before you delete it."
    return None


def delete_problem(db: Session, problem: CourseProblem) -> None:
    """Deletes a problem with its versions, its similarity archives and what staff sent to it."""
    lock_marks(db, problem.course_id)
    _wait_for_uploads(db, select(CourseProblem.id).filter_by(id=problem.id))
    if reason := why_problem_stays(db, problem):
        raise RuleError(reason)
    own = {"problem_id": problem.id}
    of_its_submissions = Run.submission_id.in_(select(Submission.id).filter_by(**own))
    _delete_work(db, Diagnosis, Diagnosis.run_id.in_(select(Run.id).where(of_its_submissions)))
    _delete_work(db, Run, of_its_submissions)
    for belonging in (Upload, Submission, Archive):
        db.execute(delete(belonging).filter_by(**own))
    _delete_work(db, ProblemVersion, ProblemVersion.problem_id == problem.id)
    db.execute(delete(CourseProblem).filter_by(id=problem.id))


def _wait_for_uploads(db: Session, rows: Select[int]) -> None:
    """Waits for uploads under way that refer to these rows, and holds up any more.

    `lock_row` would not do, since on PostgreSQL it lets such rows be inserted. On SQLite the
    caller's lock on the course has stopped every other writer already.
    """
    db.execute(rows.with_for_update())


def _delete_work(db: Session, table: type[Work], which: ColumnElement[bool]) -> None:
    """Deletes rows of queued work.

    Raises if a worker holds one of them, since SQLite could give its id to the next row.
    """
    if WorkState.RUNNING in db.scalars(delete(table).where(which).returning(table.state)).all():
        raise RuleError(
            "A worker is running this problem just now. Try again when it has finished."
        )


def _by_a_student(table: type[Submission] | type[Upload], course_id: int) -> ColumnElement[bool]:
    students = select(Membership.user_id).filter_by(course_id=course_id, role=CourseRole.STUDENT)
    return table.user_id.in_(students)
