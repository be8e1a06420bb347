"""The routes by which staff choose and download exports."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from portal.access.dependencies import AssignmentInPath, Staff
from portal.exports import exporting
from portal.exports.counted_work import counted_work
from portal.exports.export_page import export_page
from portal.exports.forms import ExportChoice
from portal.web.context import AppServices, Db
from portal.web.downloads import zip_response
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()

ChoiceInQuery = Annotated[ExportChoice, Query()]


@router.get(PATHS["export_marks"])
def choose_export(
    request: Request, db: Db, services: AppServices, seat: Staff, choice: ChoiceInQuery
) -> Response:
    """Shows what the chosen export would hold, and whom it would leave out."""
    page = export_page(db, services.blobs, seat.course, choice)
    return render(request, "exports/export.html", seat=seat, **page)


@router.get(PATHS["download_marks"])
def download_marks(db: Db, seat: Staff, name: str, choice: ChoiceInQuery) -> Response:
    """Sends the marks, in the format that the file's name stands for."""
    content = exporting.marks_file(db, seat.course, name, choice)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=exporting.FORMATS[name].media_type)


@router.get(PATHS["download_counted_submissions"])
def download_counted_submissions(
    db: Db, services: AppServices, seat: Staff, assignment: AssignmentInPath
) -> Response:
    """Sends a zip of the submissions and reports that count in an assignment."""
    files = counted_work(db, services.blobs, seat.course, assignment)
    return zip_response(f"assignment-{assignment.id}", files)
