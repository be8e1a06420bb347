"""Creating and changing assignments."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from core.course.changes import lock_marks
from core.course.items import put_problem, remove_item
from core.course.seat import Seat
from core.db.assignments import Assignment
from core.db.base import now
from core.db.grading import CourseProblem
from portal.access.dependencies import AssignmentInPath, Instructor
from portal.assignments.form_changes import changes_in_words
from portal.assignments.forms import MAX_WINDOWS, read_points, read_terms, shown_assignment
from portal.audit.log import record
from portal.preview.dependencies import Preview
from portal.web.context import Db
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm
from portal.web.stamps import refuse_if_stale
from portal.web.times import as_typed
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["new_assignment"])
def new_page(request: Request, db: Db, seat: Instructor) -> Response:
    return _page(request, db, seat, None, {"opens_at": as_typed(now(), seat.course.time_zone)})


@router.post(PATHS["new_assignment"])
def create(db: Db, seat: Instructor, typed: TypedForm) -> Response:
    lock_marks(db, seat.course.id)  # so that none of its problems is published meanwhile
    assignment = Assignment(course=seat.course)
    _apply(db, assignment, typed)
    for topic, changes in changes_in_words({}, shown_assignment(assignment)).items():
        record(db, seat, topic, f"Created the assignment {assignment.title}: {changes}.")
    db.commit()
    return redirect(url_for("assignment", assignment), f"Created {assignment.title}.")


@router.get(PATHS["edit_assignment"])
def edit_page(request: Request, db: Db, seat: Instructor, assignment: AssignmentInPath) -> Response:
    return _page(request, db, seat, assignment, shown_assignment(assignment))


@router.post(PATHS["edit_assignment"])
def change(
    db: Db, seat: Instructor, assignment: AssignmentInPath, typed: TypedForm, preview: Preview
) -> Response:
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, typed, assignment, lambda: shown_assignment(assignment))
    before, title, home = (
        shown_assignment(assignment),
        assignment.title,
        url_for("assignment", assignment),
    )
    with preview.of([assignment], f"Save the changes to {title}", home) as moved:
        _apply(db, assignment, typed)
    for topic, changes in changes_in_words(before, shown_assignment(assignment)).items():
        detail = f"Changed {title}: {changes}. {moved.summary}"
        record(db, seat, topic, detail, about=moved.user_ids)
    db.commit()
    return redirect(home, f"Saved {assignment.title}.")


def _apply(db: Db, assignment: Assignment, typed: dict[str, str]) -> None:
    for key, value in read_terms(typed, assignment.course.time_zone).items():
        setattr(assignment, key, value)
    db.add(assignment)
    try:
        db.flush()
    except IntegrityError as error:
        raise FormError("Some teams are larger than that size. Change them first.") from error
    items = {item.problem_id: item for item in assignment.items}
    for problem in _problems(db, assignment.course_id):
        if f"problem:{problem.slug}" in typed:
            put_problem(db, assignment, problem, read_points(typed, problem))
        elif problem.id in items:
            remove_item(db, items[problem.id])
    db.flush()
    db.expire(assignment, ["items"])


def _problems(db: Db, course_id: int) -> list[CourseProblem]:
    query = select(CourseProblem).filter_by(course_id=course_id).order_by(CourseProblem.slug)
    return list(db.scalars(query))


def _page(
    request: Request, db: Db, seat: Seat, assignment: Assignment | None, shown: dict[str, str]
) -> Response:
    return render(
        request,
        "assignments/edit.html",
        seat=seat,
        assignment=assignment,
        shown=shown,
        problems=_problems(db, seat.course.id),
        window_rows=min(MAX_WINDOWS, len(assignment.windows if assignment else []) + 2),
    )
