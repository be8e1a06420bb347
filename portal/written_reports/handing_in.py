"""Takes a report, or holds a late replacement until its sender accepts the cost.

As with a submission, the file is on disk before the database is locked. The caller commits.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from core.course.admission import lock_attempts
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.written_reports import report_briefs
from core.db.assignments import Item
from core.db.base import now
from core.db.written_reports import HeldReport, ReportCredit, ReportFile, WrittenReport
from core.storage.blobs import BlobStore
from core.text.display import counted
from core.uploads.unpack import Source
from portal.web.exceptions import FormError
from portal.written_reports.files import check_file
from portal.written_reports.standing import Standing, standing_of

MAX_PER_DAY = 20
"""For one person and item. Every version is kept, so this is what bounds the disk."""

_NO_PICTURES = "Its pictures are not shown to its readers. To show them, hand in a PDF."


@dataclass(frozen=True)
class Taken:
    """A report that counts from now on, with what to tell its sender."""

    report: WrittenReport
    message: str
    is_warning: bool = False


def hand_in(
    db: Session, blobs: BlobStore, seat: Seat, item: Item, source: Source, received_at: datetime
) -> Taken | HeldReport:
    """Makes a file the current report, unless it is that already or would lose more than it."""
    admitted(db, Participation(db, item.assignment), seat, item, received_at)
    _check_rate(db, seat, item)
    file = check_file(source)
    upload = HeldReport(
        created_at=received_at,
        item_id=item.id,
        user_id=seat.user.id,
        name=file.name,
        format=file.format,
        size=len(file.content),
        blob=blobs.put(file.content),
    )
    standing = admitted(db, lock_attempts(db, item, seat.user.id), seat, item, received_at)
    _check_rate(db, seat, item)
    stop_waiting(db, seat, item)
    if same := _same_report(db, standing, upload):
        return Taken(same, f"{file.name} is the same as your current report, which stays as it is.")
    if standing.costs_more:
        db.add(upload)
        return upload
    taken = take(db, standing, upload, received_at)
    if file.names_pictures:
        return Taken(taken.report, f"{taken.message} {_NO_PICTURES}", is_warning=True)
    return taken


def admitted(
    db: Session, participation: Participation, seat: Seat, item: Item, moment: datetime
) -> Standing:
    """Gives the person's standing, and raises unless a report can be taken at that moment."""
    if not report_briefs(db, [item]):
        raise FormError("This problem does not ask for a report, so none was taken.", 409)
    standing = standing_of(db, participation, seat, item, moment)
    if standing.refusal:
        raise FormError(f"{standing.refusal} The report was not taken.", 409)
    return standing


def take(db: Session, standing: Standing, file: ReportFile, uploaded_at: datetime) -> Taken:
    """Adds a file as the current report of everybody in the standing."""
    report = WrittenReport(
        created_at=uploaded_at,
        item_id=file.item_id,
        user_id=file.user_id,
        team_id=standing.team_id,
        name=file.name,
        format=file.format,
        size=file.size,
        blob=file.blob,
        credits=[ReportCredit(user_id=each) for each in standing.people],
    )
    db.add(report)
    db.flush()
    whose = "your team’s" if len(standing.people) > 1 else "your"
    message = f"Handed in {file.name} as {whose} report."
    if standing.days_late:
        message += f" It is {counted(standing.days_late, 'day')} late."
    return Taken(report, message, is_warning=standing.percent_off > 0)


def stop_waiting(db: Session, seat: Seat, item: Item) -> None:
    """Lets go of any late replacement that waits for this person's answer."""
    own = update(HeldReport).filter_by(item_id=item.id, user_id=seat.user.id)
    db.execute(own.values(is_waiting=False))


def _same_report(db: Session, standing: Standing, upload: ReportFile) -> WrittenReport | None:
    """The report with this content that is current for all whom the upload is for, if any."""
    report_ids = {each.id for each in standing.current.values()}
    if len(report_ids) != 1 or len(standing.current) < len(standing.people):
        return None
    report = db.get_one(WrittenReport, report_ids.pop())
    return report if report.blob == upload.blob else None


def _check_rate(db: Session, seat: Seat, item: Item) -> None:
    since = now() - timedelta(days=1)
    recent = 0
    for table in (WrittenReport, HeldReport):
        own = select(func.count(table.id)).filter_by(item_id=item.id, user_id=seat.user.id)
        recent += db.scalar(own.where(table.created_at > since)) or 0
    if recent >= MAX_PER_DAY:
        raise FormError(
            f"You have sent {MAX_PER_DAY} versions of this report in 24 hours, which is the limit. "
            "Your current one stays. You can replace it once the first of them is a day old.",
            429,
        )
