"""Adds to a failed report whatever can be found out about its cause."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from core.results.report import DatasetReport, Finding, Report, Verdict
from problems.problem import Problem
from sandbox.engine import Engine
from worker.grading.datasets import DataSource
from worker.kinds.streaming.diagnosis.investigation import Results, investigate
from worker.kinds.streaming.pipeline import Trial


def diagnose(
    problem: Problem, scripts: Mapping[str, bytes], report: Report, engine: Engine, data: DataSource
) -> Report:
    """Studies the first failure on visible data. No verdict changes."""
    failed = report.diagnosable
    if failed is None:
        return report
    dataset = next(each for each in problem.manifest.dataset if each.name == failed.name)
    files = data(dataset)
    earlier = report.datasets[: report.datasets.index(failed)]
    results = investigate(
        Trial(problem, scripts, dataset, files.inputs),
        files.expected,
        failed,
        engine,
        has_passed_before=any(d.visible and d.verdict is Verdict.ACCEPTED for d in earlier),
        seeks_example=True,
    )
    return _with_results(report, failed, results)


def diagnose_trial(trial: Trial, expected: Path, failed: DatasetReport, engine: Engine) -> Report:
    """A report of this one failure, with no small example. It may quote a hidden dataset."""
    results = investigate(replace(trial, traced_bytes=0), expected, failed, engine)
    return _with_results(Report(verdict=failed.verdict, datasets=(failed,)), failed, results)


def _with_results(report: Report, failed: DatasetReport, results: Results) -> Report:
    datasets, findings = report.datasets, report.findings
    if failed.failure and results.input_lines:
        failure = failed.failure.model_copy(update={"input_lines": results.input_lines})
        with_lines = failed.model_copy(update={"failure": failure})
        datasets = tuple(with_lines if each is failed else each for each in datasets)
    if results.hint:
        findings = (*report.check_findings, _merged(report.hints, results.hint))
    return report.model_copy(
        update={"datasets": datasets, "findings": findings, "counterexample": results.example}
    )


def _merged(from_grading: list[Finding], found: Finding) -> Finding:
    """Grading's hint stands unless a script was found. Its first sentence explains the verdict."""
    if not from_grading:
        return found
    if found.file is None:
        return from_grading[0]
    if found.code == from_grading[0].code:
        return found
    when = from_grading[0].message.partition(". ")[0]
    return found.model_copy(update={"message": f"{when}. {found.message}"})
