"""The two pipes that carry requests to a jailed program, and its reports back."""

import os
import select
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sandbox.program_jail.limits import REPORT_BYTES

MOST_REPORTS = 100_000
_CHUNK = 1 << 16


class Channel:
    """Our ends of the pipes. They are pipes since Java can open one by name, and no socket."""

    def __init__(self) -> None:
        their_requests, self._requests = os.pipe()
        self._reports, their_reports = os.pipe()
        os.set_blocking(self._reports, False)
        self._far_ends = [their_requests, their_reports]
        self._lines: deque[bytes] = deque()
        self._unfinished = bytearray()
        self._bytes_read = 0
        self._lines_read = 0

    @property
    def has_overflowed(self) -> bool:
        return self._bytes_read > REPORT_BYTES or self._lines_read > MOST_REPORTS

    @contextmanager
    def far_ends(self) -> Iterator[tuple[int, ...]]:
        """Yields the program's ends, for requests and for reports, and then closes them here."""
        yield tuple(self._far_ends)
        while self._far_ends:
            os.close(self._far_ends.pop())

    def count_afresh(self) -> None:
        """Counts the reports from nothing again, but for what is still held here."""
        self._bytes_read = len(self._unfinished) + sum(map(len, self._lines))
        self._lines_read = len(self._lines)

    def send(self, request: bytes) -> None:
        """Writes the request, unless nothing is left to read it."""
        with suppress(BrokenPipeError):
            while request:
                request = request[os.write(self._requests, request) :]

    def receive(self, timeout: float | None) -> bytes | None:
        """Returns the next whole line, or None after the timeout, the end or an overflow."""
        deadline = None if timeout is None else time.monotonic() + timeout
        while not self._lines:
            left = None if deadline is None else max(deadline - time.monotonic(), 0)
            if self.has_overflowed or not has_data(self._reports, left):
                return None
            try:
                chunk = os.read(self._reports, _CHUNK)
            except BlockingIOError:  # the program has read its own reports
                continue
            if not chunk:
                return None
            self._add(chunk)
        return self._lines.popleft()

    def close(self) -> None:
        for descriptor in (self._requests, self._reports, *self._far_ends):
            os.close(descriptor)

    def _add(self, chunk: bytes) -> None:
        self._bytes_read += len(chunk)
        self._unfinished += chunk
        if b"\n" in chunk:
            *lines, self._unfinished = self._unfinished.split(b"\n")
            self._lines.extend(map(bytes, lines))
            self._lines_read += len(lines)


def has_data(descriptor: int, timeout: float | None) -> bool:
    """Waits until reading would not block, and says whether that came before the timeout."""
    waiting = select.poll()
    waiting.register(descriptor, select.POLLIN)
    return bool(waiting.poll(None if timeout is None else 1000 * timeout))
