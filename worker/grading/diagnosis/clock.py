"""A budget of time for looking into a failure, and the rests that let marks go first."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

BUDGET_SECONDS = 90
HEAD_START_SECONDS = 3
"""A search takes no rest this early, so that a sample's hint comes at once."""
REST_FOR_WORK = 9
"""While marks are being worked out, a search rests this many seconds for each that it works."""
_LOOK_SECONDS = 0.1


class OutOfTimeError(Exception):
    """The budget is used up. What has been found so far stands."""


class _Rests:
    """The rests of this process's search. Its threads all wait for the one that takes a rest."""

    def __init__(self) -> None:
        self.is_wanted: Callable[[], object] | None = None
        self.working_since = 0.0
        self._seconds = 0.0
        self._lock = threading.Lock()

    def working_time(self) -> float:
        """Reads a monotonic clock that stands still during rests."""
        return time.monotonic() - self._seconds

    def take_if_wanted(self) -> None:
        with self._lock:
            started = time.monotonic()
            is_wanted = self.is_wanted
            if is_wanted is None or started < self.working_since + _LOOK_SECONDS:
                return
            ends = started + REST_FOR_WORK * (started - self.working_since)
            while is_wanted() and time.monotonic() < ends:
                time.sleep(_LOOK_SECONDS)
            self.working_since = time.monotonic()
            self._seconds += self.working_since - started


_rests = _Rests()


@contextmanager
def resting_while(is_wanted: Callable[[], object]) -> Iterator[None]:
    """Has a search within the block rest between its steps, whenever `is_wanted` says so."""
    _rests.working_since = time.monotonic() + HEAD_START_SECONDS
    _rests.is_wanted = is_wanted
    try:
        yield
    finally:
        _rests.is_wanted = None


@dataclass(frozen=True)
class Clock:
    """A deadline, which long searches check between their steps. Rests do not count."""

    deadline: float

    @classmethod
    def of(cls, seconds: float) -> "Clock":
        """Starts a clock that runs out in this many seconds."""
        return cls(_rests.working_time() + seconds)

    def check(self) -> None:
        """Takes any rest that is due, and raises `OutOfTimeError` once the deadline has passed."""
        _rests.take_if_wanted()
        if _rests.working_time() > self.deadline:
            raise OutOfTimeError
