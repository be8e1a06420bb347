"""Files kept under the SHA-256 of their content. Each is checked whenever it is used."""

import errno
import fcntl
import hashlib
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.jobs.limits import MB
from core.storage.drafts import draft_folder, opened

DIGEST = re.compile(r"[0-9a-f]{64}")
# Hashing a large dataset for every job would cost more than many jobs do.
ALWAYS_CHECKED = 1 * MB
TRUSTED_SECONDS = 600
# A file system that keeps checksums answers damage with one of the last two.
_UNREADABLE = (errno.ENOENT, errno.EIO, errno.EBADMSG)


class WrongContentError(Exception):
    """What was given to be stored under a name has another hash."""


class DamagedBlobError(Exception):
    """A stored file no longer has the content that it was stored with."""

    fault = "damaged"

    def __init__(self, digest: str, name: str | None = None) -> None:
        self.digest = digest
        which = f"{name} ({digest[:12]})" if name else digest[:12]
        super().__init__(
            f"The stored file {which} is {self.fault}. Upload the same file again, or run "
            "`mapgrade repair` with a backup on the portal's machine."
        )


class MissingBlobError(DamagedBlobError):
    """A stored file is not there, perhaps only until a disk is mounted again."""

    fault = "missing"


def digest_of(content: bytes) -> str:
    """The name under which this content is stored."""
    return hashlib.sha256(content).hexdigest()


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class BlobStore:
    """A folder of blobs, each named by its digest."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._checked: dict[str, tuple[tuple[int, ...], float]] = {}
        """For each large blob that was found whole: its file's identity then, and when."""

    def location(self, digest: str) -> Path:
        """Where the blob belongs, whether or not it is there."""
        if not DIGEST.fullmatch(digest):
            raise ValueError(f"Not a blob's name: {digest!r}")
        return self.folder / digest[:2] / digest

    def path(self, digest: str, name: str | None = None) -> Path:
        """Where the blob lies, once it is found whole. `name` is what an error calls it."""
        path = self.location(digest)
        try:
            stat = path.stat()
        except FileNotFoundError:
            raise MissingBlobError(digest, name) from None
        identity = (stat.st_ino, stat.st_size, stat.st_mtime_ns)
        known, checked_at = self._checked.get(digest, ((), 0))
        if known == identity and time.monotonic() - checked_at < TRUSTED_SECONDS:
            return path
        if not self.is_whole(digest):
            raise DamagedBlobError(digest, name)
        if stat.st_size > ALWAYS_CHECKED:
            self._checked[digest] = (identity, time.monotonic())
        return path

    def read(self, digest: str, name: str | None = None) -> bytes:
        return self.path(digest, name).read_bytes()

    def is_whole(self, digest: str) -> bool:
        """Whether the blob is there with the right content. It is read afresh each time."""
        try:
            return digest_of_file(self.location(digest)) == digest
        except OSError as error:
            if error.errno in _UNREADABLE:
                return False
            raise

    def digests(self) -> Iterator[str]:
        """The name of every blob that lies here, whole or not."""
        names = (path.name for path in self.folder.glob("??/*"))
        return (name for name in names if DIGEST.fullmatch(name))

    def put(self, content: bytes) -> str:
        """Stores content, and returns its digest."""
        return self.put_blocks([content])

    def put_file(self, path: Path) -> str:
        """Stores a file's content, and returns its digest."""
        with path.open("rb") as file:
            return self.put_blocks(iter(lambda: file.read(MB), b""))

    def put_blocks(self, blocks: Iterable[bytes], expected: str | None = None) -> str:
        """Stores a blob, or mends a damaged one. Once this returns, a row may name it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        hasher = hashlib.sha256()
        with draft_folder(self.folder) as folder:
            with (folder / "blob").open("wb") as draft:
                for block in blocks:
                    hasher.update(block)
                    draft.write(block)
                digest = hasher.hexdigest()
                if expected not in (None, digest):
                    raise WrongContentError(f"The content of {expected} has another hash.")
                path = self.location(digest)
                # From here on it counts as new, so it is not deleted before a row names it.
                with self._locked(fcntl.LOCK_SH), suppress(FileNotFoundError):
                    os.utime(path)
                if not self.is_whole(digest):
                    draft.flush()
                    os.fsync(draft.fileno())
                    path.parent.mkdir(exist_ok=True)
                    os.replace(draft.name, path)
            _sync(path.parent)
            _sync(self.folder)
        return digest

    def delete_if_stored_between(self, digest: str, earliest: float, latest: float) -> bool:
        """Deletes a blob, if it was last stored between these two Unix times."""
        path = self.location(digest)
        with self._locked(fcntl.LOCK_EX):
            if not earliest <= path.stat().st_mtime <= latest:
                return False
            path.unlink()
        return True

    def close(self) -> None:
        """Releases what the store holds open, which for a local one is nothing."""

    @contextmanager
    def _locked(self, mode: int) -> Iterator[None]:
        with opened(self.folder) as descriptor:
            fcntl.flock(descriptor, mode)
            yield


def _sync(folder: Path) -> None:
    with opened(folder) as descriptor:
        os.fsync(descriptor)
