"""The routes of the gradebook, and of the parts of one of its marks."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from core.course.markbook import Markbook
from core.course.participation import Participation
from portal.access.dependencies import ItemInPath, Staff, StudentInPath
from portal.marks.gradebook import GradebookFilter, gradebook_page
from portal.web.context import AppServices, Db
from portal.web.exceptions import NotFoundError
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["gradebook"])
def gradebook(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Staff,
    asked: Annotated[GradebookFilter, Depends()],
) -> Response:
    """Shows a page of students, with their mark for each problem, their totals and the averages."""
    shown = gradebook_page(db, services.blobs, seat.course, asked)
    return render(request, "marks/gradebook.html", seat=seat, **shown)


@router.get(PATHS["gradebook_mark"])
def gradebook_mark(
    request: Request, db: Db, seat: Staff, item: ItemInPath, student: StudentInPath
) -> Response:
    """Shows one mark's parts. With JavaScript, the gradebook shows them beside the cell."""
    book = Markbook(db, Participation(db, item.assignment), [student.user_id])
    if item not in book.items:
        raise NotFoundError
    return render(
        request,
        "marks/gradebook_mark.html",
        seat=seat,
        item=item,
        student=student,
        book=book,
        mark=book.mark(item, student.user_id),
    )
