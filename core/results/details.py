"""A run's details: what each script of a sample read and printed, and how to colour the code."""

from pydantic import ConfigDict, Field

from core.base import Frozen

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
    cpu_seconds: float
    memory_mb: float
    read: Lines
    printed: Lines
    counters: dict[str, int]
    status: str
    stderr: str


class FlowStage(Frozen):
    """The script runs of one stage, or of one round of a repeated stage."""

    name: str
    round: int | None
    tasks: tuple[FlowScriptRun, ...]


class Flow(Frozen):
    """How one dataset passed through the stages."""

    dataset: str
    stages: tuple[FlowStage, ...]


class RunDetails(Frozen):
    """What only a run's own page shows, and so is stored apart from its report."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    flow: Flow | None = None
    highlights: dict[str, tuple[Highlight, ...]] = Field(default_factory=dict, alias="marks")
    """By script. Stored details call them `marks`."""
