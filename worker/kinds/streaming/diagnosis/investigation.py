"""Reproduces one failure on the local engine, and looks for its cause within a time budget."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

from core.jobs.limits import MB
from core.results.report import Counterexample, DatasetReport, Finding, Verdict
from core.text.display import decoded, printable
from problems.consistency import reference_lacks
from problems.problem import ProblemError
from sandbox.engine import Engine
from sandbox.errors import TooMuchOutputError
from sandbox.job import ValueOrder
from sandbox.local.recorder import Recorder
from worker.grading.diagnosis.shrink import Shrinker
from worker.grading.judge import Judged, judge_in
from worker.grading.schedules import combined_variations, is_small, single_variations
from worker.kinds.streaming.diagnosis.case import Case
from worker.kinds.streaming.diagnosis.causes import cause_by_experiment, cause_by_symptom
from worker.kinds.streaming.diagnosis.crashes import crash_hint
from worker.kinds.streaming.diagnosis.culprit import culprit_lines
from worker.kinds.streaming.diagnosis.earlier_causes import unexpected_line
from worker.kinds.streaming.diagnosis.invisible import invisible_difference
from worker.kinds.streaming.diagnosis.lab import Clock, Lab, OutOfTimeError, bounded_engine
from worker.kinds.streaming.diagnosis.memory import out_of_memory
from worker.kinds.streaming.flow import TRACED_BYTES
from worker.kinds.streaming.pipeline import PipelineRun, Schedule, Trial

BUDGET_SECONDS = 90
EXAMPLE_SECONDS = 20
"""For the experiments on a small example, since the search for one may use up the budget."""
# Dozens of experiments on scripts that print more than this would hold up other students.
QUICK_BYTES = 4 * MB
QUICK_LINES = 600_000
LINE_WIDTH = 300


@dataclass
class Results:
    hint: Finding | None = None
    input_lines: tuple[str, ...] = ()
    example: Counterexample | None = None


def investigate(
    trial: Trial,
    expected: Path,
    failed: DatasetReport,
    engine: Engine,
    has_passed_before: bool = False,
    seeks_example: bool = False,
) -> Results:
    """Gives what was found before time or scratch space ran out."""
    results = Results()
    if failed.failure and failed.verdict is not Verdict.WRONG_ANSWER:
        results.hint = crash_hint(trial, failed.failure)
    # An experiment may upset an instructor's script. That is no reason to touch the verdict.
    stops = suppress(OutOfTimeError, TooMuchOutputError, ProblemError)
    with engine.workspace.folder() as folder, stops:
        investigation = _Investigation(failed, engine, folder, results)
        if failed.verdict is Verdict.MEMORY_LIMIT:
            investigation.study_memory(trial, expected, has_passed_before and not is_small(trial))
        else:
            investigation.study(trial, expected, seeks_example)
    if results.hint is None and failed.diff:
        results.hint = invisible_difference(failed.diff)
    return results


class _Investigation:
    def __init__(
        self, failed: DatasetReport, engine: Engine, folder: Path, results: Results
    ) -> None:
        self._failed, self._engine, self._folder, self._results = failed, engine, folder, results
        self._clock = Clock.of(BUDGET_SECONDS)

    def study_memory(self, trial: Trial, expected: Path, passed_on_less: bool) -> None:
        if self._results.hint is None and self._failed.failure:
            lab = Lab(trial, expected, self._engine, self._clock, memo_folder=None)
            self._results.hint = out_of_memory(lab, self._failed.failure, passed_on_less)

    def study(self, trial: Trial, expected: Path, seeks_example: bool) -> None:
        reproduced = self._reproduce(trial, expected)
        if reproduced is None:
            return
        case, recorder = reproduced
        results = self._results
        is_same_failure = (
            case.lab.schedule == trial.schedule and case.report.verdict is self._failed.verdict
        )
        # Before the experiments, which may use up the time.
        lines = self._crashing_lines(case, recorder)
        results.input_lines = tuple(printable(decoded(line[:LINE_WIDTH])) for line in lines)
        results.hint = results.hint or cause_by_experiment(case)
        if results.hint and results.hint.code == "loads-all-input":
            results.input_lines = ()  # any part of the file would do
        if not is_same_failure:
            return
        results.hint = (
            results.hint or cause_by_symptom(case, expected) or unexpected_line(case, lines)
        )
        if seeks_example and not is_small(trial) and not reference_lacks(trial.problem):
            self._study_an_example(trial)

    def _reproduce(self, trial: Trial, expected: Path) -> tuple[Case, Recorder] | None:
        """Under the trial's schedule or, if it passes, under the first other one that fails."""
        manifest = trial.problem.manifest
        variations = [*single_variations(manifest), *combined_variations(manifest)]
        others = [*(each.schedule for each in variations), Schedule(ValueOrder.AS_PRINTED)]
        for schedule in dict.fromkeys([trial.schedule, *others]):
            scheduled = replace(trial, schedule=schedule)
            judged, recorder = self._run(scheduled, expected, TRACED_BYTES)
            if judged.passed:
                continue
            is_quick = is_small(trial) and _prints_little(judged.run)
            if is_quick and not _is_traced_whole(judged.run):
                judged, recorder = self._run(scheduled, expected, 2 * QUICK_BYTES)
            memo = self._new_folder() if is_quick else None
            return Case(Lab(scheduled, expected, self._engine, self._clock, memo), judged), recorder
        return None

    def _run(self, trial: Trial, expected: Path, traced_bytes: int) -> tuple[Judged, Recorder]:
        """Only the latest run's files are kept."""
        self._clock.check()
        folder = self._folder / "run"
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "inputs").mkdir(parents=True)
        engine = bounded_engine(self._engine, trial)
        engine.recorder = recorder = Recorder(folder / "inputs")
        traced = replace(trial, traced_bytes=traced_bytes)
        return judge_in(folder, traced, expected, engine), recorder

    def _crashing_lines(self, case: Case, recorder: Recorder) -> list[bytes]:
        shown, again = self._failed.failure, case.report.failure
        task = recorder.earliest_failure()
        if not (shown and again and task) or not case.source_of(task.program.script):
            return []
        if (again.script, again.line) != (shown.script, shown.line):
            return []
        clock = Clock.of(BUDGET_SECONDS / 3)
        with suppress(OutOfTimeError):
            return culprit_lines(task, self._engine, self._new_folder(), clock)
        return []

    def _study_an_example(self, trial: Trial) -> None:
        """A few lines allow all the experiments for which the whole dataset is too large."""
        results = self._results
        failed = self._failed
        if failed.failure:
            failure = failed.failure.model_copy(update={"input_lines": results.input_lines})
            failed = failed.model_copy(update={"failure": failure})
        engine = bounded_engine(self._engine, trial)
        found = Shrinker(trial, failed, engine, self._new_folder()).shrink(self._clock)
        if found is None:
            return
        results.example, small_trial, expected = found
        if results.hint and results.hint.file:
            return
        self._clock = Clock.of(EXAMPLE_SECONDS)
        if reproduced := self._reproduce(small_trial, expected):
            case = reproduced[0]
            results.hint = cause_by_experiment(case) or _placed(results.hint, case, expected)

    def _new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._folder))


def _placed(hint: Finding | None, example: Case, expected: Path) -> Finding | None:
    """A small example shows symptoms that the dataset does not, such as no output at all.

    So it may only say where the dataset's own symptom, or a crash, comes from.
    """
    if hint is None and example.report.failure is None:
        return None
    found = cause_by_symptom(example, expected)
    if found and found.file and found.code == (hint.code if hint else "crash-caused-earlier"):
        return found
    return hint


def _prints_little(run: PipelineRun) -> bool:
    tasks = run.tasks
    return (
        sum(task.bytes_out for task in tasks) <= QUICK_BYTES
        and sum(task.lines_in + task.lines_out for task in tasks) <= QUICK_LINES
    )


def _is_traced_whole(run: PipelineRun) -> bool:
    return all(max(len(task.read), len(task.printed)) < TRACED_BYTES for task in run.tasks)
