"""Takes a program's answer out of its jail."""

from collections.abc import Sequence
from pathlib import Path

from core.jobs.limits import LINE_MB, MB, Limits
from sandbox.jail.program import Ending
from sandbox.program_jail.jail import ProgramJail
from sandbox.program_jail.scratch import TooLargeError
from worker.grading.outcome import Output

STDOUT_KEPT = 4000


def start_of_stdout(jail: ProgramJail) -> bytes:
    with jail.stdout.open("rb") as printed:
        return printed.read(STDOUT_KEPT)


def printed_answer(jail: ProgramJail, limits: Limits, folder: Path) -> Output:
    """Copies all that the program has printed into `folder`. Raises `TooLargeError`."""
    join_parts([jail.stdout], folder / "answer", limits)
    return Output(folder / "answer")


def take_answer(
    jail: ProgramJail, place: str | None, limits: Limits, folder: Path
) -> Output | None:
    """Copies the answer into `folder`: a file, a folder's part files or, with no place, stdout.

    Gives None if it is not there. Raises `TooLargeError`.
    """
    if place is None:
        return printed_answer(jail, limits, folder)
    answer = folder / "answer"
    parts = jail.scratch.take(place, folder / "parts", limits.output_mb * MB)
    # A job that has nothing to write may leave its marker alone.
    if parts is None or (not parts and jail.scratch.head(f"{place}/_SUCCESS", 1) is None):
        return None
    join_parts(parts, answer, limits)
    return Output(answer, parts)


def join_parts(parts: Sequence[Path], target: Path, limits: Limits) -> None:
    """Writes the parts one after another, each starting on a line of its own."""
    lines = 0
    unfinished = 0
    with target.open("wb") as joined:
        for part in parts:
            if unfinished:
                joined.write(b"\n")
                unfinished = 0
            with part.open("rb") as file:
                while chunk := file.read(MB):
                    lines += chunk.count(b"\n")
                    last_end = chunk.rfind(b"\n")
                    unfinished = len(chunk) - last_end - 1 + (unfinished if last_end < 0 else 0)
                    if unfinished > LINE_MB * MB:
                        raise TooLargeError(Ending.LINE)
                    if lines > limits.output_lines:
                        raise TooLargeError(Ending.OUTPUT)
                    joined.write(chunk)
