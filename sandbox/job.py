"""One streaming job: what an engine is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import Path

from core.jobs.keys import KeyRules
from core.jobs.limits import Limits
from sandbox.crash import Crash
from sandbox.interpreter import Interpreter

Edit = Callable[[list[bytes]], list[bytes]]


@dataclass(frozen=True)
class Program:
    """A script, and every file that its jail holds."""

    script: str
    files: Mapping[str, bytes | Path]
    """By their names in its working folder, which may have folders, as `lib/util.py`."""
    args: tuple[str, ...] = ()
    writes: str | None = None
    """A file to collect from its working folder once it has ended."""


@dataclass(frozen=True)
class Input:
    """A file, and the mapper that reads it. The mapper is told `/input/<name>/<file_name>`."""

    path: Path
    mapper: Program
    name: str = "input"
    file_name: str = "input.txt"

    @property
    def is_gzip(self) -> bool:
        return self.file_name.endswith(".gz")


class ValueOrder(Enum):
    """The order in which a key's values reach a reducer. Hadoop promises none."""

    REVERSED = auto()
    AS_PRINTED = auto()
    ASCENDING = auto()
    DESCENDING = auto()


@dataclass(frozen=True)
class Job:
    inputs: tuple[Input, ...]
    reducer: Program | None
    """With none, the reducers copy their sorted input."""
    python: Interpreter
    limits: Limits
    maps: int = 2
    """How many splits to aim for, as `mapreduce.job.maps` on a cluster."""
    reducers: int = 1
    """With 0 the job is map-only."""
    combiner: Program | None = None
    keys: KeyRules = field(default_factory=KeyRules)
    keep: int = 0
    """How many bytes of each task's input and output to put in its report."""
    # Only the local engine can be told the rest.
    values: ValueOrder = ValueOrder.REVERSED
    combiner_passes: int = 1
    adds_tabs: bool = True
    edit: Edit | None = None
    """Changes the lines that each reducer reads."""


class Ending(StrEnum):
    """How a task ended."""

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
    CANCELLED = "cancelled"
    BROKEN = "broken"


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
        return (self.ending, self.exit_code) == (Ending.CRASH, 128 + 9)


@dataclass(frozen=True)
class JobResult:
    tasks: tuple[ScriptRun, ...]
    parts: tuple[Path, ...] = ()
    """By reducer; for a map-only job, in the order of the input."""
    written: Path | None = None
    """What the tasks wrote to their `writes` file, one after another."""

    @property
    def failure(self) -> ScriptRun | None:
        """The earliest task that failed."""
        return next((task for task in self.tasks if task.ending is not Ending.OK), None)
