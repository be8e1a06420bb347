"""Finds a report for somebody who may read it, and gets it ready to be shown or downloaded."""

import re
from dataclasses import dataclass

from markupsafe import Markup
from sqlalchemy import or_, select
from sqlalchemy.orm import Session, joinedload

from core.course.participation import Participation
from core.course.seat import Seat
from core.course.written_reports import as_handed_in, people_of_report, report_counts_for
from core.db.assignments import Item
from core.db.people import User
from core.db.written_reports import ReportFormat, WrittenReport
from core.storage.blobs import BlobStore, DamagedBlobError
from portal.access.seats import seat_in
from portal.web.exceptions import NotFoundError
from portal.web.markdown import statement_html
from portal.written_reports.files import markdown_text

_ENDINGS = {ReportFormat.PDF: "pdf", ReportFormat.MARKDOWN: "md"}
_LONGEST_STEM = 60


@dataclass(frozen=True)
class Reading:
    """A report as a page shows it."""

    report: WrittenReport
    days_late: int
    percent_off: float
    html: Markup | None = None
    """Markdown, made safe. None for a PDF, which the browser fetches and draws."""
    fault: str | None = None
    """Why its file cannot be read."""


def report_for(db: Session, user: User, report_id: int) -> tuple[Seat, WrittenReport]:
    """Finds a report that the user may read, with their seat in its course."""
    report = db.get(WrittenReport, report_id)
    if report is None:
        raise NotFoundError
    seat = seat_in(db, user, report.item.assignment.course)
    if not (seat.is_staff or user.id in people_of_report(report)):
        raise NotFoundError
    return seat, report


def reading_of(db: Session, blobs: BlobStore, report: WrittenReport) -> Reading:
    """Gets a report ready to be shown. A damaged file spoils only this part of a page."""
    handed_in = as_handed_in(db, [report.id])[report.id]
    terms = Participation(db, report.item.assignment).usual_terms
    days_late = handed_in.days_late(terms)
    percent_off = handed_in.percent_off(terms)
    if report.format is ReportFormat.PDF:
        return Reading(report, days_late, percent_off)
    try:
        text = markdown_text(blobs.read(report.blob, report.name))
    except DamagedBlobError as error:
        return Reading(report, days_late, percent_off, fault=str(error))
    return Reading(report, days_late, percent_off, html=statement_html(text))


def versions_of(db: Session, item: Item, user_id: int) -> list[WrittenReport]:
    """Lists the reports that a person sent or that count for them, newest first."""
    own = or_(WrittenReport.user_id == user_id, report_counts_for(user_id))
    query = select(WrittenReport).where(WrittenReport.item_id == item.id, own)
    query = query.options(joinedload(WrittenReport.user))
    return list(db.scalars(query.order_by(WrittenReport.id.desc())))


def names_of(db: Session, report: WrittenReport) -> list[str]:
    """The names of the people whom a report counts for."""
    user_ids = [each.user_id for each in report.credits if each.counts]
    return list(db.scalars(select(User.name).where(User.id.in_(user_ids)).order_by(User.name)))


def file_name(report: WrittenReport) -> str:
    """Names a report's download by its problem and sender. Nothing of the uploaded name is used."""
    words = re.findall(r"[^\W_]+", f"{report.item.problem.slug} {report.user.name}")
    return f"{'-'.join(words)[:_LONGEST_STEM]}-report-{report.id}.{_ENDINGS[report.format]}"
