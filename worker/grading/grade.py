"""Grades one submission: the checks, then each dataset in order."""

from collections.abc import Callable, Mapping

from core.results.details import Flow, RunDetails
from core.results.report import DatasetReport, Finding, Report, Verdict
from problems.manifest import Dataset
from problems.problem import Problem
from sandbox.engine import Engine
from worker.grading.choice import DatasetChoice
from worker.grading.datasets import DataSource
from worker.grading.judge import bare_report, judge
from worker.grading.schedules import Unlucky, find_unlucky, is_heavy
from worker.kinds.streaming.flow import TRACED_BYTES, flow_of
from worker.kinds.streaming.pipeline import Trial
from worker.languages.python.checks.scripts import check_scripts

# Past this, further datasets keep only their verdict, so that a stored report stays under 256 KB.
DETAIL_BYTES = 60_000

Progress = Callable[[Dataset, Report], None]
"""Told each dataset as it starts, and the report so far."""


def grade(
    problem: Problem,
    scripts: Mapping[str, bytes],
    engine: Engine,
    data: DataSource,
    progress: Progress = lambda dataset, report: None,
    so_far: Report | None = None,
) -> Report:
    """The whole report, hidden details included. Our own faults are raised, never reported."""
    manifest = problem.manifest
    report = so_far or _checked(problem, scripts, engine)
    choice = DatasetChoice(manifest, data)
    for dataset in manifest.dataset[len(report.datasets) :]:
        has_failed = report.verdict is not Verdict.ACCEPTED
        if report.verdict is Verdict.REJECTED or (has_failed and manifest.stop_at_first_failure):
            report = _with(report, bare_report(dataset, Verdict.SKIPPED))
            continue
        progress(dataset, report)
        files = data(dataset)
        traced_bytes = TRACED_BYTES if choice.is_traced(dataset) else 0
        trial = Trial(problem, scripts, dataset, files.inputs, traced_bytes=traced_bytes)
        judged = judge(trial, files.expected, engine)
        unlucky = None
        if judged.passed and choice.is_varied(dataset):
            unlucky = find_unlucky(trial, files.expected, engine, is_heavy(judged.run))
        if traced_bytes:
            report = _with_flow(report, flow_of(trial, (unlucky.judged if unlucky else judged).run))
        report = _with_unlucky(report, unlucky) if unlucky else _with(report, judged.report)
    return report


def _checked(problem: Problem, scripts: Mapping[str, bytes], engine: Engine) -> Report:
    findings, marks = check_scripts(scripts, problem.manifest, engine)
    return Report(
        verdict=Verdict.REJECTED if any(each.blocks for each in findings) else Verdict.ACCEPTED,
        engine=engine.name,
        python=engine.python(problem.manifest.python).version,
        findings=findings,
        details=RunDetails(highlights=marks),
    )


def _with_flow(report: Report, flow: Flow) -> Report:
    details = (report.details or RunDetails()).model_copy(update={"flow": flow})
    return report.model_copy(update={"details": details})


def _with_unlucky(report: Report, unlucky: Unlucky) -> Report:
    """Students see every finding, so a hidden dataset keeps the reason in its own report."""
    outcome = unlucky.judged.report.model_copy(update={"verdict": Verdict.WRONG_ANSWER})
    finding = unlucky.variation.finding
    if outcome.visible:
        return _with(report, outcome, finding)
    message = " ".join(filter(None, [finding.message, outcome.message]))
    return _with(report, outcome.model_copy(update={"message": message}))


def _with(report: Report, outcome: DatasetReport, *hints: Finding) -> Report:
    """The first failure gives the verdict."""
    if len(report.model_dump_json().encode()) > DETAIL_BYTES:
        outcome = DatasetReport(name=outcome.name, visible=outcome.visible, verdict=outcome.verdict)
    verdict = outcome.verdict if report.verdict is Verdict.ACCEPTED else report.verdict
    datasets, findings = (*report.datasets, outcome), (*report.findings, *hints)
    return report.model_copy(
        update={"verdict": verdict, "datasets": datasets, "findings": findings}
    )
