"""Where one pair stands: its case, whether its report is superseded, and what may be done."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.course.penalties import penalties_in
from core.db.similarity import CaseRuling, Decision, Penalty, SimilarityReport, SimilarPair
from core.results.similarity import Pair
from portal.similarity.decisions import Decided, Decisions
from portal.similarity.reports import current_report

SUPERSEDED = "A later report has superseded this pair. Open the current report and go on there."


@dataclass(frozen=True)
class PairStatus:
    """A pair, with its case and the report that supersedes it, if it has those."""

    row: SimilarPair
    decided: Decided | None
    penalties: list[Penalty]
    """The penalties that were given in its own case."""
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
        """Whether the pair may be exported.

        A superseded one may only while a penalty rests on it, since that can be appealed.
        """
        return self.superseded_by is None or (self.was_judged and bool(self.penalties))

    @property
    def shown(self) -> dict[str, str]:
        """What the form for a decision shows, which somebody else may change meanwhile."""
        note = self.decision.note if self.decision else ""
        return {"note": note, "The decision": self.ruling.capitalize()}


def status_of_pair(db: Session, row: SimilarPair) -> PairStatus:
    """Reads where a pair stands. To act on that, hold the lock on the course's marks first."""
    decisions = Decisions(db, row.report.item_id)
    decided = decisions.of_pair(row.id)
    current = current_report(db, row.report.item_id)
    later = current if current and current.id != row.report_id else None
    return PairStatus(
        row,
        decided,
        penalties_in(db, decided.decision if decided else None),
        superseded_by=later,
        successor_id=decisions.successor(row.id, later.id) if later else None,
    )


def people_in(row: SimilarPair) -> set[int]:
    """Gives the account ids of everyone who can have a penalty for this pair."""
    pair = Pair.model_validate(row.pair)
    return {*pair.a.people, *pair.a.other_people, *pair.b.people, *pair.b.other_people}
