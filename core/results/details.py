"""A run's details: what each script of a sample read and printed, and how to colour the code."""

from typing import Literal

from pydantic import ConfigDict, Field

from core.base import Frozen
from core.results.places import Cell, place_of

MAX_LINES = 400
"""The most lines that a data flow keeps of one script run's input, or of its output."""
ALL_LINES = 8000
"""The most that it keeps in all, so that a job with many script runs keeps fewer of each."""
LINE_WIDTH = 200

Highlight = tuple[int, int, int, str]
"""A piece of a script to colour: its line, first column, end column and type of token."""


class Lines(Frozen):
    """How many lines a script read or printed, and the first few of them."""

    count: int
    first: tuple[str, ...]


class FlowScriptRun(Frozen):
    """One run of one script, as the data flow shows it."""

    phase: str
    script: str
    source: str | None
    """The input or stage that a mapper read."""
    failed: bool
    cpu_seconds: float | None = None
    """None for a task within a whole program, which is measured only as a whole."""
    memory_mb: float | None = None
    read: Lines
    printed: Lines
    counters: dict[str, int] = Field(default_factory=dict)
    status: str = ""
    stderr: str = ""


class FlowStage(Frozen):
    """The script runs of one stage, of one round of a repeated stage, or of a program's job."""

    name: str
    round: int | None
    tasks: tuple[FlowScriptRun, ...]
    classes: dict[str, str] = Field(default_factory=dict)
    """A job's classes other than its tasks', by what they are for."""
    counters: dict[str, int] = Field(default_factory=dict)
    """A job's own counters."""
    output: str | None = None
    """The folder to which a job wrote."""


State = Literal["succeeded", "failed", "running"]


class FlowSite(Frozen):
    """A call in the student's code, such as that of `reduceByKey`."""

    call: str
    file: str
    line: int
    cell: Cell = None
    source: str = ""

    @property
    def place(self) -> str:
        return place_of(self.file, self.line, self.cell)


class Amount(Frozen):
    """How much data passed. A count that the framework does not know is 0."""

    records: int = 0
    size: int = 0
    """In bytes."""


class FlowJobStage(Frozen):
    """A stage of a job, up to a shuffle or to the job's end. Or the sum of several like it."""

    first: int
    """The number of the first of them."""
    count: int = 1
    site: FlowSite | None
    state: State
    tasks: int
    read: Amount
    shuffle_read: Amount
    shuffle_written: Amount
    written: Amount


class FlowJob(Frozen):
    """The jobs that one call of a program started, with the stages that ran for them."""

    first: int
    last: int
    count: int
    site: FlowSite | None
    state: State
    stages: tuple[FlowJobStage, ...]


class FlowProgram(Frozen):
    """A whole program, which ran the stages as its jobs."""

    main: str
    jobs: int
    """How many it ran. Not all of a long loop's are kept."""
    cpu_seconds: float
    stdout: str
    stderr: str


class Flow(Frozen):
    """How one dataset passed through the stages."""

    dataset: str
    stages: tuple[FlowStage, ...]
    program: FlowProgram | None = None
    jobs: tuple[FlowJob, ...] = Field(default=(), exclude_if=lambda jobs: not jobs)
    """In place of `stages`, where the framework itself cuts each job into stages."""


class RunDetails(Frozen):
    """What only a run's own page shows, and so is stored apart from its report."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    flow: Flow | None = None
    example_flow: Flow | None = Field(default=None, exclude_if=lambda flow: flow is None)
    """That of the small example which a diagnosis found."""
    highlights: dict[str, tuple[Highlight, ...]] = Field(default_factory=dict, alias="marks")
    """By script. Stored details call them `marks`."""
