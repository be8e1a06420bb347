"""The gradebook's route."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from portal.access.dependencies import Staff
from portal.marks.gradebook import GradebookFilter, gradebook_page
from portal.web.context import AppServices, Db
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()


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
    """Shows a page of students, with their mark for each problem."""
    asked = GradebookFilter(search=search, section=section, show=show, assignment=assignment)
    shown = gradebook_page(db, services.blobs, seat.course, asked, page)
    return render(request, "marks/gradebook.html", seat=seat, **shown)
