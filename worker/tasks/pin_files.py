"""Pins a version's `libraries` and `packages`: it stores their files as blobs, before verifying."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import select

from core.db.grading import ProblemVersion
from core.services import Services
from core.storage.blobs import BlobStore, DamagedBlobError
from problems.manifest import Manifest
from problems.pinned_files import LIBRARIES, PACKAGES, PinnedFiles, stored_entry
from problems.stored import StoredFile
from sandbox.runtimes.pins import write_pins
from sandbox.sandbox import Sandbox
from worker.libraries.resolving import resolve
from worker.packages import lock, resolving

Fetch = Callable[[Path], str]
"""Fills an empty folder with files, and gives their pins as a lock file lists them."""


def pin_files(
    services: Services, problem_id: int, manifest: Manifest, sandbox: Sandbox
) -> dict[str, Any]:
    """Gives the entries for a version's datasets that name its jars and its wheels."""
    pin = partial(_pin, services, problem_id)
    entries = {}
    if libraries := manifest.libraries:
        entries[LIBRARIES.stored_as] = pin(
            LIBRARIES, LIBRARIES.heading(libraries), lambda to: write_pins(resolve(libraries, to))
        )
    if manifest.packages_to_pin:
        resolving.refuse_unlisted(manifest)
        python = sandbox.python(manifest.python)
        entries[PACKAGES.stored_as] = pin(
            PACKAGES,
            lock.heading(manifest, python),
            lambda to: write_pins(resolving.resolve(manifest, python, to)),
        )
    return entries


def _pin(
    services: Services, problem_id: int, pinned: PinnedFiles, heading: str, fetch: Fetch
) -> dict[str, Any]:
    """Gives one entry. While a problem asks for the same, it keeps its files and fetches none."""
    query = select(ProblemVersion.datasets).filter_by(problem_id=problem_id)
    with services.session() as db:
        earlier = db.scalars(query.order_by(ProblemVersion.id.desc())).all()
    for datasets in earlier:
        stored: dict[str, Any] | None = datasets.get(pinned.stored_as)
        if stored and _can_be_kept(stored, heading, services.blobs):
            return stored
    return _fetch_and_store(pinned, heading, fetch, services.blobs)


def _can_be_kept(stored: dict[str, Any], heading: str, blobs: BlobStore) -> bool:
    """Whether stored files were pinned under this heading, and are all whole."""
    try:
        if not blobs.read(stored["expected"]["blob"]).decode().startswith(heading):
            return False
        for file in stored["inputs"].values():
            blobs.path(file["blob"])
    except DamagedBlobError:
        return False
    return True


def _fetch_and_store(
    pinned: PinnedFiles, heading: str, fetch: Fetch, blobs: BlobStore
) -> dict[str, Any]:
    def stored(path: Path) -> StoredFile:
        return StoredFile(name=path.name, size=path.stat().st_size, blob=blobs.put_file(path))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pins = fetch(folder)
        files = [stored(path) for path in sorted(folder.iterdir())]
        (folder / pinned.lock_file).write_text(heading + pins)
        return stored_entry(stored(folder / pinned.lock_file), files)
