"""Carries a jail's stdout to a file and keeps the end of its stderr, both within their limit."""

import os
import select

from sandbox.warden.streams import Meter

STDERR_KEPT = 64 << 10
_CHUNK = 1 << 16  # all that a pipe holds


class Output:
    """The reading ends of a jail's stdout and stderr."""

    def __init__(self, stdout: int, stderr: int, most_bytes: int) -> None:
        self.open_streams = [stdout, stderr]
        self._stdout = stdout
        self._file = os.open("stdout", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        self._count_afresh(most_bytes)

    def restart(self, most_bytes: int) -> None:
        """Drops all that has been printed, and counts from nothing against a new limit."""
        for stream in select.select(self.open_streams, [], [], 0)[0]:
            os.read(stream, _CHUNK)
        os.ftruncate(self._file, 0)
        self._count_afresh(most_bytes)

    def carry(self, stream: int) -> None:
        """Takes what is waiting in a stream. Raises `BreachError` past the limit."""
        chunk = os.read(stream, _CHUNK)
        if not chunk:
            self.open_streams.remove(stream)
        elif stream == self._stdout:
            self.printed.count(chunk)
            while chunk:
                chunk = chunk[os.write(self._file, chunk) :]
        else:
            self.stderr = (self.stderr + chunk)[-STDERR_KEPT:]
            self._complained.count(chunk)

    def drain(self) -> None:
        """Takes the rest of both streams, once the jail has ended."""
        while self.open_streams:
            self.carry(self.open_streams[0])

    def _count_afresh(self, most_bytes: int) -> None:
        self.stderr = b""
        self.printed = Meter("output", most_bytes, max_lines=most_bytes)
        self._complained = Meter("stderr", most_bytes, max_lines=most_bytes)
