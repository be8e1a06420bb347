"""A report's pairs as a list, which a filter narrows. Next and Previous walk the same list."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from core.db.similarity import CaseRuling, SimilarityReport, SimilarPair, is_outside_source
from core.results.similarity import whole_percent
from portal.search.class_list import class_list
from portal.search.lists import ListFilter
from portal.search.words import has_words, words_of
from portal.similarity.authors import names_of
from portal.similarity.cases import are_identical
from portal.similarity.decisions import Decisions
from portal.web.cleaning import whole_number

PAGE_SIZE = 50


class ListedPair(NamedTuple):
    """What the list shows of a pair, without its large evidence."""

    id: int
    a: str
    b: str
    score: float
    flagged: bool
    is_identical: bool
    """Whether both sent the same files, byte for byte."""
    ruling: CaseRuling

    @property
    def is_to_review(self) -> bool:
        return self.flagged and self.ruling == CaseRuling.UNDECIDED

    @property
    def has_outside_source(self) -> bool:
        return is_outside_source(self.a) or is_outside_source(self.b)


@dataclass(frozen=True)
class PairFilter(ListFilter):
    """What an instructor narrowed the pairs to. An empty field narrows nothing."""

    decision: str = ""
    """A ruling, or "review" for the flagged pairs that have none."""
    only: str = ""
    """One of "identical", "outside" for pairs with an archive's source, and "class"."""
    threshold: str = ""
    """The least score to list, in per cent."""

    @property
    def least_percent(self) -> int | None:
        typed = self.threshold.strip("% ")
        return whole_number(typed, "the threshold", 0, 100) if typed else None

    def reaches_threshold(self, pair: ListedPair) -> bool:
        """Whether the pair scores the typed threshold or, if there is none, is flagged."""
        least = self.least_percent
        return pair.flagged if least is None else whole_percent(pair.score) >= least

    def keeps(self, pair: ListedPair) -> bool:
        """Whether the pair passes all but the search."""
        if self.least_percent is not None and not self.reaches_threshold(pair):
            return False
        if self.decision == "review":
            has_decision = pair.is_to_review
        else:
            has_decision = self.decision in ("", pair.ruling)
        is_of_sort = {
            "identical": pair.is_identical,
            "outside": pair.has_outside_source,
            "class": not pair.has_outside_source,
        }
        return has_decision and is_of_sort.get(self.only, True)

    def to_review(self, pairs: list[ListedPair]) -> list[ListedPair]:
        """Keeps the undecided pairs that reach the threshold."""
        undecided = (each for each in pairs if each.ruling == CaseRuling.UNDECIDED)
        return [each for each in undecided if self.reaches_threshold(each)]


def listed_pairs(
    db: Session, which: ColumnElement[bool], rulings: Mapping[int, CaseRuling]
) -> list[ListedPair]:
    """Reads pairs, most alike first. `rulings` has those of the decided ones, by id."""
    columns = (SimilarPair.id, SimilarPair.a, SimilarPair.b, SimilarPair.score, SimilarPair.flagged)
    query = select(*columns, SimilarPair.scripts).where(which).order_by(SimilarPair.id)
    pairs = []
    for pair_id, a, b, score, flagged, scripts in db.execute(query):
        is_identical = are_identical(scripts[a], scripts[b])
        ruling = rulings.get(pair_id, CaseRuling.UNDECIDED)
        pairs.append(ListedPair(pair_id, a, b, score, flagged, is_identical, ruling))
    return pairs


def filtered_pairs(db: Session, report: SimilarityReport, asked: PairFilter) -> list[ListedPair]:
    """Lists the pairs of a report that pass the filter."""
    decided = Decisions(db, report.item_id).of_report(report.id)
    rulings = {pair_id: each.ruling for pair_id, each in decided.items()}
    return narrowed(
        db, report, listed_pairs(db, SimilarPair.report_id == report.id, rulings), asked
    )


def narrowed(
    db: Session, report: SimilarityReport, pairs: list[ListedPair], asked: PairFilter
) -> list[ListedPair]:
    """Keeps the pairs that pass the filter. A team is also found by whom its work was sent for."""
    pairs = [each for each in pairs if asked.keeps(each)]
    words = words_of(asked.search)
    if not words:
        return pairs
    item = report.item
    names = names_of(db, item, {key for each in pairs for key in (each.a, each.b)})
    known = {each.user_id: each.searched_text for each in class_list(db, item.assignment.course)}
    sides = (SimilarPair.pair[side]["people"] for side in "ab")
    query = select(SimilarPair.id, *sides).where(SimilarPair.report_id == report.id)
    people = {
        pair_id: " ".join(known.get(user_id, "") for user_id in (*(a or ()), *(b or ())))
        for pair_id, a, b in db.execute(query)
    }
    return [
        each
        for each in pairs
        if has_words(f"{names[each.a]} {names[each.b]} {people.get(each.id, '')}", words)
    ]


@dataclass(frozen=True)
class PlaceInList:
    """Where a pair stands among those that pass a filter, which it may no longer pass itself."""

    previous_id: int | None
    next_id: int | None
    number: int | None
    """Counted from 1. None if the filter leaves it out."""
    total: int
    page: int
    """The page of the list to go back to."""


def place_in_list(pairs: list[ListedPair], pair_id: int) -> PlaceInList:
    """Finds a pair's neighbours by its id, so that one just decided still has some."""
    before = [each.id for each in pairs if each.id < pair_id]
    after = [each.id for each in pairs if each.id > pair_id]
    is_listed = len(before) + len(after) < len(pairs)
    return PlaceInList(
        previous_id=before[-1] if before else None,
        next_id=after[0] if after else None,
        number=len(before) + 1 if is_listed else None,
        total=len(pairs),
        page=len(before) // PAGE_SIZE + 1,
    )
