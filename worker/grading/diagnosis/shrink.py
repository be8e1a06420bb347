"""Cuts a large input down to a few lines on which a solution still goes wrong."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from core.results.report import Counterexample, DatasetReport, ExampleFile, Verdict
from problems.problem import REFERENCE
from sandbox.errors import TooMuchOutputError
from worker.grading.compare.rows import RowReader
from worker.grading.diagnosis.clock import OutOfTimeError
from worker.grading.diagnosis.failed_case import FailedCase, experiment_output_limit
from worker.grading.diagnosis.minimiser import InputFiles, Minimiser
from worker.grading.execution import Built, Execution
from worker.grading.flat_inputs import flattened, with_lines
from worker.grading.judge import judge
from worker.grading.runner import Runner
from worker.grading.validator import why_invalid

MAX_LINES = 40
MAX_BYTES = 16 << 10
# Headers, brackets and a last record without its comma are tried last, one at a time.
HEAD = 1
TAIL = 2


@dataclass(frozen=True)
class Example:
    """A small input on which the solution fails as it did on the large one."""

    execution: Execution
    expected: Path
    report: DatasetReport

    @property
    def shown(self) -> Counterexample:
        """The example as a student gets it."""
        inputs = {
            name: ExampleFile.of(file.name, file.path.read_bytes())
            for name, file in flattened(self.execution.inputs).items()
        }
        return Counterexample(
            dataset=self.execution.dataset.name,
            inputs=inputs,
            diff=self.report.diff,
            failure=self.report.failure,
        )


class Shrinker:
    """Searches for an example. The reference solution says what each candidate should give."""

    def __init__(self, case: FailedCase, runner: Runner) -> None:
        self._case = case
        self._problem = case.execution.problem
        self._runner = runner.for_extra_runs(output_limit=experiment_output_limit(case.execution))
        self._folder = case.new_folder()
        self._reference = runner.build(self._problem, self._problem.reference)
        self._tried: dict[object, bool] = {}
        self.has_followed_a_clue = False
        """The lines that hold a clue have shown the fault."""

    def shrink(self, needs_a_clue: bool = False) -> Example | None:
        """Finds an example, or None if no input gets short enough to read in the time given.

        With `needs_a_clue` it never runs on most of the input, and gives up where it would have to.
        """
        # Asking the other right solutions at each step costs a run of each, and they mostly agree.
        example = self._search(needs_a_clue, asks_others=False)
        if example is None or self._is_agreed(example):
            return example
        return self._search(needs_a_clue, asks_others=True)

    @cached_property
    def _originals(self) -> InputFiles:
        files = flattened(self._case.execution.inputs)
        return {
            key: file.as_lines(self._folder / f"whole-{number}")
            for number, (key, file) in enumerate(files.items())
        }

    def _search(self, needs_a_clue: bool, asks_others: bool) -> Example | None:
        inputs = self._case.execution.inputs
        originals = self._originals
        shows_fault = partial(self._shows_fault, asks_others=asks_others)
        minimiser = Minimiser(originals, shows_fault, self._case.new_folder(), self._case.clock)
        with suppress(OutOfTimeError):
            kept_ends = ((0, 0), (HEAD, 0), (HEAD, TAIL))
            if any(minimiser.keep_only(clue, kept_ends) for clue in self._clues()):
                self.has_followed_a_clue = True
            elif needs_a_clue:
                return None
            minimiser.empty_files([key for key in originals if key not in inputs])  # in folders
            minimiser.shrink(HEAD, TAIL, most=MAX_LINES)
            if minimiser.line_count <= MAX_LINES:
                minimiser.shrink()
        if minimiser.line_count > MAX_LINES or _size(minimiser.files) > MAX_BYTES:
            return None
        return self._try(minimiser.files, self._case.new_folder(), asks_others)

    def _clues(self) -> list[bytes]:
        """Lists texts whose lines may be enough: a wrong row's key, or the line that crashed."""
        report = self._case.report
        clues = []
        if report.diff:
            reader = RowReader(self._problem.manifest.compare)
            for row in report.diff.rows[:2]:
                text = row.expected or row.actual or ""
                clues.append(reader.key(text.encode()).split(b"\n")[0])
        if report.failure and report.failure.input_lines:
            line = report.failure.input_lines[0]
            clues.append(line.strip().encode())
            words_by_length = sorted(line.encode().split(), key=len)
            clues += words_by_length[-1:]
        return [clue for clue in clues if clue]

    def _shows_fault(self, files: InputFiles, asks_others: bool) -> bool:
        """Tries an input, unless it has been tried before: a search often comes back to one."""
        key = (asks_others, *map(_digest, files.values()))
        if key not in self._tried:
            self._tried[key] = False
            with self._runner.sandbox.workspace.folder() as folder, suppress(TooMuchOutputError):
                self._tried[key] = self._try(files, folder, asks_others) is not None
        return self._tried[key]

    def _try(self, files: InputFiles, folder: Path, asks_others: bool) -> Example | None:
        """Gives an example if the input is valid and fails alike, and any who are asked agree."""
        execution = self._execution_on(files)
        if why_invalid(execution, self._runner.sandbox) is not None:
            return None
        expected = self._runner.run(replace(execution, built=self._reference), folder).output
        if expected is None:
            return None
        report = judge(execution, expected, self._runner).report
        if report.verdict is not self._case.report.verdict:
            return None
        example = Example(execution, expected, report)
        if asks_others and _size(files) <= MAX_BYTES and not self._is_agreed(example):
            return None
        return example

    def _is_agreed(self, example: Example) -> bool:
        """Whether every right solution gives the reference's answer to an example."""
        return all(
            judge(replace(example.execution, built=built), example.expected, self._runner).passed
            for built in self._other_right_solutions
        )

    @cached_property
    def _other_right_solutions(self) -> list[Built]:
        return [
            self._runner.build(self._problem, each.scripts)
            for each in self._problem.solutions()
            if each.verdict is Verdict.ACCEPTED and each.folder != REFERENCE
        ]

    def _execution_on(self, files: InputFiles) -> Execution:
        whole = self._case.execution
        return replace(whole, inputs=with_lines(whole.inputs, files))


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _size(files: InputFiles) -> int:
    return sum(path.stat().st_size for path in files.values())
