"""Folders in which a file is written before it takes its place. A killed process leaves one."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT_PREFIX = "draft-"
# The lock alone does not tell: a new draft has none yet, and other machines may not see it.
LEFT_FOR_SECONDS = 3600


@contextmanager
def draft_folder(parent: Path, prefix: str = DRAFT_PREFIX) -> Iterator[Path]:
    """Yields an empty folder in `parent`, and removes it afterwards, as it does abandoned ones."""
    remove_abandoned_drafts(parent, time.time() - LEFT_FOR_SECONDS, prefix)
    with tempfile.TemporaryDirectory(dir=parent, prefix=prefix) as name, opened(Path(name)) as lock:
        with suppress(OSError):  # some network folders have no locks, and then none is removed
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield Path(name)


def remove_abandoned_drafts(parent: Path, made_before: float, prefix: str = DRAFT_PREFIX) -> None:
    """Removes the drafts from before that Unix time on which no process is at work."""
    names = os.listdir(parent) if parent.is_dir() else []
    for draft in (parent / name for name in names if name.startswith(prefix)):
        with suppress(OSError), opened(draft) as lock:  # locked, another user's, or just removed
            if os.fstat(lock).st_mtime <= made_before:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(draft)


@contextmanager
def opened(folder: Path) -> Iterator[int]:
    """Yields a descriptor of the folder, by which to lock or sync it."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
