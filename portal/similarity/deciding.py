"""An instructor's decision in a case.

A case is undecided, confirmed or dismissed, and can go from any of these to any other, but:

- Confirming needs a note, and a pair of the current report.
- A confirmed case is dismissed or reopened only once its penalties are undone.
- On a superseded pair, a decision that was made there can be taken back, and no other made.
"""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.seat import Seat
from core.db.base import now
from core.db.people import User
from core.db.similarity import CaseRuling, Decision, Penalty, SimilarPair
from core.text.display import listed
from portal.audit.log import Topic, record
from portal.similarity.authors import case_title, student_names
from portal.similarity.forms import DecisionForm
from portal.similarity.pair_list import PairFilter, filtered_pairs
from portal.similarity.pair_status import SUPERSEDED, PairStatus, people_in, status_of_pair
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.stamps import compare_stamp

_DONE = {
    CaseRuling.CONFIRMED: "Confirmed",
    CaseRuling.DISMISSED: "Dismissed",
    CaseRuling.UNDECIDED: "Reopened",
}


@dataclass(frozen=True)
class DecisionMade:
    """What came of deciding a case."""

    message: str
    ruling: CaseRuling
    is_superseded: bool
    """Whether it was made on a pair of a superseded report."""


def decide_case(
    db: Session, seat: Seat, row: SimilarPair, form: FormInput[DecisionForm]
) -> DecisionMade:
    """Confirms, dismisses or reopens a pair's case. The caller commits."""
    chosen = form.validated()
    item = row.report.item
    lock_marks(db, seat.course.id)  # or a penalty could be set while its case is dismissed
    status = status_of_pair(db, row)
    compare_stamp(form.typed, status.shown)
    if chosen.ruling == CaseRuling.CONFIRMED:
        _check_may_confirm(status, chosen.note)
    else:
        _check_may_dismiss_or_reopen(db, status)
    _save_decision(db, status, chosen, seat.user)
    done = f"{_DONE[chosen.ruling]} {case_title(db, row)}"
    reason = f": {chosen.note}" if chosen.note else ""
    record(db, seat, Topic.SIMILARITY, f"{done} in {item.label}{reason}", about=people_in(row))
    return DecisionMade(f"{done}.", chosen.ruling, is_superseded=status.superseded_by is not None)


def pair_to_show_next(
    db: Session, row: SimilarPair, made: DecisionMade, asked: PairFilter
) -> int | None:
    """Finds the id of the pair to go to after a decision. None if the filter has none left.

    Only a dismissal moves on, since a penalty or an export usually follows a confirmation.
    """
    if made.ruling != CaseRuling.DISMISSED:
        return row.id
    if made.is_superseded:
        return None
    waiting = [each.id for each in asked.to_review(filtered_pairs(db, row.report, asked))]
    from_here = [each for each in waiting if each >= row.id]
    return next(iter(from_here or waiting), None)


def _check_may_confirm(status: PairStatus, note: str) -> None:
    if status.superseded_by:
        raise FormError(SUPERSEDED, 409)
    if not note:
        raise FormError("Say in the note why you confirm it.")


def _check_may_dismiss_or_reopen(db: Session, status: PairStatus) -> None:
    if status.superseded_by and not status.was_judged:
        raise FormError(SUPERSEDED, 409)
    if penalised := _penalised_for(db, status):
        names = student_names(db, status.row.report.item)
        whom = listed([names.get(user.id, user.name) for user in penalised])
        raise FormError(f"First undo the penalty for {whom}.")


def _save_decision(db: Session, status: PairStatus, chosen: DecisionForm, reviewer: User) -> None:
    """Records the ruling in the pair's case, which this opens if there is none."""
    decision = status.decision or Decision(item_id=status.row.report.item_id, note="")
    keeps_old_note = chosen.ruling == CaseRuling.UNDECIDED and not chosen.note
    if not keeps_old_note:
        decision.note = chosen.note
    decision.pair = status.row
    decision.ruling = chosen.ruling
    decision.reviewer = reviewer
    decision.decided_at = now()
    db.add(decision)


def _penalised_for(db: Session, status: PairStatus) -> list[User]:
    """Lists the people whose penalties rest on this case being confirmed."""
    case = status.decision
    if case is None or case.ruling != CaseRuling.CONFIRMED:
        return []
    penalties = status.penalties + _caseless_penalties_resting_on(db, case)
    return list(dict.fromkeys(each.user for each in penalties))


def _caseless_penalties_resting_on(db: Session, case: Decision) -> list[Penalty]:
    """Finds the penalties of no known case that only this confirmed case can account for."""
    caseless = select(Penalty).filter_by(item_id=case.item_id, decision_id=None)
    penalties = list(db.scalars(caseless.where(Penalty.user_id.in_(people_in(case.pair)))))
    if penalties:
        confirmed = select(Decision).filter_by(item_id=case.item_id, ruling=CaseRuling.CONFIRMED)
        for other in db.scalars(confirmed.where(Decision.id != case.id)).all():
            accused = people_in(other.pair)
            penalties = [each for each in penalties if each.user_id not in accused]
    return penalties
