"""Asks about a late replacement, and takes or drops it. The caller commits."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from core.course.admission import lock_attempts
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.terms import TIME_TO_CHOOSE
from core.course.written_reports import current_report
from core.db.assignments import Item
from core.db.base import now
from core.db.written_reports import HeldReport, WrittenReport
from portal.web.exceptions import FormError
from portal.web.stamps import ShownValues, compare_stamp
from portal.written_reports.handing_in import Taken, admitted, stop_waiting, take
from portal.written_reports.standing import Standing, standing_of, waiting_report

NOTHING_WAITS = "No replacement is waiting for your answer, so nothing was changed."


@dataclass(frozen=True)
class LateQuestion:
    """Whether to replace a report with one that is later."""

    held: HeldReport
    current: WrittenReport | None
    moment: datetime
    """When the replacement would count as handed in."""
    standing: Standing

    @property
    def shown(self) -> ShownValues:
        """What a yes is a yes to."""
        return {
            "The new file": _described(self.held),
            "The current report": _described(self.current) if self.current else "none",
            "The late penalty": f"{self.standing.percent_off:g}%",
        }


def late_question(
    db: Session, participation: Participation, seat: Seat, item: Item
) -> LateQuestion | None:
    """Finds the replacement that waits for this person, with what it would cost now."""
    held = waiting_report(db, item, seat.user.id)
    if held is None:
        return None
    # Or a file could be parked, and taken days later as if it had come in time.
    moment = held.created_at if now() - held.created_at <= TIME_TO_CHOOSE else now()
    standing = standing_of(db, participation, seat, item, moment)
    return LateQuestion(held, current_report(db, item, seat.user.id), moment, standing)


def accept(db: Session, seat: Seat, item: Item, typed: Mapping[str, str]) -> Taken:
    """Takes the waiting replacement, if it and its cost are still what the form showed."""
    participation = lock_attempts(db, item, seat.user.id)
    question = late_question(db, participation, seat, item)
    if question is None:
        raise FormError(NOTHING_WAITS, 409)
    standing = admitted(db, participation, seat, item, question.moment)
    compare_stamp(typed, question.shown)
    taken = take(db, standing, question.held, question.moment)
    db.delete(question.held)
    return taken


def decline(db: Session, seat: Seat, item: Item) -> str:
    """Drops the waiting replacement, and returns what to tell its sender."""
    lock_attempts(db, item, seat.user.id)
    held = waiting_report(db, item, seat.user.id)
    if held is None:
        raise FormError(NOTHING_WAITS, 409)
    stop_waiting(db, seat, item)
    return f"{held.name} was not handed in. Your report stays as it was."


def _described(file: HeldReport | WrittenReport) -> str:
    return f"{file.name} ({file.blob[:8]})"
