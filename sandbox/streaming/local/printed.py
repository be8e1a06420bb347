"""What an experiment may do to the output of a job's scripts: limit it, or change it."""

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from core.jobs.limits import BYTES_PER_RECORD
from sandbox.errors import TooMuchOutputError


class OutputMeter:
    """Adds up what all the tasks of one job print."""

    def __init__(self, limit: int | None) -> None:
        self._limit = limit
        self._size = 0
        self._lock = threading.Lock()

    def counted(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """Passes the blocks on, and raises `TooMuchOutputError` once the job is over its limit."""
        for block in blocks:
            if self._limit is not None:
                with self._lock:
                    # A short line takes several times its size once it is ready for sorting.
                    self._size += max(len(block), block.count(b"\n") * BYTES_PER_RECORD)
                if self._size > self._limit:
                    raise TooMuchOutputError
            yield block


@dataclass(frozen=True)
class Rewrite:
    """A change to each line that one script prints, made before anything else sees the line."""

    script: str
    phase: str
    change: Callable[[bytes], bytes | None]
    """Takes and gives a line without its end. None drops the line."""

    def apply(self, block: bytes) -> bytes:
        changed = map(self.change, block.splitlines())
        return b"".join(line + b"\n" for line in changed if line is not None)
