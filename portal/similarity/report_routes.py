"""Starting a similarity report, and reading it."""

from fastapi import APIRouter, Request, Response

from portal.access.assignments import assignments_of
from portal.access.dependencies import Instructor, ItemInPath
from portal.similarity import reports
from portal.similarity.dependencies import Asked
from portal.similarity.links import pair_or_report_url
from portal.similarity.report_page import report_values
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["similarity_reports"])
def list_reports(request: Request, db: Db, seat: Instructor) -> Response:
    """Lists every problem of the course's assignments, with its latest report."""
    items = [item for each in reversed(assignments_of(db, seat.course)) for item in each.items]
    latest = reports.latest_reports(db, items)
    flagged = reports.count_flagged(db, latest.values())
    return render(
        request, "similarity/list.html", seat=seat, items=items, latest=latest, flagged=flagged
    )


@router.get(PATHS["similarity_report"])
def report_page(
    request: Request,
    db: Db,
    seat: Instructor,
    item: ItemInPath,
    asked: Asked,
) -> Response:
    values = report_values(db, item, asked)
    return render(request, "similarity/report.html", seat=seat, left_out=[], **values)


@router.post(PATHS["similarity_report"])
def start_report(
    db: Db, services: AppServices, seat: Instructor, item: ItemInPath, asked: Asked
) -> Response:
    """Queues a report, unless one is queued already."""
    if report := reports.start_report(db, item):
        services.queue.commit_and_send(db, report)
    return redirect(pair_or_report_url(item, None, asked), "The report is queued.")
