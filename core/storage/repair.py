"""Finds the stored files that are damaged or missing, and mends them from whole copies."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from core.db.blob_columns import BlobUse, named_blobs
from core.db.connect import transaction
from core.jobs.limits import MB
from core.services import Services
from core.storage.backup import BLOB_FOLDER, is_backup
from core.storage.blobs import BlobStore, WrongContentError, digest_of_file


def damaged_blobs(services: Services) -> dict[str, BlobUse]:
    """Each blob that a row names and that is not whole, with one of its uses."""
    with transaction(services.database, only_reads=True) as connection:
        named = named_blobs(connection)
    return {digest: use for digest, use in named.items() if not services.blobs.is_whole(digest)}


def mend_blobs(blobs: BlobStore, damaged: Iterable[str], sources: Iterable[Path]) -> set[str]:
    """Looks in backups, files and folders for the very same bytes. Returns the blobs mended."""
    wanted = set(damaged)
    mended: set[str] = set()
    for path in _files_in(sources):
        if mended == wanted:
            break
        if is_backup(path):
            mended.update(_mend_from_backup(blobs, wanted - mended, path))
        elif digest_of_file(path) in wanted:
            mended.add(blobs.put_file(path))
    return mended


def _files_in(sources: Iterable[Path]) -> Iterator[Path]:
    for source in sources:
        paths = sorted(source.rglob("*")) if source.is_dir() else [source]
        yield from (path for path in paths if path.is_file())


def _mend_from_backup(blobs: BlobStore, wanted: set[str], backup: Path) -> Iterator[str]:
    with zipfile.ZipFile(backup) as archive:
        for digest in sorted(wanted):
            # This backup may lack it, or hold it damaged, where the next one has it whole.
            with (
                suppress(KeyError, WrongContentError, zipfile.BadZipFile, zlib.error, EOFError),
                archive.open(BLOB_FOLDER + digest) as file,
            ):
                yield blobs.put_blocks(iter(lambda: file.read(MB), b""), digest)
