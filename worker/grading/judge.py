"""Runs one trial, and says how it went."""

import time
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from core.results.report import DatasetReport, Verdict
from problems.manifest import Dataset
from sandbox.engine import Engine
from worker.grading.checker import ask_checker
from worker.grading.compare.diff import compare
from worker.grading.compare.rows import rows_of
from worker.grading.compare.spool import digest
from worker.kinds.streaming.failures import describe_failure
from worker.kinds.streaming.pipeline import PipelineRun, Trial, run_pipeline

FINGERPRINTED_ROWS = 200_000


@dataclass(frozen=True)
class Judged:
    report: DatasetReport
    run: PipelineRun
    """Its files last only as long as the folder that it ran in."""

    @property
    def passed(self) -> bool:
        return self.report.verdict is Verdict.ACCEPTED


def judge(trial: Trial, expected: Path, engine: Engine) -> Judged:
    with engine.workspace.folder() as folder:
        return judge_in(folder, trial, expected, engine)


def judge_in(folder: Path, trial: Trial, expected: Path, engine: Engine) -> Judged:
    rules, order = trial.problem.manifest.compare, trial.problem.manifest.row_order
    started = time.monotonic()
    run = run_pipeline(trial, engine, folder)
    details: dict[str, object] = {"seconds": round(time.monotonic() - started, 2)}
    tasks = [task for stage in run.stages for task in stage.result.tasks]
    details["cpu_seconds"] = round(sum(task.cpu_seconds for task in tasks), 2)
    if run.output is None:
        verdict, details["failure"] = describe_failure(trial, run)
    elif rules.checker:
        ruling = ask_checker(trial, expected, run.output, engine)
        verdict = Verdict.ACCEPTED if ruling.accepted else Verdict.WRONG_ANSWER
        details["message"] = ruling.message or None
    else:
        parts = run.stages[-1].result.parts
        details["diff"] = diff = compare(expected, run.output, rules, folder, order, parts)
        verdict = Verdict.WRONG_ANSWER if diff.differences else Verdict.ACCEPTED
    if verdict is Verdict.WRONG_ANSWER and run.output:
        details["fingerprint"] = _fingerprint(run.output, order.kind == "any")
    return Judged(bare_report(trial.dataset, verdict).model_copy(update=details), run)


def bare_report(dataset: Dataset, verdict: Verdict) -> DatasetReport:
    return DatasetReport(name=dataset.name, visible=dataset.visible, verdict=verdict)


def _fingerprint(output: Path, in_any_order: bool) -> str:
    total = 0
    for number, row in enumerate(islice(rows_of(output), FINGERPRINTED_ROWS)):
        total += int(digest(row if in_any_order else b"%d %s" % (number, row)), 16)
    return f"{total % 2**128:032x}"
