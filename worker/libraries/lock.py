"""A problem's lock file: the `libraries` that it was made for, and the jars that they came to."""

from collections.abc import Sequence

from problems.errors import ProblemError
from problems.pinned_libraries import LOCK_FILE
from problems.problem import Problem
from sandbox.runtimes.pins import Pin, read_pins, write_pins

_LARGEST = 64 << 10


def lock_text(libraries: Sequence[str], pins: Sequence[Pin]) -> str:
    return _first_line(libraries) + write_pins(pins)


def is_lock_for(libraries: Sequence[str], text: str) -> bool:
    """Whether a lock file was made for these very libraries."""
    return text.startswith(_first_line(libraries))


def locked_pins(problem: Problem) -> tuple[Pin, ...] | None:
    """Reads a problem's pins. None if it has no lock file, or one made for other `libraries`."""
    if LOCK_FILE not in problem.files:
        return None
    with problem.files[LOCK_FILE].open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(_LARGEST)
    if not is_lock_for(problem.manifest.libraries, text):
        return None
    try:
        return read_pins(text)
    except ValueError as error:
        raise ProblemError(f"{LOCK_FILE}: {error} Download the problem again.") from error


def _first_line(libraries: Sequence[str]) -> str:
    return f"# libraries: {' '.join(libraries)}\n"
