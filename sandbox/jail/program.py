"""A program for the jail, and the report on one run of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from sandbox.errors import KILLED_EXIT_CODES
from sandbox.jail.crash import Crash
from sandbox.runtimes.packages.package import Package

# None of these may bring a submodule of another with it, or a script that forgot to import that
# one would work in a shared jail alone.
USUAL_MODULES = (
    "collections",
    "csv",
    "functools",
    "itertools",
    "json",
    "math",
    "operator",
    "os",
    "re",
)


@dataclass(frozen=True)
class Program:
    """A script, and every file that its jail holds."""

    script: str
    files: Mapping[str, bytes | Path]
    """By their names in its working folder, which may have folders, as `lib/util.py`."""
    args: tuple[str, ...] = ()
    writes: str | None = None
    """A file to collect from its working folder once it has ended."""
    packages: tuple[Package, ...] = ()
    env: tuple[tuple[str, str], ...] = ()
    """More variables, by name and value. None takes the place of one that its jail sets."""
    is_public: bool = False
    """Whether it is given no hidden data, and so may use a shared jail."""
    preloaded: tuple[str, ...] = USUAL_MODULES
    """The modules that a shared jail has imported beforehand."""


class Ending(StrEnum):
    """How a script run ended: well, in a crash, or at the limit that the name gives."""

    OK = "ok"
    CRASH = "crash"
    MEMORY = "memory"
    CPU = "cpu"
    IDLE = "idle"
    WALL = "wall"
    OUTPUT = "output"
    STDERR = "stderr"
    LINE = "line"
    COUNTERS = "counters"
    FILES = "files"
    TASKS = "tasks"
    """A whole program had too many threads and processes at once."""
    DISK = "disk"
    """A whole program filled its scratch space."""
    CANCELLED = "cancelled"
    """It was stopped because an earlier one had failed."""
    BROKEN = "broken"
    """The jail failed, which is never the script's fault."""


@dataclass(frozen=True)
class ScriptRun:
    """One run of one script, as its warden saw it."""

    phase: str
    script: str
    ending: Ending
    stderr: bytes
    exit_code: int = 0
    cpu_seconds: float = 0
    peak_memory: int = 0
    copied_bytes: int = 0
    """Its copies of the large files that it changed, which count as memory."""
    wall_seconds: float = 0
    lines_out: int = 0
    bytes_out: int = 0
    counters: Mapping[tuple[bytes, bytes], int] = field(default_factory=dict)
    status: bytes = b""
    source: str | None = None
    """The input that a mapper read."""
    had_input: bool = True
    """False for a mapper or a reducer that was given no lines."""
    crash: Crash | None = None
    called_system: bool = False
    """It called `os.system`, which a jail refuses without an exception."""
    # These are filled in only when the job asks to `keep`.
    lines_in: int = 0
    read: bytes = b""
    printed: bytes = b""

    @property
    def was_killed(self) -> bool:
        """Whether it met a kill that was not its warden's, as when the host lacks memory."""
        return self.ending is Ending.CRASH and self.exit_code in KILLED_EXIT_CODES
