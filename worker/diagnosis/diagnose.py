"""Adds to a failed report whatever can be found out about its cause."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from core.display import counted
from core.report import DatasetReport, Finding, Report, Verdict
from problems.consistency import reference_lacks
from problems.problem import Problem, ProblemError
from sandbox.engine import Engine
from sandbox.job import Ending
from sandbox.local.engine import LocalEngine
from sandbox.local.recorder import Recorder
from worker.diagnosis.culprit import culprit_lines
from worker.diagnosis.experiments import explain_by_experiment, out_of_memory
from worker.diagnosis.hints import hint
from worker.diagnosis.lab import Clock, Lab, OutOfTimeError
from worker.diagnosis.lost_groups import lost_group
from worker.diagnosis.outputs import Outputs, explain_output
from worker.diagnosis.shrink import Shrinker
from worker.grading.datasets import DataSource
from worker.grading.judge import Judged, judge_in
from worker.grading.pipeline import PipelineRun, Trial
from worker.grading.schedules import is_small

BUDGET_SECONDS = 90
# A dozen experiments on a script that prints this much would hold up other students.
MANY_LINES = 50_000


def diagnose(
    problem: Problem, scripts: Mapping[str, bytes], report: Report, engine: Engine, data: DataSource
) -> Report:
    failed = report.diagnosable
    if failed is None:
        return report
    dataset = next(each for each in problem.manifest.dataset if each.name == failed.name)
    files = data(dataset)
    trial = Trial(problem, scripts, dataset, files.inputs, traced_bytes=32768)
    # An experiment may upset an instructor's script. That is no reason to touch the verdict.
    with engine.workspace.folder() as folder, suppress(OutOfTimeError, ProblemError):
        case = _Case(trial, files.expected, report, failed, LocalEngine.beside(engine), folder)
        try:
            case.investigate()
        finally:
            report = case.report
    return report


class _Case:
    """`report` gains each result as it is found, so that running out of time loses none."""

    def __init__(
        self,
        trial: Trial,
        expected: Path,
        report: Report,
        failed: DatasetReport,
        engine: LocalEngine,
        folder: Path,
    ) -> None:
        self.trial, self.expected, self.report, self.failed = trial, expected, report, failed
        self.engine, self.folder, self.clock = engine, folder, Clock.of(BUDGET_SECONDS)

    def investigate(self) -> None:
        if self.failed.verdict is Verdict.MEMORY_LIMIT:
            earlier = self.report.datasets[: self.report.datasets.index(self.failed)]
            passed = any(each.visible and each.verdict is Verdict.ACCEPTED for each in earlier)
            self._note(out_of_memory(self.trial, self.failed, passed and not is_small(self.trial)))
            return
        recording = LocalEngine.beside(self.engine)
        recording.recorder = Recorder(self._new_folder("inputs"))
        again = judge_in(self._new_folder("again"), self.trial, self.expected, recording)
        is_modest = all(t.lines_out < MANY_LINES for s in again.run.stages for t in s.result.tasks)
        lab = self._lab(self.trial, self.expected) if is_small(self.trial) and is_modest else None
        self._note(explain_by_experiment(lab, self.failed) if lab else None)
        if again.report.verdict is not self.failed.verdict:
            return
        self._note(self._silent_script(again.run) or self._from_output(again, lab))
        self._find_culprit(again, recording.recorder)
        if not is_small(self.trial) and not reference_lacks(self.trial.problem):
            self._shrink()

    def _note(self, finding: Finding | None) -> None:
        """One cause gives one finding."""
        if finding and not self.report.hints:
            self._update(findings=(*self.report.findings, finding))

    def _silent_script(self, run: PipelineRun) -> Finding | None:
        if run.output and self.failed.diff and self.failed.diff.matching + self.failed.diff.extra:
            return None
        for stage in run.stages:
            for script in dict.fromkeys(task.script for task in stage.result.tasks):
                tasks = [task for task in stage.result.tasks if task.script == script]
                read = sum(task.lines_in for task in tasks)
                if read and all(t.ending is Ending.OK and not t.printed.strip() for t in tasks):
                    own = script if script in self.trial.scripts else None
                    return hint("no-output", own, count=counted(read, "line")) if own else None
        return None

    def _from_output(self, again: Judged, lab: Lab | None) -> Finding | None:
        diff, output = again.report.diff, again.run.output
        if self.report.hints or diff is None or output is None:
            return None
        outputs = Outputs.read(self.expected, output, self.trial.problem.manifest.compare)
        if outputs is None:
            return None
        found = explain_output(self.trial, outputs, diff)
        return found or (lost_group(lab, outputs, diff) if lab else None)

    def _find_culprit(self, again: Judged, recorder: Recorder) -> None:
        failure, task = self.failed.failure, recorder.earliest_failure()
        blames_the_whole = any(each.code == "loads-all-input" for each in self.report.hints)
        if not (failure and task and again.report.failure) or blames_the_whole:
            return
        if task.program.script in self.trial.scripts and again.report.failure.line == failure.line:
            lines = culprit_lines(task, self.engine, self._new_folder("culprit"), self.clock)
            failure = failure.model_copy(update={"input_lines": lines})
            before, self.failed = self.failed, self.failed.model_copy(update={"failure": failure})
            self._update(
                datasets=tuple(self.failed if d is before else d for d in self.report.datasets)
            )

    def _shrink(self) -> None:
        untraced = replace(self.trial, traced_bytes=0)
        shrinker = Shrinker(untraced, self.failed, self.engine, self._new_folder("shrink"))
        if found := shrinker.shrink(self.clock):
            example, trial, expected = found
            self._update(counterexample=example)
            if not self.report.hints:
                lab = self._lab(replace(trial, traced_bytes=32768), expected)
                self._note(explain_by_experiment(lab, self.failed))

    def _lab(self, trial: Trial, expected: Path) -> Lab:
        engine = LocalEngine.beside(self.engine, self._new_folder("memo"))
        return Lab(trial, expected, engine, self.clock)

    def _new_folder(self, name: str) -> Path:
        (self.folder / name).mkdir(exist_ok=True)
        return self.folder / name

    def _update(self, **fields: object) -> None:
        self.report = self.report.model_copy(update=fields)
