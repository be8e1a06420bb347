"""Gathers what the page of a pair, and its export, show."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.similarity import SimilarPair
from core.results.similarity import THRESHOLD, Pair
from core.storage.blobs import BlobStore
from portal.audit.log import named
from portal.similarity.authors import members_among, names_of, student_names
from portal.similarity.cases import case_of
from portal.similarity.pair_status import PairStatus, people_in


def case_values(db: Session, blobs: BlobStore, status: PairStatus) -> dict[str, Any]:
    """Gives the template a pair's scripts, evidence, people and decision."""
    row = status.row
    item = row.report.item
    work = {
        author: {name: blobs.read(blob) for name, blob in scripts.items()}
        for author, scripts in row.scripts.items()
    }
    return {
        "item": item,
        "row": row,
        "threshold": THRESHOLD,
        "case": case_of(Pair.model_validate(row.pair), names_of(db, item, work), work),
        "members": members_among(db, item, people_in(row)),
        "students": student_names(db, item),
        "named": named,
        "pair_status": status,
        "decision": status.decision,
    }


def neighbours_of(db: Session, row: SimilarPair) -> tuple[int | None, int | None]:
    """Finds the ids of the pairs before and after this one in its report."""
    others = select(SimilarPair.id).filter_by(report_id=row.report_id).limit(1)
    before = db.scalar(others.where(SimilarPair.id < row.id).order_by(SimilarPair.id.desc()))
    after = db.scalar(others.where(SimilarPair.id > row.id).order_by(SimilarPair.id))
    return before, after
