"""Where the jars of a problem's `libraries` and the wheels of its `packages` are kept, once pinned.

A version keeps them beside its datasets, since both are made from its files by a worker, and its
files must stay equal to the draft's. To all that opens the version, they are further files.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from problems.errors import ProblemError
from problems.problem import Problem
from problems.stored import StoredFile

_LARGEST_LOCK = 64 << 10
_Pins = TypeVar("_Pins")


@dataclass(frozen=True)
class PinnedFiles:
    """One sort of file that is pinned, known by the key of `problem.toml` that asks for it."""

    key: str

    @property
    def lock_file(self) -> str:
        """Lists every file with its SHA-256. A student's copy has this, and none of the files."""
        return f"{self.key}.lock"

    @property
    def stored_as(self) -> str:
        """The key among a version's datasets. No dataset can have this name."""
        return f"({self.key})"

    def path_of(self, file_name: str) -> str:
        """Gives a pinned file's path among the files of an opened version."""
        return f".{self.key}/{file_name}"

    def heading(self, wanted: tuple[str, ...]) -> str:
        """Gives a lock file's first line, which says what it was made for."""
        return f"# {self.key}: {' '.join(wanted)}\n"

    def read_lock(
        self, problem: Problem, wanted: tuple[str, ...], parse: Callable[[str], _Pins]
    ) -> _Pins | None:
        """Parses a problem's lock file. None if it has none, or one made for something else."""
        if self.lock_file not in problem.files:
            return None
        with problem.files[self.lock_file].open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(_LARGEST_LOCK)
        if not text.startswith(self.heading(wanted)):
            return None
        try:
            return parse(text)
        except ValueError as error:
            raise ProblemError(f"{self.lock_file}: {error} Download the problem again.") from error


LIBRARIES = PinnedFiles("libraries")
PACKAGES = PinnedFiles("packages")
ALL_PINNED = (LIBRARIES, PACKAGES)


def stored_entry(lock: StoredFile, files: list[StoredFile]) -> dict[str, Any]:
    """Gives the entry for a version's datasets. It has a dataset's shape, which backups read."""
    inputs = {file.name: file.model_dump() for file in files}
    return {"inputs": inputs, "expected": lock.model_dump()}


def files_with_pins(files: Mapping[str, str], datasets: Mapping[str, Any]) -> dict[str, str]:
    """Gives the blob of each of a version's files by its path, with all that was pinned for it.

    A lock file that the instructor uploaded is left out, since only a worker may pin.
    """
    found = dict(files)
    for pinned in ALL_PINNED:
        found.pop(pinned.lock_file, None)
        if stored := datasets.get(pinned.stored_as):
            found |= {pinned.path_of(name): file["blob"] for name, file in stored["inputs"].items()}
            found[pinned.lock_file] = stored["expected"]["blob"]
    return found
