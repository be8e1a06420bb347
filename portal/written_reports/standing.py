"""Whether somebody may hand in a report now, and what its lateness would cost."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.admission import Allowance
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.terms import Terms
from core.course.written_reports import HandedIn, handed_in_reports
from core.db.assignments import Item
from core.db.written_reports import HeldReport


@dataclass(frozen=True)
class Standing:
    """What an upload of a report by one person would meet at one moment."""

    terms: Terms
    team_id: int | None
    people: list[int]
    """Those whom it would be for."""
    current: dict[int, HandedIn]
    """The report that each of them has now, for those who have one."""
    refusal: str | None
    days_late: int
    percent_off: float
    percent_off_now: float | None
    """The least that one of their current reports loses. None if they have no report."""

    @property
    def costs_more(self) -> bool:
        """Whether it would replace a report that loses less for lateness."""
        return self.percent_off_now is not None and self.percent_off > self.percent_off_now


def standing_of(
    db: Session, participation: Participation, seat: Seat, item: Item, moment: datetime
) -> Standing:
    """Works out a person's standing. Staff, who may try the form, are not bound by the terms."""
    user_id = seat.user.id
    terms = participation.terms(user_id)
    team_id = participation.team_of.get(user_id)
    people = participation.partners(user_id)
    # Only the times bind a report: it has no attempts, wait or pause.
    allowance = Allowance(
        terms,
        moment,
        team_id,
        people,
        attempts_left=None,
        cools_until=None,
        paused_until=None,
        is_one_from_a_pause=False,
    )
    reports = handed_in_reports(db, [item], people)
    current = {person: versions[-1] for (_, person), versions in reports.items()}
    losses = [each.percent_off(participation.usual_terms) for each in current.values()]
    days_late = 0 if seat.is_staff else terms.days_late(moment)
    return Standing(
        terms=terms,
        team_id=team_id,
        people=people,
        current=current,
        refusal=None if seat.is_staff else allowance.refusal,
        days_late=days_late,
        percent_off=terms.percent_off_for(days_late),
        percent_off_now=min(losses, default=None),
    )


def waiting_report(db: Session, item: Item, user_id: int) -> HeldReport | None:
    """The late replacement that waits for this person's yes or no."""
    own = select(HeldReport).filter_by(item_id=item.id, user_id=user_id, is_waiting=True)
    return db.scalar(own.order_by(HeldReport.id.desc()).limit(1))
