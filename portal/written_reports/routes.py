"""The routes that take a report, ask about a late one, and show one."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse

from core.course.participation import Participation
from core.course.seat import Seat
from core.course.terms import TIME_TO_CHOOSE
from core.course.written_reports import current_report, report_briefs
from core.db.assignments import Item
from core.db.written_reports import HeldReport, ReportFormat, WrittenReport
from portal.access.dependencies import ItemInPath, Member, Staff
from portal.access.offers import Offer, find_offer
from portal.web.context import AppServices, Db, Id, SignedIn
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for
from portal.written_reports import handing_in, late, reading
from portal.written_reports.forms import LateReportForm, ReportForm
from portal.written_reports.status import ReportFilter, class_statuses

router = APIRouter()

_MEDIA_TYPES = {
    ReportFormat.PDF: "application/pdf",
    # Not text/markdown, to which a charset would be added that the file may not have.
    ReportFormat.MARKDOWN: "application/octet-stream",
}


def _offered_item(db: Db, seat: Member, item: ItemInPath) -> Item:
    find_offer(db, seat, item.problem, item.assignment_id)
    return item


def _report(db: Db, user: SignedIn, report_id: Id) -> tuple[Seat, WrittenReport]:
    return reading.report_for(db, user, report_id)


OfferedItem = Annotated[Item, Depends(_offered_item)]
"""An item whose problem is published, and not withdrawn from this person."""
ReportInPath = Annotated[tuple[Seat, WrittenReport], Depends(_report)]


@router.post(PATHS["hand_in_report"])
def hand_in_report(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Member,
    item: OfferedItem,
    form: Posted[ReportForm],
) -> Response:
    """Takes a report and shows it, or leads to what a late replacement would cost."""
    file = form.validated().report
    taken = handing_in.hand_in(db, services.blobs, seat, item, file, request.state.received_at)
    db.commit()
    if isinstance(taken, HeldReport):
        return redirect(url_for("held_report", item))
    return _show(taken)


@router.get(PATHS["held_report"])
def held_report_page(request: Request, db: Db, seat: Member, item: OfferedItem) -> Response:
    """Says what a late replacement would cost, and asks whether to take it."""
    return render(
        request,
        "written_reports/late.html",
        seat=seat,
        offer=Offer(item.problem, item),
        question=late.late_question(db, Participation(db, item.assignment), seat, item),
        time_to_choose=TIME_TO_CHOOSE,
    )


@router.post(PATHS["held_report"])
def answer_held_report(
    db: Db, seat: Member, item: OfferedItem, form: Posted[LateReportForm]
) -> Response:
    if form.validated().action == "keep":
        done = late.decline(db, seat, item)
        db.commit()
        return redirect(Offer(item.problem, item).url(), done)
    taken = late.accept(db, seat, item, form.typed)
    db.commit()
    return _show(taken)


@router.get(PATHS["written_report"])
def report_page(request: Request, db: Db, services: AppServices, found: ReportInPath) -> Response:
    """Shows a report as its markers see it, with its other versions."""
    seat, report = found
    whose = report.user_id if seat.is_staff else seat.user.id
    return render(
        request,
        "written_reports/report.html",
        seat=seat,
        offer=Offer(report.item.problem, report.item),
        reading=reading.reading_of(db, services.blobs, report),
        names=reading.names_of(db, report),
        versions=reading.versions_of(db, report.item, whose),
        current=current_report(db, report.item, whose),
    )


@router.get(PATHS["download_written_report"])
def download_report(services: AppServices, found: ReportInPath) -> Response:
    """Gives the file as it was uploaded, always as a download and never as a page of ours."""
    _, report = found
    path = services.blobs.path(report.blob, report.name)
    return FileResponse(
        path, media_type=_MEDIA_TYPES[report.format], filename=reading.file_name(report)
    )


@router.get(PATHS["item_reports"])
def reports_page(
    request: Request,
    db: Db,
    seat: Staff,
    item: ItemInPath,
    asked: Annotated[ReportFilter, Depends()],
) -> Response:
    """Lists who has handed in a report, and who has not."""
    return render(
        request,
        "written_reports/list.html",
        seat=seat,
        item=item,
        brief=report_briefs(db, [item]).get(item.id),
        asked=asked,
        page=class_statuses(db, item, asked),
    )


def _show(taken: handing_in.Taken) -> Response:
    address = url_for("written_report", report_id=taken.report.id)
    if taken.is_warning:
        return redirect(address, warning=taken.message)
    return redirect(address, taken.message)
