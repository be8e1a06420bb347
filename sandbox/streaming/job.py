"""One streaming job: what an engine is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from core.jobs.keys import KeyRules
from core.jobs.limits import JobLimits, Limits
from sandbox.jail.program import Ending, Program, ScriptRun
from sandbox.runtimes.packages.package import Package
from sandbox.runtimes.python import Interpreter

Edit = Callable[[list[bytes]], list[bytes]]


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
    """One Hadoop Streaming job: its scripts, its input, and how it is to be run."""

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
    """How many bytes of each script run's input and output to put in its report."""
    together: JobLimits | None = None
    """A script gets no more than those that have ended left of this. YARN's tasks share none."""
    # Only the local engine can be told the rest.
    values: ValueOrder = ValueOrder.REVERSED
    combiner_passes: int = 1
    adds_tabs: bool = True
    edit: Edit | None = None
    """Changes the lines that each reducer reads."""

    @property
    def packages(self) -> set[Package]:
        """The packages that any of its scripts has."""
        programs = [*(each.mapper for each in self.inputs), self.combiner, self.reducer]
        return {package for each in programs if each for package in each.packages}


@dataclass(frozen=True)
class JobResult:
    """What came of a job: a report on each script run, and the output if none failed."""

    script_runs: tuple[ScriptRun, ...]
    parts: tuple[Path, ...] = ()
    """By reducer; for a map-only job, in the order of the input."""
    written: Path | None = None
    """What the scripts wrote to their `writes` file, one after another."""

    @property
    def failure(self) -> ScriptRun | None:
        """The earliest script run that failed."""
        return next((each for each in self.script_runs if each.ending is not Ending.OK), None)
