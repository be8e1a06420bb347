"""A private folder for programs in progress."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sandbox.jail.wardens import Wardens

_PREFIX = "mapgrade-jobs-"


class Workspace:
    """A folder that one process keeps locked, and the wardens that work in it.

    If that process dies, the next workspace in the same parent folder removes it.
    """

    def __init__(self, parent: Path | None = None) -> None:
        parent = (parent or Path(tempfile.gettempdir())).resolve()
        parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(parent)
        # It takes its name only once locked, so that nobody mistakes it for an abandoned one.
        unnamed = Path(tempfile.mkdtemp(dir=parent))
        self._lock = os.open(unnamed, os.O_RDONLY)
        fcntl.flock(self._lock, fcntl.LOCK_EX)
        self.wardens = Wardens()
        self.at_close = ExitStack()
        """Takes what must end with the workspace, such as jails that wait to be used."""
        self.path = unnamed.rename(parent / f"{_PREFIX}{os.urandom(6).hex()}")

    @contextmanager
    def folder(self) -> Iterator[Path]:
        """Yields an empty folder, and removes it afterwards."""
        # Another thread may mark it as cancelled while it is removed. `close` removes that too.
        with tempfile.TemporaryDirectory(dir=self.path, ignore_cleanup_errors=True) as name:
            yield Path(name)

    def close(self) -> None:
        self.at_close.close()
        self.wardens.close()
        shutil.rmtree(self.path, ignore_errors=True)
        os.close(self._lock)


def _remove_abandoned(parent: Path) -> None:
    """Removes this user's workspaces that no process keeps locked."""
    for path in parent.glob(f"{_PREFIX}*"):
        try:
            folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        except OSError:  # another user's, or just removed
            continue
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if os.fstat(folder).st_uid == os.geteuid():
                shutil.rmtree(path, ignore_errors=True)
        except BlockingIOError:
            pass
        finally:
            os.close(folder)
