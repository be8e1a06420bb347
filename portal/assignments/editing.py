"""Creating and changing assignments."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import delete, exists, select, update
from sqlalchemy.exc import IntegrityError

from core.course.points import worth_of
from core.db.assignments import Assignment, Item, Override, Regrade
from core.db.base import now
from core.db.grading import CourseProblem, Credit, Run, Submission, Upload
from core.db.people import Membership, Role
from core.db.similarity import Penalty
from portal.assignments.form import MAX_WINDOWS, read_terms, shown_terms
from portal.assignments.offers import ASSIGNMENT, ShownAssignment, url_of
from portal.audit import Topic, record
from portal.courses.access import Instructor, Seat
from portal.web.context import Db, TypedForm
from portal.web.forms import FormError, number
from portal.web.pages import redirect, render
from portal.web.times import as_typed

router = APIRouter()

NEW = "/courses/{course_id}/new-assignment"


@router.get(NEW)
def new_page(request: Request, db: Db, seat: Instructor) -> Response:
    return _page(request, db, seat, None, {"opens_at": as_typed(now(), seat.course.time_zone)})


@router.post(NEW)
def create(request: Request, db: Db, seat: Instructor, typed: TypedForm) -> Response:
    return _save(request, db, seat, None, typed)


@router.get(f"{ASSIGNMENT}/edit")
def edit_page(request: Request, db: Db, seat: Instructor, assignment: ShownAssignment) -> Response:
    return _page(request, db, seat, assignment, _shown(assignment))


@router.post(f"{ASSIGNMENT}/edit")
def change(
    request: Request, db: Db, seat: Instructor, assignment: ShownAssignment, typed: TypedForm
) -> Response:
    return _save(request, db, seat, assignment, typed)


def _save(
    request: Request, db: Db, seat: Seat, existing: Assignment | None, typed: dict[str, str]
) -> Response:
    before = _shown(existing) if existing else {}
    assignment = existing or Assignment(course=seat.course)
    try:
        for key, value in read_terms(typed, seat.course.time_zone).items():
            setattr(assignment, key, value)
        db.add(assignment)
        db.flush()
        _set_problems(db, assignment, typed)
    except (FormError, IntegrityError) as error:
        db.rollback()
        too_small = "Some teams are larger than that size. Change them first."
        message = str(error) if isinstance(error, FormError) else too_small
        return _page(request, db, seat, existing, typed, message)
    after = _shown(assignment)
    changed = [key for key in before | after if before.get(key, "") != after.get(key, "")]
    for topic, is_about_marks in ((Topic.DEADLINES, False), (Topic.MARKS, True)):
        keys = [
            key
            for key in changed
            if key.startswith(("problem:", "points:", "counts")) == is_about_marks
        ]
        if changes := [
            f"{key} {before.get(key) or 'none'} → {after.get(key) or 'none'}" for key in keys
        ]:
            record(db, seat, topic, f"{assignment.title}: {'; '.join(changes)}")
    db.commit()
    return redirect(url_of(assignment))


def _set_problems(db: Db, assignment: Assignment, typed: dict[str, str]) -> None:
    items = {item.problem_id: item for item in assignment.items}
    for problem in _problems(db, assignment.course_id):
        item, is_wanted = items.get(problem.id), f"problem:{problem.slug}" in typed
        if item and not is_wanted:
            _remove(db, item)
        elif is_wanted:
            db.add(item := item or Item(assignment_id=assignment.id, problem=problem, points={}))
            outline = problem.current.outline if problem.published else {}
            given = {
                name: number(text, f"the points for {name}", 0, 10_000)
                for name in outline
                if (text := typed.get(f"points:{problem.slug}:{name}", "").strip())
            }
            item.points = {
                name: p for name, p in item.points.items() if name not in outline
            } | given
    db.flush()
    db.expire(assignment, ["items"])


def _remove(db: Db, item: Item) -> None:
    """What staff sent to try it out becomes practice."""
    students = select(Membership.user_id).filter_by(
        course_id=item.assignment.course_id, role=Role.STUDENT
    )
    for table in (Submission, Override, Penalty):
        if db.scalar(select(exists().where(table.item_id == item.id, table.user_id.in_(students)))):
            raise FormError(f"`{item.problem.slug}` has marks here. Set its points to 0 instead.")
    regrades = select(Regrade.id).filter_by(item_id=item.id)
    db.execute(update(Run).where(Run.regrade_id.in_(regrades)).values(regrade_id=None))
    in_it = select(Submission.id).filter_by(item_id=item.id)
    db.execute(delete(Credit).where(Credit.submission_id.in_(in_it)))
    db.execute(update(Submission).filter_by(item_id=item.id).values(item_id=None))
    for belonging in (Upload, Regrade, Override, Penalty):
        db.execute(delete(belonging).filter_by(item_id=item.id))
    db.delete(item)


def _shown(assignment: Assignment) -> dict[str, str]:
    shown = shown_terms(assignment, assignment.course.time_zone)
    for item in assignment.items:
        shown[f"problem:{item.problem.slug}"] = "on"
        worth = worth_of(item, item.problem.current) if item.problem.published else {}
        shown |= {f"points:{item.problem.slug}:{name}": f"{each:g}" for name, each in worth.items()}
    return shown


def _problems(db: Db, course_id: int) -> list[CourseProblem]:
    query = select(CourseProblem).filter_by(course_id=course_id).order_by(CourseProblem.slug)
    return list(db.scalars(query))


def _page(
    request: Request,
    db: Db,
    seat: Seat,
    assignment: Assignment | None,
    typed: dict[str, str],
    error: str | None = None,
) -> Response:
    used = [
        row for row in range(MAX_WINDOWS) if typed.get(f"start-{row}") or typed.get(f"end-{row}")
    ]
    page = {"assignment": assignment, "typed": typed, "problems": _problems(db, seat.course.id)}
    page |= {"window_rows": min(MAX_WINDOWS, max(used, default=-1) + 3), "error": error}  # type: ignore[dict-item]
    return render(request, "assignments/edit.html", 422 if error else 200, seat=seat, **page)
