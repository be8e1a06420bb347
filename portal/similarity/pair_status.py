"""Where one pair stands: its case, whether its report is superseded, and what may be done."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.penalties import penalties_in
from core.db.base import now
from core.db.people import User
from core.db.similarity import CaseRuling, Decision, Penalty, SimilarityReport, SimilarPair
from core.results.similarity import Pair
from core.text.display import listed
from portal.similarity.authors import student_names
from portal.similarity.decisions import Decided, Decisions, current_report
from portal.web.exceptions import FormError

SUPERSEDED = "A later report has superseded this pair. Open the current report and go on there."


@dataclass(frozen=True)
class PairStatus:
    row: SimilarPair
    decided: Decided | None
    penalties: list[Penalty]
    """Those of its own case."""
    superseded_by: SimilarityReport | None
    successor_id: int | None
    """The pair that takes its place in that report, if any does."""

    @property
    def decision(self) -> Decision | None:
        return self.decided.decision if self.decided else None

    @property
    def ruling(self) -> CaseRuling:
        return self.decided.ruling if self.decided else CaseRuling.UNDECIDED

    @property
    def was_judged(self) -> bool:
        """Whether its case was last decided on this very pair."""
        return self.decision is not None and self.decision.pair_id == self.row.id

    @property
    def may_be_exported(self) -> bool:
        """A superseded pair may only while a penalty rests on it, since that can be appealed."""
        return self.superseded_by is None or (self.was_judged and bool(self.penalties))

    @property
    def shown(self) -> dict[str, str]:
        """What the form for a decision shows, which somebody else may change meanwhile."""
        note = self.decision.note if self.decision else ""
        return {"note": note, "The decision": self.ruling.capitalize()}


def status_of_pair(db: Session, row: SimilarPair) -> PairStatus:
    decisions = Decisions(db, row.report.item_id)
    decided, current = decisions.of_pair(row.id), current_report(db, row.report.item_id)
    later = current if current and current.id != row.report_id else None
    return PairStatus(
        row,
        decided,
        penalties_in(db, decided.decision if decided else None),
        superseded_by=later,
        successor_id=decisions.successor(row.id, later.id) if later else None,
    )


def decide(
    db: Session, pair_status: PairStatus, ruling: CaseRuling, note: str, reviewer: User
) -> Decision:
    """Records a ruling in the pair's case, which this opens if there is none.

    On a superseded pair, a decision that was made there can be taken back, and no other made.
    """
    if pair_status.superseded_by and (ruling == CaseRuling.CONFIRMED or not pair_status.was_judged):
        raise FormError(SUPERSEDED, 409)
    if ruling == CaseRuling.CONFIRMED and not note:
        raise FormError("Say in the note why you confirm it.")
    if ruling != CaseRuling.CONFIRMED and (users := _penalised_for(db, pair_status)):
        names = student_names(db, pair_status.row.report.item)
        whom = listed([names.get(user.id, user.name) for user in users])
        raise FormError(f"First undo the penalty for {whom}.")
    decision = pair_status.decision or Decision(item_id=pair_status.row.report.item_id, note="")
    if note or ruling != CaseRuling.UNDECIDED:
        decision.note = note
    decision.pair, decision.ruling = pair_status.row, ruling
    decision.reviewer, decision.decided_at = reviewer, now()
    db.add(decision)
    return decision


def people_in(row: SimilarPair) -> set[int]:
    """Everyone who can have a penalty for this pair."""
    pair = Pair.model_validate(row.pair)
    return {*pair.a.people, *pair.a.other_people, *pair.b.people, *pair.b.other_people}


def _penalised_for(db: Session, pair_status: PairStatus) -> list[User]:
    """Those with a penalty in this case, or with one of no known case that only this bears out."""
    case = pair_status.decision
    if case is None or case.ruling != CaseRuling.CONFIRMED:
        return []
    caseless = select(Penalty).filter_by(item_id=case.item_id, decision_id=None)
    unexplained = db.scalars(caseless.where(Penalty.user_id.in_(people_in(case.pair)))).all()
    if unexplained:
        confirmed = select(Decision).filter_by(item_id=case.item_id, ruling=CaseRuling.CONFIRMED)
        for other in db.scalars(confirmed.where(Decision.id != case.id)).all():
            accused = people_in(other.pair)
            unexplained = [each for each in unexplained if each.user_id not in accused]
    return list(dict.fromkeys(each.user for each in (*pair_status.penalties, *unexplained)))
