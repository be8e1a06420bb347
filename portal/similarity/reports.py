"""Starts similarity reports, and finds those that there are."""

from collections.abc import Iterable

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.db.assignments import Item
from core.db.locks import lock_row
from core.db.similarity import SimilarityReport, SimilarPair
from core.db.work import WorkState


def start_report(db: Session, item: Item) -> SimilarityReport | None:
    """Adds a report for the caller to commit and send. None if one is queued already."""
    lock_row(db, Item, item.id)
    queued = select(SimilarityReport.id).filter_by(item_id=item.id, state=WorkState.QUEUED)
    if db.scalar(queued) is not None:
        return None
    report = SimilarityReport(item_id=item.id)
    db.add(report)
    return report


def current_report(db: Session, item_id: int) -> SimilarityReport | None:
    """Finds the item's latest finished report, which supersedes the earlier ones."""
    done = select(SimilarityReport).filter_by(item_id=item_id, state=WorkState.DONE)
    return db.scalar(done.order_by(SimilarityReport.id.desc()).limit(1))


def latest_reports(db: Session, items: Iterable[Item]) -> dict[int, SimilarityReport]:
    """Finds each item's latest report, finished or not, by the item's id."""
    item_ids = [item.id for item in items]
    query = select(SimilarityReport).where(SimilarityReport.item_id.in_(item_ids))
    return {each.item_id: each for each in db.scalars(query.order_by(SimilarityReport.id))}


def count_flagged(db: Session, reports: Iterable[SimilarityReport]) -> dict[int, int]:
    """Counts the flagged pairs of each report that has any, by its id."""
    query = select(SimilarPair.report_id, func.count()).group_by(SimilarPair.report_id)
    of_reports = SimilarPair.report_id.in_([each.id for each in reports])
    return dict(db.execute(query.where(of_reports, SimilarPair.flagged)).all())
