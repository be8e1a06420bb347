"""Gathers what the page of an item's report shows."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from core.db.assignments import Item
from core.db.similarity import Archive, CaseRuling, Penalty, SimilarityReport, SimilarPair
from core.results.similarity import THRESHOLD, MatchingParts, Overview, Pair
from portal.similarity.authors import names_of, student_names
from portal.similarity.decisions import Decisions, is_to_review
from portal.similarity.groups import Link, groups_of
from portal.similarity.reports import current_report
from portal.web.urls import url_for

PAIRS_SHOWN = 50


def report_values(db: Session, item: Item, page: int = 1) -> dict[str, Any]:
    """Gives the template the current report, the penalties, and what reports compare against."""
    reports = select(SimilarityReport).filter_by(item_id=item.id)
    archives = select(Archive).filter_by(problem_id=item.problem_id).order_by(Archive.id)
    current = current_report(db, item.id)
    values = {
        "item": item,
        "latest": db.scalar(reports.order_by(SimilarityReport.id.desc()).limit(1)),
        "current": current,
        "archives": db.scalars(archives).all(),
    }
    values |= _penalty_values(db, item)
    if current:
        values |= _pair_values(db, current, page)
    return values


def _penalty_values(db: Session, item: Item) -> dict[str, Any]:
    query = select(Penalty).filter_by(item_id=item.id).options(joinedload(Penalty.decision))
    penalties = db.scalars(query.order_by(Penalty.user_id, Penalty.percent.desc())).all()
    return {"penalties": penalties, "students": student_names(db, item) if penalties else {}}


def _pair_values(db: Session, report: SimilarityReport, page: int) -> dict[str, Any]:
    """Gives a report's pairs with their rulings, and the decided pairs that it does not have."""
    item = report.item
    overview = Overview.model_validate(report.overview)
    query = select(
        SimilarPair.id, SimilarPair.a, SimilarPair.b, SimilarPair.score, SimilarPair.flagged
    )
    pairs = db.execute(query.filter_by(report_id=report.id).order_by(SimilarPair.id)).all()
    flagged = [pair for pair in pairs if pair.flagged]

    decisions = Decisions(db, item.id)
    decided = decisions.of_report(report.id)
    carried_over = {each.decision for each in decided.values()}
    earlier = [
        each
        for each in decisions.all
        if each not in carried_over and each.ruling != CaseRuling.UNDECIDED
    ]
    rulings = {each.pair_id: each.ruling for each in earlier}
    rulings |= {pair_id: each.ruling for pair_id, each in decided.items()}

    on_page = pairs[(page - 1) * PAIRS_SHOWN : page * PAIRS_SHOWN]
    authors = {key for pair in pairs for key in (pair.a, pair.b)}
    authors |= {key for each in decisions.all for key in (each.pair.a, each.pair.b)}
    authors.update(overview.too_short, *overview.identical)
    links = [
        Link(pair.a, pair.b, pair.score, url_for("similar_pair", item, pair_id=pair.id))
        for pair in flagged
        if rulings.get(pair.id) != CaseRuling.DISMISSED
    ]
    return {
        "overview": overview,
        "threshold": THRESHOLD,
        "pairs": on_page,
        "matching_parts": _matching_parts(db, [pair.id for pair in on_page]),
        "earlier_pairs": [each.pair for each in earlier],
        "page": page,
        "has_more": len(pairs) > page * PAIRS_SHOWN,
        "flagged_count": len(flagged),
        "to_review": [pair for pair in flagged if is_to_review(pair.id, decided)],
        "rulings": rulings,
        "pair_of_decision": {each.decision.id: pair_id for pair_id, each in decided.items()},
        "names": names_of(db, item, authors),
        "groups": groups_of(links),
    }


def _matching_parts(db: Session, pair_ids: list[int]) -> dict[int, MatchingParts | None]:
    """Gives the part of the work from which each pair's score comes, if it comes from one."""
    rows = db.execute(select(SimilarPair.id, SimilarPair.pair).where(SimilarPair.id.in_(pair_ids)))
    return {row.id: Pair.model_validate(row.pair).evidence.part for row in rows}
