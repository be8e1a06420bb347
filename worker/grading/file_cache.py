"""Keeps files that are slow to make, each under a hash of all that went into it."""

import fcntl
import hashlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from core.storage.blobs import digest_of_file


class FileCache:
    """A folder of such files, which processes may share. A damaged file is made again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._checked: set[Path] = set()

    def get(self, key: Sequence[object], make: Callable[[Path], None]) -> Path:
        """Gives the file for a key. If there is none, `make` writes it to the path that it gets."""
        path = self.folder / hash_of(key)
        if self._is_whole(path):
            return path
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # whoever is making it already will be done sooner
            if not self._is_whole(path):
                self._make(path, make)
        return path

    def _make(self, path: Path, make: Callable[[Path], None]) -> None:
        draft = path.with_suffix(".draft")
        draft.unlink(missing_ok=True)
        try:
            make(draft)
            with draft.open("rb") as file:
                os.fsync(file.fileno())
            path.with_suffix(".sha256").write_text(digest_of_file(draft))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        self._checked.add(path)

    def _is_whole(self, path: Path) -> bool:
        """Whether a file is there and matches its hash, which is checked only once."""
        if path not in self._checked:
            try:
                if path.with_suffix(".sha256").read_bytes() == digest_of_file(path).encode():
                    self._checked.add(path)
            except FileNotFoundError:
                return False
        return path in self._checked


def hash_of(parts: Sequence[object]) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
