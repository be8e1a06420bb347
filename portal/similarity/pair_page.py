"""Gathers what the page of a pair, and its export, show."""

from typing import Any

from sqlalchemy.orm import Session

from core.results.similarity import THRESHOLD, Pair
from core.storage.blobs import BlobStore
from portal.audit.log import named
from portal.similarity.authors import members_among, names_of, student_names
from portal.similarity.cases import case_of
from portal.similarity.colouring import stored_highlights
from portal.similarity.pair_status import PairStatus, people_in


def case_values(db: Session, blobs: BlobStore, status: PairStatus) -> dict[str, Any]:
    """Gives the template a pair's scripts, evidence, people and decision."""
    row = status.row
    item = row.report.item
    work = {
        author: {name: blobs.read(blob) for name, blob in scripts.items()}
        for author, scripts in row.scripts.items()
    }
    pair = Pair.model_validate(row.pair)
    highlights = {
        side.author: stored_highlights(db, blobs, pair, side, row.scripts[side.author])
        for side in (pair.a, pair.b)
    }
    return {
        "item": item,
        "row": row,
        "threshold": THRESHOLD,
        "case": case_of(pair, names_of(db, item, work), work, highlights),
        "members": members_among(db, item, people_in(row)),
        "students": student_names(db, item),
        "named": named,
        "pair_status": status,
        "decision": status.decision,
    }
