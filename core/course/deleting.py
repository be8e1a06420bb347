"""Deletes an assignment or a problem, which is allowed while it holds no work of a student's."""

from sqlalchemy import ColumnElement, delete, exists, select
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
from core.db.work import State, Work
from core.text.display import listed


def why_assignment_stays(db: Session, assignment: Assignment) -> str | None:
    """Why it cannot be deleted, or None if it can."""
    for item in assignment.items:
        waiting = (Upload.item_id == item.id) & _by_a_student(Upload, assignment.course_id)
        if holds_students_work(db, item) or db.scalar(select(exists().where(waiting))):
            return (
                f"Students have work or marks in `{item.problem.slug}`, so {assignment.title} "
                "cannot be deleted. To keep it from them, empty its opening time."
            )
    return None


def delete_assignment(db: Session, assignment: Assignment) -> None:
    """Its teams and extensions go with it. Its problems stay in the course."""
    lock_marks(db, assignment.course_id)
    own = {"assignment_id": assignment.id}
    db.execute(select(Item.id).filter_by(**own).with_for_update())  # waits for uploads under way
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
    """Why it cannot be deleted, or None if it can."""
    if has_students_work(db, problem):
        return "Students have submitted to it, so it cannot be deleted. Withdraw it instead."
    holders = select(Assignment.title).join(Item).where(Item.problem_id == problem.id)
    if titles := list(db.scalars(holders.order_by(Assignment.id))):
        return f"It is in {listed(titles)}. Take it out there before you delete it."
    return None


def delete_problem(db: Session, problem: CourseProblem) -> None:
    """Its versions, its similarity archives and what staff sent to try it go with it."""
    lock_marks(db, problem.course_id)
    db.execute(select(CourseProblem.id).filter_by(id=problem.id).with_for_update())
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


def _delete_work(db: Session, table: type[Work], which: ColumnElement[bool]) -> None:
    """Raises if a worker holds one of the rows, since SQLite could give its id to the next one."""
    if State.RUNNING in db.scalars(delete(table).where(which).returning(table.state)).all():
        raise RuleError(
            "A worker is running this problem just now. Try again when it has finished."
        )


def _by_a_student(table: type[Submission] | type[Upload], course_id: int) -> ColumnElement[bool]:
    students = select(Membership.user_id).filter_by(course_id=course_id, role=CourseRole.STUDENT)
    return table.user_id.in_(students)
