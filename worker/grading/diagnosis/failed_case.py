"""A failure that a runner is asked to explain, and what it finds."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from core.jobs.limits import MB
from core.results.report import DatasetReport, Finding
from problems.errors import ProblemError
from sandbox.errors import TooMuchOutputError
from worker.grading.data_files import input_size
from worker.grading.diagnosis.clock import Clock, OutOfTimeError
from worker.grading.execution import Execution

# A job may print this much, and a multiple of the dataset's size. Past that it is not studied.
OUTPUT_BYTES = 32 * MB
OUTPUT_PER_INPUT_BYTE = 4
_LARGEST_MEASURED = 64 * MB

ENDS_THE_SEARCH = (OutOfTimeError, TooMuchOutputError, ProblemError)
"""What ends a diagnosis and leaves the verdict alone. An experiment may upset a checker, say."""


@dataclass(frozen=True)
class FailedCase:
    """An execution that went wrong, with the time and the space to look into it."""

    execution: Execution
    expected: Path
    report: DatasetReport
    """What the student was shown."""
    folder: Path
    clock: Clock
    hint: Finding | None = None
    """The cause, as far as it has been found."""
    has_passed_on_less: bool = False
    """The inputs are large, and the submission was right on an earlier dataset."""

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.folder))


@dataclass
class Explanation:
    """What has been found out about a failure."""

    hint: Finding | None = None
    input_lines: tuple[str, ...] = ()
    """The line, or the few, on which a script crashes."""
    can_be_shrunk: bool = False
    """The failure comes again as the student saw it, so a smaller input may show it too."""
    put_off: "Callable[[bool], Explanation] | None" = None
    """The study of a large dataset, which is needed only if no small example is quickly found.

    It is told whether the failure has come again on a part of the dataset.
    """


def experiment_output_limit(execution: Execution) -> int:
    """Gives the bytes that one job may print before an experiment on it is given up."""
    return OUTPUT_BYTES + OUTPUT_PER_INPUT_BYTE * input_size(execution.inputs, _LARGEST_MEASURED)
