"""The gradebook, and one student's page with what staff can do for them."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import Session, selectinload

from core.course.admission import standing
from core.course.markbook import Mark, Markbook
from core.course.participation import Participation
from core.course.visibility import ResultVisibility
from core.db.assignments import Assignment, Extension, Item, Override, PauseLift
from core.db.base import now
from core.db.grading import CourseProblem
from core.db.people import Course, Membership, Role
from core.times import with_zone
from portal.assignments.offers import OwnItem, ShownAssignment
from portal.audit import Topic, record
from portal.courses.access import Instructor, Seat, Staff
from portal.courses.students import matching, students_of
from portal.marks.loose_ends import loose_ends
from portal.submissions.history import history, work_in_course
from portal.web.context import Db, Id, TypedForm, not_found
from portal.web.forms import FormError, number, one_line
from portal.web.pages import redirect, render
from portal.web.times import typed_time

router = APIRouter(prefix="/courses/{course_id}")

PAGE = 50
STUDENT = "/students/{user_id}"
FILTERS: dict[str, Callable[[Mark], bool]] = {
    "missing": lambda mark: mark.points is None,
    "late": lambda mark: mark.score is not None and mark.score.days_late > 0,
    "penalised": lambda mark: mark.penalty > 0,
    "overridden": lambda mark: mark.override is not None,
}


def assignments_of(db: Session, course: Course) -> list[Assignment]:
    problems = selectinload(Assignment.items).selectinload(Item.problem)
    query = select(Assignment).filter_by(course_id=course.id).order_by(Assignment.id)
    return list(db.scalars(query.options(problems.selectinload(CourseProblem.published))))


@router.get("/gradebook")
def gradebook(
    request: Request,
    db: Db,
    seat: Staff,
    search: str = "",
    section: str = "",
    show: str = "",
    assignment: str = "",
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
) -> Response:
    everyone = assignments_of(db, seat.course)
    chosen = [each for each in everyone if assignment in ("", str(each.id))]
    conditions = [matching(search)] * bool(search)
    conditions += [Membership.section == section.replace("\0", "")] * bool(section)
    students = students_of(db, seat.course, *conditions)
    on_page = slice((page - 1) * PAGE, page * PAGE)
    # Only a filter on marks needs everybody's.
    needed = None if show in FILTERS else [student.user_id for student in students[on_page]]
    books = [Markbook(db, Participation(db, each), needed) for each in chosen]
    if test := FILTERS.get(show):
        students = [s for s in students if any(any(map(test, b.marks(s.user_id))) for b in books)]
    sections = select(Membership.section).filter_by(course_id=seat.course.id).distinct()
    return render(
        request,
        "marks/gradebook.html",
        seat=seat,
        books=books,
        loose_ends=loose_ends(db, (item for book in books for item in book.items)),
        assignments=everyone,
        students=students[on_page],
        found=len(students),
        page=page,
        has_more=len(students) > page * PAGE,
        sections=sorted(filter(None, db.scalars(sections))),
        asked={"search": search, "section": section, "show": show, "assignment": assignment},
    )


def _student(db: Db, seat: Staff, user_id: Id) -> Membership:
    query = select(Membership).filter_by(course_id=seat.course.id, user_id=user_id)
    student = db.scalar(query.filter_by(role=Role.STUDENT))
    if student is None:
        raise not_found()
    return student


Student = Annotated[Membership, Depends(_student)]


@router.get(STUDENT)
def student_page(request: Request, db: Db, seat: Staff, student: Student) -> Response:
    return _page(request, db, seat, student)


@router.post(STUDENT + "/assignments/{assignment_id}/extension")
def extend(
    request: Request,
    db: Db,
    seat: Staff,
    student: Student,
    assignment: ShownAssignment,
    typed: TypedForm,
) -> Response:
    zone, own = seat.course.time_zone, {"assignment_id": assignment.id, "user_id": student.user_id}
    try:
        due_at = typed_time(typed.get("due_at", ""), zone, "the new deadline", is_end=True)
        reason = one_line(typed.get("reason", ""), "a reason") if due_at else ""
    except FormError as error:
        return _page(request, db, seat, student, str(error))
    db.execute(delete(Extension).filter_by(**own))
    if due_at:
        db.add(Extension(due_at=due_at, reason=reason, **own))
    change = f"extended to {with_zone(due_at, zone)} ({reason})" if due_at else "extension removed"
    return _done(db, seat, student, Topic.DEADLINES, f"{assignment.title}: {change}")


@router.post(STUDENT + "/assignments/{assignment_id}/lift")
def lift_pause(db: Db, seat: Staff, student: Student, assignment: ShownAssignment) -> Response:
    db.add(PauseLift(assignment_id=assignment.id, user_id=student.user_id))
    return _done(db, seat, student, Topic.DEADLINES, f"{assignment.title}: pause lifted")


@router.post(STUDENT + "/assignments/{assignment_id}/items/{item_id}/override")
def override(
    request: Request, db: Db, seat: Instructor, student: Student, item: OwnItem, typed: TypedForm
) -> Response:
    text, participation = typed.get("points", "").strip(), Participation(db, item.assignment)
    try:
        points = number(text, "the mark", -10_000, 10_000) if text else None
        reason = one_line(typed.get("reason", ""), "a reason") if text else ""
    except FormError as error:
        return _page(request, db, seat, student, str(error))
    people = participation.partners(student.user_id) if "team" in typed else [student.user_id]
    db.execute(delete(Override).where(Override.item_id == item.id, Override.user_id.in_(people)))
    if points is not None:
        db.add_all(
            Override(item_id=item.id, user_id=u, points=points, reason=reason) for u in people
        )
    change = "override removed" if points is None else f"mark set to {points:g} ({reason})"
    scope = ", for the whole team" * (len(people) > 1)
    return _done(
        db,
        seat,
        student,
        Topic.MARKS,
        f"{item.label}: {change}{scope}",
    )


def _done(db: Session, seat: Seat, student: Membership, topic: Topic, detail: str) -> Response:
    record(db, seat, topic, f"{student.user.name}, {detail}")
    db.commit()
    return redirect(f"/courses/{seat.course.id}/students/{student.user_id}?saved")


def _page(
    request: Request, db: Session, seat: Seat, student: Membership, error: str | None = None
) -> Response:
    user_id = student.user_id
    books = [
        Markbook(db, Participation(db, each), [user_id]) for each in assignments_of(db, seat.course)
    ]
    extensions = db.scalars(select(Extension).filter_by(user_id=user_id))
    return render(
        request,
        "marks/student.html",
        422 if error else 200,
        error=error,
        seat=seat,
        student=student,
        books=books,
        extensions={extension.assignment_id: extension for extension in extensions},
        pauses={
            book.assignment.id: standing(
                db, book.participation, book.items[0], user_id, now()
            ).paused_until
            for book in books
            if book.items
        },
        history=history(db, *work_in_course(seat.course, user_id), size=200),
        visibility=ResultVisibility(db, seat),
    )
