"""The seam between grading and the kinds of job.

Grading, verifying and shrinking know only a `Runner`. A kind must give `language`, `build` and
`run`. The other methods have defaults, which suit a kind that has only one way to run a job.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from core.results.report import DatasetReport, Finding
from core.results.verification import Remark
from problems.problem import Problem
from sandbox.sandbox import Sandbox
from sandbox.streaming.engine import Engine
from worker.grading.diagnosis.failed_case import Explanation, FailedCase
from worker.grading.execution import Built, Execution
from worker.grading.outcome import Outcome
from worker.languages.language import Files, Language

Passes = Callable[[Hashable], bool]
"""Runs a solution under a schedule, and says whether its answer is right."""


@dataclass(frozen=True)
class Variation:
    """Another schedule under which a cluster may run the same job."""

    schedule: Hashable
    code: str
    """The code of the hint for a solution which fails under it."""
    when: str
    """Words that finish "The answer is wrong when"."""
    rule: str
    """A sentence that says why the framework may do this."""

    @property
    def finding(self) -> Finding:
        message = f"The answer was right once, but is wrong when {self.when}. {self.rule}"
        return Finding(code=self.code, severity="hint", message=message)


class Runner(ABC):
    """Builds, runs, varies and explains the jobs of one kind. Our own faults are raised."""

    language: ClassVar[Language]
    """The kind's usual language. Ask `language_of` for that of a submission."""
    sample_cpu_seconds: ClassVar[float] = 2
    """The time limit in the sample lane. A run that meets it moves to the large lane."""
    spare_mb: ClassVar[int] = 0
    """The memory of a spare that is kept for an open problem. With 0, none is kept for one."""

    def __init__(self, engine: Engine) -> None:
        self.sandbox: Sandbox = engine
        self.engine_name = engine.name

    @classmethod
    def language_of(cls, files: Files) -> Language:
        """Gives the language in which a submission is written."""
        return cls.language

    @abstractmethod
    def build(self, problem: Problem, files: Files) -> Built:
        """Makes a submission ready to run. The language's checks come afterwards."""

    @abstractmethod
    def run(self, execution: Execution, folder: Path) -> Outcome:
        """Runs the job. `folder` is an empty one for what it writes."""

    def for_extra_runs(
        self, memo_folder: Path | None = None, output_limit: int | None = None
    ) -> "Runner":
        """Gives the cheapest runner with the same answers, for runs beyond the graded one.

        With `memo_folder`, it is for many runs of one small job, by several threads, and may keep
        there the work that they share. Past `output_limit` bytes of printing in one job, it may
        give up by raising `TooMuchOutputError`.
        """
        return self

    # Processes that outlive a run.

    @classmethod
    def end_used(cls, sandbox: Sandbox) -> None:
        """Ends the processes that have served a submission. A slot calls it after each row."""
        return

    @classmethod
    def keep_spare(cls, sandbox: Sandbox, problem: Problem | None) -> None:
        """Starts or gives up a process that is warm for the next submission, and does not wait.

        A slot of the sample lane calls it every few seconds while it is idle. `problem` is the
        kind's problem that a student is likeliest to submit to. It is None if none is open, or
        the worker has no room for `spare_mb`.
        """
        return

    # Other schedules.

    def variations(self, execution: Execution) -> Sequence[Variation]:
        """Lists the few variations that every right submission must also pass."""
        return ()

    def simplest_failing(
        self, execution: Execution, failed: Sequence[Variation], passes: Passes
    ) -> Variation | None:
        """Finds the variation that best tells a student why their solution failed under `failed`.

        It must have a schedule for which `passes` was false. None means that the failure did not
        come again, and so does not count.
        """
        return next((each for each in failed if not passes(each.schedule)), None)

    def excuses(self, execution: Execution, report: DatasetReport) -> bool:
        """Whether a right program may fail so under another schedule, so that it does not count."""
        return False

    def reference_variations(self, execution: Execution) -> Sequence[Variation]:
        """Lists further variations that only the reference solution meets, on small inputs."""
        return ()

    def reference_faults(self, execution: Execution, passes: Passes) -> Iterator[Remark]:
        """Finds other ways in which a right answer to this dataset could fail by chance."""
        return iter(())

    # Diagnosis.

    def explain(self, case: FailedCase) -> Explanation | None:
        """Looks for a failure's cause. None leaves it to what the output alone shows."""
        return None

    def explain_example(self, case: FailedCase) -> Finding | None:
        """Improves on `case.hint`, given a few lines of a large input that fail in the same way."""
        return case.hint
