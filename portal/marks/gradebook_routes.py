"""The gradebook."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import select

from core.course.markbook import Mark, Markbook
from core.course.participation import Participation
from core.db.people import Membership
from portal.access.assignments import assignments_of
from portal.access.dependencies import Staff
from portal.access.members import students_of
from portal.marks.unsettled import unsettled_submissions
from portal.search.people import person_matches
from portal.web.context import AppServices, Db
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()

PAGE = 50
FILTERS: dict[str, Callable[[Mark], bool]] = {
    "missing": lambda mark: mark.points is None,
    "late": lambda mark: mark.score is not None and mark.score.days_late > 0,
    "penalised": lambda mark: mark.penalty > 0,
    "overridden": lambda mark: mark.override is not None,
}


@router.get(PATHS["gradebook"])
def gradebook(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Staff,
    search: str = "",
    section: str = "",
    show: str = "",
    assignment: str = "",
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
) -> Response:
    everyone = assignments_of(db, seat.course)
    chosen = [each for each in everyone if assignment in ("", str(each.id))]
    conditions = [person_matches(db, search, seat.course)]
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
        unsettled=unsettled_submissions(
            db, services.blobs, (item for book in books for item in book.items)
        ),
        assignments=everyone,
        students=students[on_page],
        found=len(students),
        page=page,
        has_more=len(students) > page * PAGE,
        sections=sorted(filter(None, db.scalars(sections))),
        asked={"search": search, "section": section, "show": show, "assignment": assignment},
    )
