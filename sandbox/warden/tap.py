"""Passes a script's input on to it, keeping its first lines for the data-flow view."""

import _thread
import os


class Tap:
    """Takes the place of this process's stdin, which the script then inherits."""

    def __init__(self, keep: int) -> None:
        self.keep = keep
        self.head = b""
        self.lines = 0
        self._source = os.dup(0)
        tapped, self._sink = os.pipe()
        os.dup2(tapped, 0)
        os.close(tapped)
        _thread.start_new_thread(self._carry, ())

    def _carry(self) -> None:
        while chunk := os.read(self._source, 1 << 16):
            self.head += chunk[: self.keep - len(self.head)]
            self.lines += chunk.count(b"\n")
            while chunk:
                chunk = chunk[os.write(self._sink, chunk) :]
        os.close(self._source)
        os.close(self._sink)
