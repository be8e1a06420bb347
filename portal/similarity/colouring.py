"""Finds the colouring that workers stored for a pair's code. The portal parses none itself."""

from collections.abc import Mapping

from sqlalchemy.orm import Session

from core.db.grading import Submission
from core.db.similarity import is_outside_source
from core.results.details import Highlight
from core.results.similarity import Pair, PairSide
from core.storage.blobs import BlobStore
from core.storage.run_details import details_of


def stored_highlights(
    db: Session, blobs: BlobStore, pair: Pair, side: PairSide, scripts: Mapping[str, str]
) -> Mapping[str, tuple[Highlight, ...]]:
    """Gives the highlights of one side's scripts, whose blobs are in `scripts`, by name.

    A submission has those of its run, and an outside source has its own in the pair. Code that has
    none, such as a source in an older report, is shown plain.
    """
    if is_outside_source(side.author):
        return pair.source_highlights
    submission = db.get(Submission, side.attempt)
    if submission is None:
        return {}
    highlights = details_of(submission.run, blobs).highlights
    # By content, so that nothing is coloured as another file was.
    by_blob = {blob: highlights.get(name, ()) for name, blob in submission.scripts.items()}
    return {name: by_blob.get(blob, ()) for name, blob in scripts.items()}
