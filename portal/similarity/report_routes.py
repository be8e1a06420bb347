"""Starting a similarity report, and reading it."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from portal.access.assignments import assignments_of
from portal.access.dependencies import Instructor, ItemInPath
from portal.similarity import reports
from portal.similarity.report_page import report_values
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["similarity_reports"])
def list_reports(request: Request, db: Db, seat: Instructor) -> Response:
    """Lists every problem of the course's assignments, with its latest report."""
    items = [item for each in reversed(assignments_of(db, seat.course)) for item in each.items]
    latest = reports.latest_reports(db, items)
    return render(request, "similarity/list.html", seat=seat, items=items, latest=latest)


@router.get(PATHS["similarity_report"])
def report_page(
    request: Request,
    db: Db,
    seat: Instructor,
    item: ItemInPath,
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
) -> Response:
    values = report_values(db, item, page)
    return render(request, "similarity/report.html", seat=seat, left_out=[], **values)


@router.post(PATHS["similarity_report"])
def start_report(db: Db, services: AppServices, seat: Instructor, item: ItemInPath) -> Response:
    """Queues a report, unless one is queued already."""
    if report := reports.start_report(db, item):
        services.queue.commit_and_send(db, report)
    return redirect(url_for("similarity_report", item), "The report is queued.")
