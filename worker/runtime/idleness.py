"""Lets the worker see, from outside a pool, which of its slots are idle, and since when."""

import ctypes
import math
import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Idleness:
    """When each slot of a pool last fell idle. It is shared with processes that are forked."""

    def __init__(self, slot_count: int) -> None:
        self._idle_since = multiprocessing.RawArray(ctypes.c_double, slot_count)

    @property
    def seconds(self) -> float:
        """For how long all the slots have been idle."""
        return max(0.0, time.monotonic() - float(max(self._idle_since)))

    @property
    def busy_slots(self) -> int:
        return list(self._idle_since).count(math.inf)

    def note_idle(self, slot_number: int) -> None:
        self._idle_since[slot_number] = time.monotonic()

    @contextmanager
    def busy(self, slot_number: int) -> Iterator[None]:
        """Counts a slot as busy while the block runs."""
        self._idle_since[slot_number] = math.inf
        try:
            yield
        finally:
            self.note_idle(slot_number)
