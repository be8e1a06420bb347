"""Keeps what was fed to a task that failed, so that it can be run again alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sandbox.jail.program import Program
from sandbox.streaming.job import Job


@dataclass(frozen=True)
class FailedTask:
    """A script run that failed, with all that it takes to run it again."""

    job: Job
    program: Program
    variables: dict[str, str]
    input: Path


class Recorder:
    """Copies each script's input to a folder, and keeps the copy if the script fails."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._failed: dict[int, FailedTask] = {}

    def watch(
        self,
        run: Callable[[Iterable[bytes]], str | None],
        lines: Iterable[bytes],
        index: int,
        describe: Callable[[Path], FailedTask],
    ) -> str | None:
        """Calls `run` on the lines while copying them. `index` is the task's place in its phase."""
        path = self._folder / str(index)
        with path.open("wb") as copy:

            def copied() -> Iterator[bytes]:
                for block in lines:
                    copy.write(block)
                    yield block

            error = run(copied())
        if error is None:
            path.unlink()
            self._failed.pop(index, None)  # it may have been killed in an earlier try
        else:
            self._failed[index] = describe(path)
        return error

    def earliest_failure(self) -> FailedTask | None:
        return self._failed[min(self._failed)] if self._failed else None
