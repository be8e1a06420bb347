"""Adds to a failed report whatever can be found out about its cause."""

from dataclasses import replace
from pathlib import Path

from core.results.details import RunDetails
from core.results.report import DatasetReport, Finding, Report, Verdict
from problems.problem import Problem
from worker.grading.datasets import DataSource
from worker.grading.diagnosis.investigation import Investigation, investigate, with_input_lines
from worker.grading.execution import Execution
from worker.grading.runner import Runner
from worker.languages.language import Files


def diagnose(
    problem: Problem, files: Files, report: Report, runner: Runner, data: DataSource
) -> Report:
    """Studies the first failure on visible data. No verdict changes."""
    failed = report.diagnosable
    if failed is None:
        return report
    dataset = next(each for each in problem.manifest.dataset if each.name == failed.name)
    dataset_files = data(dataset)
    earlier = report.datasets[: report.datasets.index(failed)]
    execution = Execution(problem, runner.build(problem, files), dataset, dataset_files.inputs)
    results = investigate(
        execution.with_datasets_limit(dataset_files.cpu_seconds),
        dataset_files.expected,
        failed,
        runner,
        has_passed_before=any(d.visible and d.verdict is Verdict.ACCEPTED for d in earlier),
        seeks_example=True,
    )
    return _with_results(report, failed, results)


def diagnose_execution(
    execution: Execution, expected: Path, failed: DatasetReport, runner: Runner
) -> Report:
    """Makes a report of this one failure, with no small example. It may quote a hidden dataset."""
    results = investigate(replace(execution, traced_bytes=0), expected, failed, runner)
    return _with_results(Report(verdict=failed.verdict, datasets=(failed,)), failed, results)


def _with_results(report: Report, failed: DatasetReport, results: Investigation) -> Report:
    datasets = report.datasets
    if results.input_lines:
        with_lines = with_input_lines(failed, results.input_lines)
        datasets = tuple(with_lines if each is failed else each for each in datasets)
    findings = report.findings
    if results.hint:
        findings = (*report.check_findings, _merged(report.hints, results.hint))
    found: dict[str, object] = {
        "datasets": datasets,
        "findings": findings,
        "counterexample": results.example,
    }
    if results.example_flow:
        details = report.details or RunDetails()
        found["details"] = details.model_copy(update={"example_flow": results.example_flow})
    return report.model_copy(update=found)


def _merged(from_grading: list[Finding], found: Finding) -> Finding:
    """Makes one hint of grading's and the diagnosis's.

    Grading's stands unless a script was found. Even then its first sentence is kept, since that
    explains the verdict.
    """
    if not from_grading:
        return found
    if found.file is None:
        return from_grading[0]
    if found.code == from_grading[0].code:
        return found
    when = from_grading[0].message.partition(". ")[0]
    return found.model_copy(update={"message": f"{when}. {found.message}"})
