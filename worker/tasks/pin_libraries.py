"""Pins a version's `libraries`: it stores their jars as blobs, before the version is verified."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import select

from core.db.grading import ProblemVersion
from core.services import Services
from core.storage.blobs import BlobStore, DamagedBlobError
from problems.pinned_libraries import LOCK_FILE, STORED_AS, stored_libraries
from problems.stored import StoredFile
from worker.libraries.lock import is_lock_for, lock_text
from worker.libraries.resolving import resolve


def pin_libraries(services: Services, problem_id: int, libraries: Sequence[str]) -> dict[str, Any]:
    """Gives the entry for a version's datasets that names its jars.

    While a problem's `libraries` stay the same, so do its jars, and Maven is not needed.
    """
    query = select(ProblemVersion.datasets).filter_by(problem_id=problem_id)
    with services.session() as db:
        earlier = db.scalars(query.order_by(ProblemVersion.id.desc())).all()
    for datasets in earlier:
        stored: dict[str, Any] | None = datasets.get(STORED_AS)
        if stored and _can_be_kept(stored, libraries, services.blobs):
            return stored
    return _resolve_and_store(libraries, services.blobs)


def _can_be_kept(stored: dict[str, Any], libraries: Sequence[str], blobs: BlobStore) -> bool:
    """Whether stored jars are those of these libraries, and are all whole."""
    try:
        if not is_lock_for(libraries, blobs.read(stored["expected"]["blob"]).decode()):
            return False
        for jar in stored["inputs"].values():
            blobs.path(jar["blob"])
    except DamagedBlobError:
        return False
    return True


def _resolve_and_store(libraries: Sequence[str], blobs: BlobStore) -> dict[str, Any]:
    def stored(path: Path) -> StoredFile:
        return StoredFile(name=path.name, size=path.stat().st_size, blob=blobs.put_file(path))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pins = resolve(libraries, folder)
        (folder / LOCK_FILE).write_text(lock_text(libraries, pins))
        jars = [stored(folder / pin.coordinate.file_name) for pin in pins]
        return stored_libraries(stored(folder / LOCK_FILE), jars)
