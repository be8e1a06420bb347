"""How one run of a Spark program went.

The student's code shares the jail with ours, so all but `script_run` is a claim. It words a report
and can fail a run, but it lifts no limit.
"""

from dataclasses import dataclass, field
from typing import Any

from sandbox.jail.program import ScriptRun
from sandbox.jvm.request import Record
from sandbox.jvm.thrown import Cause


@dataclass(frozen=True)
class CallSite:
    """Where a program called Spark."""

    call: str
    """Such as "reduceByKey". It is empty if it is not known."""
    file: str
    """For Python, its name among the request's files. For the JVM, a file's name alone."""
    line: int


@dataclass(frozen=True)
class PythonFrame:
    """One call in a Python stack."""

    file: str
    line: int
    function: str
    is_own: bool
    """Whether `file` is one of the request's files."""


@dataclass(frozen=True)
class PythonError:
    """An exception in the driver or in a task."""

    type: str
    message: str
    frames: list[PythonFrame]
    """The outermost call first."""
    condition: str = ""
    """PySpark's name for the error, or for the one that led to it."""
    parameters: dict[str, str] = field(default_factory=dict)
    record: tuple[str, ...] = ()
    """In a task, the `repr` of each argument with which Spark called the program's function."""
    stage: int | None = None
    """The number of the task's stage."""


@dataclass(frozen=True)
class JvmCause(Cause):
    """One of the JVM's exceptions in a chain."""

    condition: str = ""
    """Spark's name for the error, such as "UNRESOLVED_COLUMN.WITH_SUGGESTION"."""
    parameters: dict[str, str] = field(default_factory=dict)
    site: CallSite | None = None
    """Where the expression that failed was written."""


@dataclass(frozen=True)
class Stage:
    """A stage that was started."""

    number: int
    site: CallSite | None
    tasks: int
    state: str
    """ "succeeded", "failed", or "running" if the run ended first."""
    is_batched: bool = False
    """Whether its shuffles count batches in place of records, as those of PySpark's RDDs do."""
    input_records: int = 0
    input_bytes: int = 0
    output_records: int = 0
    output_bytes: int = 0
    shuffle_read_records: int = 0
    shuffle_read_bytes: int = 0
    shuffle_write_records: int = 0
    shuffle_write_bytes: int = 0
    result_bytes: int = 0
    """What its tasks sent to the driver."""


@dataclass(frozen=True)
class Job:
    """One of Spark's jobs. They are numbered from 1, through all the program's contexts."""

    number: int
    site: CallSite | None
    state: str
    """As that of a stage."""
    stages: list[Stage]


@dataclass(frozen=True)
class Write:
    """The writing of a DataFrame to files."""

    path: str
    """The absolute path of the folder."""
    format: str
    """In lower case, such as "csv" or "parquet"."""
    has_header: bool
    separator: str


@dataclass(frozen=True)
class Reply:
    """What the jail measured, and what was said inside it."""

    script_run: ScriptRun
    """Its ending is `OK` only if the program exited with 0."""
    error: PythonError | None = None
    """What left a PySpark program's driver."""
    task_error: PythonError | None = None
    """The exception in a task that led to `error`."""
    caught_task_error: PythonError | None = None
    """The last exception in a task, if the program went on after it."""
    causes: list[JvmCause] = field(default_factory=list)
    """The JVM's exception that ended the program, the outermost first."""
    jobs: list[Job] = field(default_factory=list)
    """The first few hundred, and later ones that failed."""
    job_count: int = 0
    writes: list[Write] = field(default_factory=list)
    """The last hundred."""
    notes: list[dict[str, Any]] = field(default_factory=list)
    """What the experiments said."""
    records: list[Record] = field(default_factory=list)

    @property
    def was_killed(self) -> bool:
        """Whether the program, or the Python process of one of its tasks, may have been killed."""
        return self.script_run.was_killed or bool(self.of_kind("lost-worker"))

    def of_kind(self, kind: str) -> list[Record]:
        return [record for record in self.records if record.kind == kind]
