"""What the box on a problem's page shows, in which a student hands in the report."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.credits import belongs_to
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.written_reports import current_report, report_briefs
from core.db.assignments import Item
from core.db.base import now
from core.db.grading import Submission
from core.db.people import User
from core.db.written_reports import HeldReport, WrittenReport
from core.uploads.unpack import MAX_UPLOAD
from portal.access.offers import Offer
from portal.written_reports.standing import Standing, standing_of, waiting_report
from portal.written_reports.strays import stray_report


@dataclass(frozen=True)
class ReportBox:
    """An item's request for a report, as one person finds it."""

    seat: Seat
    item: Item
    brief: str
    standing: Standing
    current: WrittenReport | None
    days_late: int
    """That of the current report."""
    held: HeldReport | None
    left_out: list[str]
    """The names of today's teammates for whom the current report does not count."""
    stray: str | None
    """While no report is in, a document that came with their latest code."""
    max_bytes: int = MAX_UPLOAD


def report_box(db: Session, seat: Seat, offer: Offer) -> ReportBox | None:
    """Gathers what the box shows. None if this offer asks for no report."""
    item = offer.item
    brief = report_briefs(db, [item]).get(item.id) if item else None
    if item is None or brief is None:
        return None
    user_id = seat.user.id
    participation = Participation(db, item.assignment)
    standing = standing_of(db, participation, seat, item, now())
    own = standing.current.get(user_id)
    without_it = [each for each in standing.people if own and standing.current.get(each) != own]
    return ReportBox(
        seat=seat,
        item=item,
        brief=brief,
        standing=standing,
        current=current_report(db, item, user_id),
        days_late=own.days_late(participation.usual_terms) if own and not seat.is_staff else 0,
        held=waiting_report(db, item, user_id),
        left_out=[db.get_one(User, each).name for each in without_it],
        stray=None if own else _latest_stray(db, item, user_id),
    )


def _latest_stray(db: Session, item: Item, user_id: int) -> str | None:
    own = select(Submission).where(Submission.item_id == item.id, belongs_to(user_id))
    latest = db.scalar(own.order_by(Submission.id.desc()).limit(1))
    return stray_report(latest) if latest else None
