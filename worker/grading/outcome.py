"""What a runner gives back: an output, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from core.results.details import Flow
from core.results.failure import Failure
from core.results.report import Verdict
from problems.errors import ProblemError
from sandbox.jail.program import Ending, ScriptRun

VERDICTS = {
    Ending.CRASH: Verdict.RUNTIME_ERROR,
    Ending.TASKS: Verdict.RUNTIME_ERROR,
    Ending.MEMORY: Verdict.MEMORY_LIMIT,
    Ending.CPU: Verdict.TIME_LIMIT,
    Ending.IDLE: Verdict.TIME_LIMIT,
    Ending.WALL: Verdict.TIME_LIMIT,
    Ending.OUTPUT: Verdict.OUTPUT_LIMIT,
    Ending.DISK: Verdict.OUTPUT_LIMIT,
    Ending.STDERR: Verdict.OUTPUT_LIMIT,
    Ending.LINE: Verdict.OUTPUT_LIMIT,
    Ending.COUNTERS: Verdict.OUTPUT_LIMIT,
    Ending.FILES: Verdict.OUTPUT_LIMIT,
}
"""The verdict for each way in which a script can end badly."""


@dataclass(frozen=True)
class Output:
    """The answer of a job that ran to its end."""

    path: Path
    parts: Sequence[Path] = ()
    """The part files that were joined to make it, if the job has any."""


@dataclass(frozen=True)
class Stop:
    """Why a job did not run to its end."""

    verdict: Verdict
    failure: Failure
    killed_script: str | None = None
    """The script that was killed at each try, and not by us, if one was."""
    problem_fault: str | None = None
    """Set if an instructor's script failed, and nothing of the submission can have caused it."""

    def raise_if_problem_fault(self) -> None:
        if self.problem_fault:
            raise ProblemError(self.problem_fault)


@dataclass(frozen=True)
class Outcome:
    """How an execution went. Its files last only as long as the folder that it ran in."""

    result: Output | Stop
    script_runs: Sequence[ScriptRun]
    """Every jailed process of the job, with what it used."""

    @property
    def output(self) -> Path | None:
        return self.result.path if isinstance(self.result, Output) else None

    def of_stage(self, name: str) -> "Outcome | None":
        """Tells how one named stage went. None if the job has no such stage."""
        return None

    def data_flow(self) -> Flow | None:
        """Shows what each script of a traced execution read and printed, if the kind can."""
        return None
