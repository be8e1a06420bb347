"""The named pipes through which the JVM's tasks reach their scripts."""

import itertools
import os
from pathlib import Path


class NamedPipes:
    """Makes pairs of pipes, each for one script run.

    It holds the script's ends open until they are taken, so that the JVM never waits to open its.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._numbers = itertools.count()
        self._held: dict[str, tuple[int, int]] = {}

    def make_pair(self) -> str:
        """Makes the pipes NAME.in and NAME.out, and returns that name."""
        name = f"pipe-{next(self._numbers)}"
        stdin, stdout = self._paths(name)
        os.mkfifo(stdin)
        os.mkfifo(stdout)
        self._held[name] = (os.open(stdin, os.O_RDONLY | os.O_NONBLOCK), os.open(stdout, os.O_RDWR))
        return name

    def take(self, name: str) -> tuple[int, int]:
        """Gives a script's stdin and stdout, once the JVM has opened the other ends."""
        stdin, placeholder = self._held.pop(name)
        os.set_blocking(stdin, True)
        # For writing alone, or the script would not learn that the JVM has stopped reading.
        stdout = os.open(f"/proc/self/fd/{placeholder}", os.O_WRONLY)
        os.close(placeholder)
        for path in self._paths(name):
            path.unlink()
        return stdin, stdout

    def close(self) -> None:
        for name in list(self._held):
            for descriptor in self.take(name):
                os.close(descriptor)

    def _paths(self, name: str) -> tuple[Path, Path]:
        return self._folder / f"{name}.in", self._folder / f"{name}.out"
