"""Reads the blob that holds a run's details."""

from contextlib import suppress

from core.db.grading import Run
from core.results.details import RunDetails
from core.storage.blobs import BlobStore, DamagedBlobError


def details_of(run: Run, blobs: BlobStore) -> RunDetails:
    """Reads a run's colouring and data flows. If they are damaged, it does without them."""
    if run.details:
        with suppress(DamagedBlobError):
            return RunDetails.model_validate_json(blobs.read(run.details))
    return RunDetails()
