"""What a runner is asked to run: a built submission, on one dataset's inputs."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from core.jobs.limits import MB
from core.results.report import Finding
from problems.comparison import Comparison
from problems.dataset import Dataset
from problems.problem import Problem
from worker.grading.data_files import DataInput, input_size
from worker.languages.language import Files

SMALL = 1 * MB
"""Inputs up to this size are quick enough to be traced, and to be run many times."""
TRACED_BYTES = 32 << 10
"""How much of each script's input and output is kept for the data-flow view."""


@dataclass(frozen=True)
class Built:
    """A submission that is ready to run. A kind that compiles keeps its results in a subclass."""

    files: Files
    scripts: Sequence[str]
    """The files that the checks start from. One that is not in `files` is reported as missing."""
    findings: tuple[Finding, ...] = ()
    """What building found. If one of them blocks, the submission is rejected and never run."""


@dataclass(frozen=True)
class RetryRules:
    """The failures that are not yet a verdict, because the run can be tried again."""

    cpu_seconds: float | None = None
    """A time limit below the problem's. A script that meets it raises `NeedsLargeLaneError`."""
    after_a_kill: bool = False
    """A job that is killed at each try raises `KilledError`, so that it is also tried later."""


NO_RETRIES = RetryRules()


@dataclass(frozen=True)
class Scope:
    """What is judged in an execution. It is false if nothing is."""

    output: bool = True
    criteria: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return self.output or bool(self.criteria)


@dataclass(frozen=True)
class Execution:
    """A built submission on a dataset."""

    problem: Problem
    built: Built
    dataset: Dataset
    inputs: Mapping[str, DataInput]
    schedule: Hashable | None = None
    """One of the runner's own ways to run the job, from a `Variation`. None is its usual way."""
    traced_bytes: int = 0
    """How much of each script's input and output to keep."""
    retries: RetryRules = NO_RETRIES
    scope: Scope = field(default_factory=Scope)
    expected_values: Mapping[str, Path] = field(default_factory=dict)
    """The file that each criterion is held to, by its name."""
    problems_cpu_seconds: float | None = None
    """The problem's own time limit, while the dataset's stands in its place."""

    @property
    def files(self) -> Files:
        return self.built.files

    @property
    def is_small(self) -> bool:
        return input_size(self.inputs, SMALL) <= SMALL

    def with_cpu_seconds(self, seconds: float) -> "Execution":
        limits = self.problem.manifest.limits.model_copy(update={"cpu_seconds": seconds})
        problem = self.problem.with_settings(limits=limits)
        return replace(self, problem=problem, problems_cpu_seconds=None)

    def with_datasets_limit(self, scaled: float | None = None) -> "Execution":
        """Applies the time limit that the dataset sets, or else the one scaled for it, if any."""
        seconds = self.dataset.cpu_seconds or scaled
        if seconds is None:
            return self
        usual = self.problem.manifest.limits.cpu_seconds
        return replace(self.with_cpu_seconds(seconds), problems_cpu_seconds=usual)

    def with_comparison(self, rules: Comparison) -> "Execution":
        return replace(self, problem=self.problem.with_settings(compare=rules))
