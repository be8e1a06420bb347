"""Finds the case that a pair belongs to, so that a decision carries over to later reports.

A case goes by people, and by the content of an outside source. A team's id or an archive's title
can change while the matter stays the same, and stay the same while the matter changes.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from core.db.similarity import CaseRuling, Decision, SimilarPair
from core.results.similarity import PairSide


@dataclass(frozen=True)
class _Party:
    """One side of a pair, as far as it tells one case from another."""

    people: frozenset[int]
    """The ids of their accounts. Empty for an outside source."""
    work: frozenset[str]
    """The blobs of its scripts."""

    @property
    def identities(self) -> Iterable[Hashable]:
        """What its decisions are looked up by: its people, or for an outside source its scripts."""
        return self.people or [self.work]

    def continues(self, judged: "_Party") -> bool:
        """Whether this is the party that was judged. New people with new scripts are not."""
        if not (self.people and judged.people):
            return self == judged
        if self.work == judged.work:
            return not self.people.isdisjoint(judged.people)
        return self.people <= judged.people


_Parties = tuple[_Party, _Party]


@dataclass(frozen=True)
class Decided:
    """The decision of a pair's case, and how it bears on that pair."""

    decision: Decision
    has_same_scripts: bool
    """The pair shows the scripts that were judged."""

    @property
    def ruling(self) -> CaseRuling:
        """The ruling for this pair.

        A dismissal does not cover other scripts, which may be a new copy.
        """
        if self.decision.ruling == CaseRuling.DISMISSED and not self.has_same_scripts:
            return CaseRuling.UNDECIDED
        return self.decision.ruling


class Decisions:
    """Every decision on one item, read once."""

    def __init__(self, db: Session, item_id: int) -> None:
        self._db = db
        query = select(Decision).filter_by(item_id=item_id).order_by(Decision.id)
        self.all = db.scalars(query).all()
        decided = select(Decision.pair_id).filter_by(item_id=item_id)
        self._judged = _parties_of(db, SimilarPair.id.in_(decided)) if self.all else {}
        self._by_identity: dict[Hashable, list[Decision]] = defaultdict(list)
        for decision in self.all:
            # One that was decided again between the two queries is left for the next reading.
            for party in self._judged.get(decision.pair_id, ()):
                for identity in party.identities:
                    self._by_identity[identity].append(decision)

    def of_report(self, report_id: int) -> dict[int, Decided]:
        """Finds the decision for each of a report's pairs that has a case, by the pair's id."""
        return self._of_pairs(SimilarPair.report_id == report_id)

    def of_pair(self, pair_id: int) -> Decided | None:
        """Finds the decision in a pair's case. None if it has no case."""
        return self._of_pairs(SimilarPair.id == pair_id).get(pair_id)

    def successor(self, pair_id: int, report_id: int) -> int | None:
        """Finds the id of the pair that takes this one's place in a later report, if any does."""
        earlier = _parties_of(self._db, SimilarPair.id == pair_id)[pair_id]
        later = _parties_of(self._db, SimilarPair.report_id == report_id)
        for later_id, parties in later.items():
            if _is_same_case(parties, earlier):
                return later_id
        return None

    def _of_pairs(self, which: ColumnElement[bool]) -> dict[int, Decided]:
        pairs = _parties_of(self._db, which) if self.all else {}
        found = {pair_id: self._find(pair_id, parties) for pair_id, parties in pairs.items()}
        return {pair_id: decided for pair_id, decided in found.items() if decided}

    def _find(self, pair_id: int, parties: _Parties) -> Decided | None:
        """Finds the decision made on this very pair, or else the latest on the same parties."""
        possible = [
            decision
            for identity in parties[0].identities
            for decision in self._by_identity.get(identity, ())
            if _is_same_case(parties, self._judged[decision.pair_id])
        ]
        if not possible:
            return None
        on_this_pair = [each for each in possible if each.pair_id == pair_id]
        decision = max(on_this_pair or possible, key=lambda each: each.decided_at)
        judged = self._judged[decision.pair_id]
        has_same_scripts = {each.work for each in parties} == {each.work for each in judged}
        return Decided(decision, has_same_scripts)


def _is_same_case(parties: _Parties, judged: _Parties) -> bool:
    """Whether these are the two parties that were judged, in either order."""
    a, b = parties
    judged_a, judged_b = judged
    if a.continues(judged_a) and b.continues(judged_b):
        return True
    return a.continues(judged_b) and b.continues(judged_a)


def _parties_of(db: Session, which: ColumnElement[bool]) -> dict[int, _Parties]:
    """Reads the parties of these pairs, by id. Their large evidence stays in the database."""

    def party(stored: object, scripts: Mapping[str, Mapping[str, str]]) -> _Party:
        side = PairSide.model_validate(stored)
        return _Party(frozenset(side.people), frozenset(scripts[side.author].values()))

    query = (
        select(SimilarPair.id, SimilarPair.scripts, SimilarPair.pair["a"], SimilarPair.pair["b"])
        .where(which)
        .order_by(SimilarPair.id)
    )
    return {
        pair_id: (party(a, scripts), party(b, scripts))
        for pair_id, scripts, a, b in db.execute(query)
    }
