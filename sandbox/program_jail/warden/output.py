"""Carries a jail's stdout to a file and keeps the end of its stderr, both within their limit."""

import os
from contextlib import suppress

from sandbox.warden.streams import Meter

STDERR_KEPT = 64 << 10
_CHUNK = 1 << 16  # all that a pipe holds


class Output:
    """The reading ends of a jail's stdout and stderr."""

    printed: Meter
    stderr: bytes
    _complained: Meter
    _file: int

    def __init__(self, stdout: int, stderr: int, most_bytes: int) -> None:
        self.open_streams = [stdout, stderr]
        self._stdout = stdout
        # A program can open its own pipes for reading, and take what we were about to read.
        for stream in self.open_streams:
            os.set_blocking(stream, False)
        self._start_afresh(most_bytes)

    def restart(self, most_bytes: int) -> None:
        """Drops all that has been printed, and counts from nothing against a new limit."""
        for stream in self.open_streams:
            with suppress(BlockingIOError):
                os.read(stream, _CHUNK)
        os.close(self._file)
        self._start_afresh(most_bytes)

    def carry(self, stream: int) -> None:
        """Takes what is waiting in a stream. Raises `BreachError` past the limit."""
        try:
            chunk = os.read(stream, _CHUNK)
        except BlockingIOError:
            return
        if not chunk:
            self.open_streams.remove(stream)
        elif stream == self._stdout:
            self.printed.count(chunk)
            while chunk:
                chunk = chunk[os.write(self._file, chunk) :]
        else:
            self.stderr = (self.stderr + chunk)[-STDERR_KEPT:]
            self._complained.count(chunk)

    def carry_waiting(self) -> None:
        """Takes all that has been printed so far."""
        for stream in tuple(self.open_streams):
            self.carry(stream)

    def drain(self) -> None:
        """Takes the rest of both streams, once the jail has ended."""
        while self.open_streams:
            self.carry_waiting()

    def _start_afresh(self, most_bytes: int) -> None:
        with suppress(FileNotFoundError):
            os.unlink("stdout")  # and not emptied, since the last one may have been linked
        self._file = os.open("stdout", os.O_WRONLY | os.O_CREAT, 0o600)
        self.stderr = b""
        self.printed = Meter("output", most_bytes, max_lines=most_bytes)
        self._complained = Meter("stderr", most_bytes, max_lines=most_bytes)
