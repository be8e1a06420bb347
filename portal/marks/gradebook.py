"""The gradebook."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from core.course.markbook import Mark, Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment, Item
from core.db.grading import CourseProblem
from core.db.people import Course, Membership
from portal.courses.access import Staff
from portal.courses.students import students_of
from portal.marks.loose_ends import loose_ends
from portal.search import person_fits
from portal.web.context import Db, ServicesOf
from portal.web.pages import render

router = APIRouter(prefix="/courses/{course_id}")

PAGE = 50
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
    services: ServicesOf,
    seat: Staff,
    search: str = "",
    section: str = "",
    show: str = "",
    assignment: str = "",
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
) -> Response:
    everyone = assignments_of(db, seat.course)
    chosen = [each for each in everyone if assignment in ("", str(each.id))]
    conditions = [person_fits(db, search, seat.course)]
    if section:
        conditions.append(Membership.section == section.replace("\0", ""))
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
        loose_ends=loose_ends(db, services.blobs, (item for book in books for item in book.items)),
        assignments=everyone,
        students=students[on_page],
        found=len(students),
        page=page,
        has_more=len(students) > page * PAGE,
        sections=sorted(filter(None, db.scalars(sections))),
        asked={"search": search, "section": section, "show": show, "assignment": assignment},
    )
