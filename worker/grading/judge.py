"""Runs one execution, and says how it went."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from core.results.report import DatasetReport, Verdict
from problems.dataset import Dataset
from worker.grading.checker import ask_checker
from worker.grading.compare.diff import compare
from worker.grading.compare.disk_sort import digest
from worker.grading.compare.indented_json import with_one_value_a_line
from worker.grading.compare.lost_bytes import compare_as_utf8
from worker.grading.compare.rows import rows_of
from worker.grading.criteria.judging import CriteriaJudge
from worker.grading.execution import Execution
from worker.grading.outcome import Outcome, Output, Stop
from worker.grading.retries import run_with_retry_rules
from worker.grading.runner import Runner

FINGERPRINTED_ROWS = 200_000


@dataclass(frozen=True)
class Judged:
    """An execution's report, and the outcome that it was made from."""

    report: DatasetReport
    outcome: Outcome

    @property
    def passed(self) -> bool:
        """Whether all that was judged is right."""
        return self.report.verdict in (Verdict.ACCEPTED, Verdict.SKIPPED)


def judge(execution: Execution, expected: Path, runner: Runner) -> Judged:
    """Runs the job and gives it a verdict, in a folder that is removed before this returns."""
    with runner.sandbox.workspace.folder() as folder:
        return judge_in(folder, execution, expected, runner)


def judge_in(folder: Path, execution: Execution, expected: Path, runner: Runner) -> Judged:
    """Runs the job in `folder`, where its output stays, and gives it a verdict."""
    started = time.monotonic()
    outcome = run_with_retry_rules(execution, runner, folder)
    times = {
        "seconds": round(time.monotonic() - started, 2),
        "cpu_seconds": round(sum(each.cpu_seconds for each in outcome.script_runs), 2),
    }
    criteria = CriteriaJudge(execution, outcome, folder, runner.sandbox)
    if isinstance(outcome.result, Stop):
        outcome.result.raise_if_problem_fault()
        report = stopped_report(execution.dataset, outcome.result)
        if not execution.scope.output:  # the failure counts only against the criteria
            report = report.model_copy(update={"verdict": Verdict.SKIPPED})
    elif execution.scope.output:
        values = criteria.values_for_checkers
        report = judge_output(folder, execution, expected, outcome.result, runner, values)
    else:
        report = bare_report(execution.dataset, Verdict.SKIPPED)
    return Judged(report.with_criteria(criteria.reports()).model_copy(update=times), outcome)


def bare_report(dataset: Dataset, verdict: Verdict) -> DatasetReport:
    """Makes a dataset's report with a verdict and no details."""
    return DatasetReport(name=dataset.name, visible=dataset.visible, verdict=verdict)


def stopped_report(dataset: Dataset, stop: Stop) -> DatasetReport:
    """Makes a dataset's report for a job that did not run to its end."""
    return bare_report(dataset, stop.verdict).model_copy(update={"failure": stop.failure})


def judge_output(
    folder: Path,
    execution: Execution,
    expected: Path,
    output: Output,
    runner: Runner,
    values: Mapping[str, Path] | None = None,
) -> DatasetReport:
    """Asks the problem's checker or, if it has none, compares the output with the expected one.

    `values` are the job's files for the problem's criteria, which the checker may read.
    """
    manifest = execution.problem.manifest
    order = manifest.row_order_in(len(output.parts))
    details: dict[str, object] = {}
    if manifest.compare.checker:
        answer = ask_checker(execution, expected, output.path, runner.sandbox, values)
        is_right = answer.accepted
        details["message"] = answer.message or None
    else:
        if manifest.takes_indented_json and manifest.compare.format == "json":
            expected = with_one_value_a_line(expected, folder / "expected-values")
            output = Output(with_one_value_a_line(output.path, folder / "actual-values"))
        diff = compare(expected, output.path, manifest.compare, folder, order, output.parts)
        if diff.differences and manifest.forgives_lost_bytes:
            diff = compare_as_utf8(expected, output.path, manifest.compare, folder, order) or diff
        is_right = not diff.differences
        details["diff"] = diff
    if not is_right:
        details["fingerprint"] = _fingerprint(output.path, in_any_order=order.kind == "any")
    verdict = Verdict.ACCEPTED if is_right else Verdict.WRONG_ANSWER
    return bare_report(execution.dataset, verdict).model_copy(update=details)


def _fingerprint(output: Path, in_any_order: bool) -> str:
    """Hashes an output so that two with the same rows agree. A sum does not depend on order."""
    total = 0
    for number, row in enumerate(islice(rows_of(output), FINGERPRINTED_ROWS)):
        total += int(digest(row if in_any_order else b"%d %s" % (number, row)), 16)
    return f"{total % 2**128:032x}"
