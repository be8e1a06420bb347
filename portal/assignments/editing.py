"""Creating and changing assignments."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from core.course.changes import lock_marks
from core.course.items import put_problem, remove_item
from core.db.assignments import Assignment
from core.db.base import now
from core.db.grading import CourseProblem
from portal.assignments.form import MAX_WINDOWS, read_points, read_terms, shown_assignment
from portal.assignments.form_changes import changes_in_words
from portal.assignments.offers import ASSIGNMENT, ShownAssignment, url_of
from portal.audit import record
from portal.courses.access import Instructor, Seat
from portal.marks.preview import Preview
from portal.web.context import Db, TypedForm
from portal.web.forms import FormError
from portal.web.pages import redirect, render
from portal.web.stamps import refuse_if_stale
from portal.web.times import as_typed

router = APIRouter()

NEW = "/courses/{course_id}/new-assignment"


@router.get(NEW)
def new_page(request: Request, db: Db, seat: Instructor) -> Response:
    return _page(request, db, seat, None, {"opens_at": as_typed(now(), seat.course.time_zone)})


@router.post(NEW)
def create(db: Db, seat: Instructor, typed: TypedForm) -> Response:
    lock_marks(db, seat.course.id)  # so that none of its problems is published meanwhile
    assignment = Assignment(course=seat.course)
    _apply(db, assignment, typed)
    for topic, changes in changes_in_words({}, shown_assignment(assignment)).items():
        record(db, seat, topic, f"Created the assignment {assignment.title}: {changes}.")
    db.commit()
    return redirect(url_of(assignment), f"Created {assignment.title}.")


@router.get(f"{ASSIGNMENT}/edit")
def edit_page(request: Request, db: Db, seat: Instructor, assignment: ShownAssignment) -> Response:
    return _page(request, db, seat, assignment, shown_assignment(assignment))


@router.post(f"{ASSIGNMENT}/edit")
def change(
    db: Db, seat: Instructor, assignment: ShownAssignment, typed: TypedForm, preview: Preview
) -> Response:
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, typed, assignment, lambda: shown_assignment(assignment))
    before, title, home = shown_assignment(assignment), assignment.title, url_of(assignment)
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
