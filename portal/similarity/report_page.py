"""Gathers what the page of an item's report shows."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from core.db.assignments import Item
from core.db.similarity import Archive, CaseRuling, Penalty, SimilarityReport, SimilarPair
from core.results.similarity import THRESHOLD, MatchingParts, Overview
from portal.search.lists import page_of
from portal.similarity.authors import names_of, student_names
from portal.similarity.decisions import Decisions
from portal.similarity.groups import Link, groups_of
from portal.similarity.links import pair_or_report_url
from portal.similarity.pair_list import PAGE_SIZE, PairFilter, listed_pairs, narrowed
from portal.similarity.reports import current_report


def report_values(db: Session, item: Item, asked: PairFilter) -> dict[str, Any]:
    """Gives the template the current report, the penalties, and what reports compare against."""
    reports = select(SimilarityReport).filter_by(item_id=item.id)
    archives = select(Archive).filter_by(problem_id=item.problem_id).order_by(Archive.id)
    current = current_report(db, item.id)
    values = {
        "item": item,
        "asked": asked,
        "latest": db.scalar(reports.order_by(SimilarityReport.id.desc()).limit(1)),
        "current": current,
        "archives": db.scalars(archives).all(),
    }
    values |= _penalty_values(db, item)
    if current:
        values |= _pair_values(db, current, asked)
    return values


def _penalty_values(db: Session, item: Item) -> dict[str, Any]:
    query = select(Penalty).filter_by(item_id=item.id).options(joinedload(Penalty.decision))
    penalties = db.scalars(query.order_by(Penalty.user_id, Penalty.percent.desc())).all()
    return {"penalties": penalties, "students": student_names(db, item) if penalties else {}}


def _pair_values(db: Session, report: SimilarityReport, asked: PairFilter) -> dict[str, Any]:
    """Gives a report's pairs with their rulings, and the decided pairs that it does not have."""
    item = report.item
    overview = Overview.model_validate(report.overview)
    decisions = Decisions(db, item.id)
    decided = decisions.of_report(report.id)
    carried_over = {each.decision for each in decided.values()}
    earlier = {
        each.pair_id: each.ruling
        for each in decisions.all
        if each not in carried_over and each.ruling != CaseRuling.UNDECIDED
    }
    rulings = {pair_id: each.ruling for pair_id, each in decided.items()}
    pairs = listed_pairs(db, SimilarPair.report_id == report.id, rulings)
    found = narrowed(db, report, pairs, asked)
    page = page_of(found, asked.page, PAGE_SIZE)

    authors = {key for pair in pairs for key in (pair.a, pair.b)}
    authors |= {key for each in decisions.all for key in (each.pair.a, each.pair.b)}
    authors.update(overview.too_short, *overview.identical)
    links = [
        Link(pair.a, pair.b, pair.score, pair_or_report_url(item, pair.id, asked))
        for pair in pairs
        if asked.reaches_threshold(pair) and pair.ruling != CaseRuling.DISMISSED
    ]
    return {
        "overview": overview,
        "threshold": THRESHOLD,
        "pairs": pairs,
        "page": page,
        "matching_parts": _matching_parts(db, [pair.id for pair in page.rows]),
        "earlier_pairs": listed_pairs(db, SimilarPair.id.in_(earlier), earlier),
        "to_review": asked.to_review(found),
        "pair_of_decision": {each.decision.id: pair_id for pair_id, each in decided.items()},
        "names": names_of(db, item, authors),
        "groups": groups_of(links),
    }


def _matching_parts(db: Session, pair_ids: list[int]) -> dict[int, MatchingParts]:
    """Gives the part of the work from which each pair's score comes, if it comes from one."""
    query = select(SimilarPair.id, SimilarPair.pair["evidence"]["part"])
    rows = db.execute(query.where(SimilarPair.id.in_(pair_ids)))
    return {pair_id: MatchingParts.model_validate(part) for pair_id, part in rows if part}
