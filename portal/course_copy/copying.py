"""Copies a course's problems, assignments and staff into a new course.

The two courses share no row. They do share blobs, which never change, and which are kept for as
long as any row names them.
"""

from copy import deepcopy
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import inspect, select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.rubrics import copy_rubric
from core.course.seat import Seat
from core.course.second_looks import rule_of
from core.course.written_reports import report_briefs, set_report_brief
from core.db.base import Row
from core.db.grading import CourseProblem, ProblemVersion
from core.db.marking import SecondLookRule
from core.db.people import Course, CourseRole, Membership
from core.db.similarity import Archive
from core.db.work import WorkState
from core.text.display import counted
from portal.assignments.forms import stored_window
from portal.audit.log import Topic, named, record
from portal.course_copy.forms import CopyForm
from portal.course_copy.planning import AssignmentPlan, plan_copy
from portal.web.forms import FormInput
from portal.web.stamps import compare_stamp

RowT = TypeVar("RowT", bound=Row)

_OF_WORK = ("lane", "state", "owner", "claim_number", "faults", "error", "due_at", "finished_at")


@dataclass(frozen=True)
class Copied:
    """A new course."""

    course: Course
    to_prepare: list[ProblemVersion]
    """Versions whose datasets were not made yet. The caller commits, and sends them to a worker."""
    summary: str


def copy_course(db: Session, seat: Seat, form: FormInput[CopyForm]) -> Copied:
    """Makes the copy that the preview showed, unless the course's dates have changed since."""
    original = seat.course
    lock_marks(db, original.id)  # so that nothing is published or deleted halfway through
    db.expire_all()
    plan = plan_copy(db, original, form.validated())
    compare_stamp(form.typed, plan.shown)
    course = Course(title=plan.form.title, time_zone=plan.form.time_zone)
    db.add(course)
    db.flush()
    problem_ids = {each.id: _copy_problem(db, each, course) for each in plan.problems}
    for assignment in plan.assignments:
        _copy_assignment(db, assignment, course, problem_ids)

    problems = counted(len(plan.problems), "problem")
    assignments = counted(len(plan.assignments), "assignment")
    summary = f"Copied {original.title} into {course.title}, with {problems} and {assignments}."
    new_seat = Seat(seat.user, course, CourseRole.INSTRUCTOR)
    record(db, seat, Topic.COURSES, summary)
    record(db, new_seat, Topic.COURSES, summary)
    for member in plan.staff:
        _copy_member(db, member, new_seat)
    unmade = select(ProblemVersion).filter_by(state=WorkState.QUEUED)
    to_prepare = db.scalars(unmade.where(ProblemVersion.problem_id.in_(problem_ids.values())))
    return Copied(course, list(to_prepare), summary)


def _copy_problem(db: Session, problem: CourseProblem, course: Course) -> int:
    """Copies a problem with its draft, published versions and starter code. Returns the new id."""
    copy = _add_copy(db, problem, course_id=course.id)
    for version in problem.published:
        if version.state is WorkState.DONE:
            _add_copy(db, version, problem_id=copy.id, faults=0, error=None)
        else:  # a bundled problem is published before its datasets are made
            _add_copy(db, version, afresh=(*_OF_WORK, "datasets"), problem_id=copy.id)
    # The other archives are students' work.
    starter_code = select(Archive).filter_by(problem_id=problem.id, is_starter=True)
    for archive in db.scalars(starter_code).all():
        _add_copy(db, archive, problem_id=copy.id)
    return copy.id


def _copy_assignment(
    db: Session, plan: AssignmentPlan, course: Course, problem_ids: dict[int, int]
) -> None:
    assignment = _add_copy(
        db,
        plan.original,
        afresh=("alias_salt",),
        course_id=course.id,
        opens_at=plan.opens_at,
        due_at=plan.due_at,
        closes_at=plan.closes_at,
        windows=[stored_window(start, end) for start, end in plan.windows],
        hidden_results=plan.hidden_results,
    )
    briefs = report_briefs(db, plan.original.items)
    for item in plan.original.items:
        problem_id = problem_ids[item.problem_id]
        copy = _add_copy(db, item, assignment_id=assignment.id, problem_id=problem_id)
        set_report_brief(db, copy, briefs.get(item.id))
        copy_rubric(db, item, copy)
        if not rule_of(db, item).is_allowed:  # its last day went by last term's release
            db.add(SecondLookRule(item_id=copy.id, is_allowed=False, until=None))


def _copy_member(db: Session, member: Membership, seat: Seat) -> None:
    # Whether the course trusts their address goes along, since it decides which password opens it.
    afresh = ("password_hash", "section", "team", "canvas_id", "former_id")
    copy = _add_copy(db, member, afresh=afresh, course_id=seat.course.id)
    record(db, seat, Topic.ROLES, f"Added {named(copy)} as {copy.role}, with the copy", [copy])


def _add_copy(db: Session, row: RowT, afresh: tuple[str, ...] = (), **changes: object) -> RowT:
    """Stores a row like this one, with some changes. The columns in `afresh` get their defaults."""
    columns = set(inspect(type(row)).column_attrs.keys()) - {"id", "created_at", *afresh}
    copy = type(row)(**{name: deepcopy(getattr(row, name)) for name in columns} | changes)
    db.add(copy)
    db.flush()
    return copy
