"""Cuts a large input down to a few lines on which a solution still goes wrong."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import product
from operator import methodcaller
from pathlib import Path

from core.results.report import Counterexample, DatasetReport, ExampleFile, Verdict
from problems.problem import REFERENCE
from sandbox.engine import Engine
from sandbox.errors import TooMuchOutputError
from worker.grading.compare.rows import RowReader
from worker.grading.diagnosis.minimiser import Files, Minimiser
from worker.grading.judge import Judged, judge
from worker.grading.validator import why_invalid
from worker.kinds.streaming.diagnosis.lab import Clock, OutOfTimeError
from worker.kinds.streaming.pipeline import DataFile, Trial, run_pipeline

MAX_LINES = 40
MAX_BYTES = 16 << 10
# Headers, brackets and a last record without its comma are tried last, one at a time.
HEAD, TAIL = 1, 2


class Shrinker:
    def __init__(self, trial: Trial, failed: DatasetReport, engine: Engine, folder: Path) -> None:
        self._trial, self._failed, self._engine, self._folder = trial, failed, engine, folder
        self._names = {name: file.name.removesuffix(".gz") for name, file in trial.inputs.items()}

    def shrink(self, clock: Clock) -> tuple[Counterexample, Trial, Path] | None:
        """The example, with the trial and the expected output that go with it."""
        originals = {
            name: file.as_lines(self._folder / f"whole-{name}")
            for name, file in self._trial.inputs.items()
        }
        reducer = Minimiser(originals, self._shows_fault, self._folder, clock)
        with suppress(OutOfTimeError):
            ends = ((0, 0), (HEAD, 0), (HEAD, TAIL))
            for clue, kept_ends in product(self._clues(), ends):
                if reducer.keep_only(clue, *kept_ends):
                    break
            reducer.shrink(HEAD, TAIL, most=MAX_LINES)
            if sum(reducer.counts.values()) <= MAX_LINES:
                reducer.shrink()
        size = sum(path.stat().st_size for path in reducer.files.values())
        if sum(reducer.counts.values()) > MAX_LINES or size > MAX_BYTES:
            return None
        (kept := self._folder / "example").mkdir()
        if (found := self._try(reducer.files, kept)) is None:
            return None
        trial, (judged, expected) = self._on(reducer.files), found
        inputs = {n: ExampleFile.of(f.name, f.path.read_bytes()) for n, f in trial.inputs.items()}
        example = Counterexample(
            dataset=trial.dataset.name,
            inputs=inputs,
            diff=judged.report.diff,
            failure=judged.report.failure,
        )
        return example, trial, expected

    def _clues(self) -> list[Callable[[bytes], bool]]:
        """Lines about the first wrong row, or like the line that crashed, may be enough."""
        diff, failure = self._failed.diff, self._failed.failure
        reader = RowReader(self._trial.problem.manifest.compare)
        rows = [row.expected or row.actual or "" for row in diff.rows[:2]] if diff else []
        words = [reader.key(row.encode()).split(b"\n")[0] for row in rows]
        for line in failure.input_lines[:1] if failure else ():
            words += [line.strip().encode(), *sorted(line.encode().split(), key=len)[-1:]]
        return [methodcaller("__contains__", word) for word in words if word]

    def _shows_fault(self, files: Files) -> bool:
        with self._engine.workspace.folder() as folder, suppress(TooMuchOutputError):
            return self._try(files, folder) is not None
        return False

    def _try(self, files: Files, folder: Path) -> tuple[Judged, Path] | None:
        trial, engine = self._on(files), self._engine
        if why_invalid(trial, engine) is not None:
            return None
        reference = replace(trial, scripts=trial.problem.reference)
        expected = run_pipeline(reference, engine, folder).output
        if expected is None:
            return None
        judged = judge(trial, expected, engine)
        if judged.report.verdict is not self._failed.verdict:
            return None
        is_few = sum(path.stat().st_size for path in files.values()) <= MAX_BYTES
        others = [
            replace(trial, scripts=each.scripts)
            for each in (trial.problem.solutions() if is_few else ())
            if each.verdict is Verdict.ACCEPTED and each.folder != REFERENCE
        ]
        agreed = all(judge(other, expected, engine).passed for other in others)
        return (judged, expected) if agreed else None

    def _on(self, files: Files) -> Trial:
        inputs = {name: DataFile(path, self._names[name]) for name, path in files.items()}
        return replace(self._trial, inputs=inputs)
