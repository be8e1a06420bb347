"""Grades one submission: the checks, then each dataset in order."""

from collections.abc import Callable

from core.results.details import Flow, RunDetails
from core.results.report import DatasetReport, Finding, Report, Verdict
from problems.manifest import Dataset, Manifest
from problems.problem import Problem
from worker.grading.choice import DatasetChoice
from worker.grading.datasets import DataSource
from worker.grading.execution import NO_RETRIES, TRACED_BYTES, Built, Execution, RetryRules
from worker.grading.judge import bare_report, judge
from worker.grading.notebook_places import with_cell
from worker.grading.runner import Runner
from worker.grading.variations import FailedVariation, find_failed_variation, is_heavy
from worker.languages.language import Files
from worker.packages.provided import package_modules

# Past this, further datasets keep only their verdict, so that a stored report stays under 256 KB.
DETAIL_BYTES = 60_000

Progress = Callable[[Dataset, Report], None]
"""Told each dataset before it runs, and the report so far. It may raise, to end the grading."""


def grade(
    problem: Problem,
    files: Files,
    runner: Runner,
    data: DataSource,
    progress: Progress = lambda dataset, report: None,
    so_far: Report | None = None,
    retries: RetryRules = NO_RETRIES,
) -> Report:
    """Makes the whole report, hidden details included. Our own faults are raised, never reported.

    With `so_far`, it goes on from the first dataset that this report lacks.
    """
    manifest = problem.manifest
    built = runner.build(problem, files)
    report = so_far or check(problem, built, runner)
    choice = DatasetChoice(manifest, data)
    for dataset in manifest.dataset[len(report.datasets) :]:
        if _skips_the_rest(report, manifest):
            report = _with_dataset(report, bare_report(dataset, Verdict.SKIPPED))
            continue
        progress(dataset, report)
        dataset_files = data(dataset)
        execution = Execution(
            problem,
            built,
            dataset,
            dataset_files.inputs,
            traced_bytes=TRACED_BYTES if choice.is_traced(dataset) else 0,
            retries=retries,
        )
        judged = judge(execution, dataset_files.expected, runner)
        failing = None
        if judged.passed and choice.is_varied(dataset):
            one_at_a_time = is_heavy(judged.outcome)
            failing = find_failed_variation(
                execution, dataset_files.expected, runner, one_at_a_time
            )
        if execution.traced_bytes:
            shown = failing.judged if failing else judged
            report = _with_flow(report, shown.outcome.data_flow())
        report = (
            _with_failed_variation(report, failing)
            if failing
            else _with_dataset(report, judged.report)
        )
    return report


def check(problem: Problem, built: Built, runner: Runner) -> Report:
    """Starts a report with what building and the language's checks found."""
    manifest = problem.manifest
    language = runner.language_of(built.files)
    sandbox = runner.sandbox
    installed: frozenset[str] = frozenset()
    if manifest.all_packages:
        installed = package_modules(problem, sandbox.python(manifest.python))
    checked = language.check(built.files, built.scripts, manifest, sandbox, installed)
    findings = tuple(with_cell(each, built.files) for each in (*built.findings, *checked.findings))
    return Report(
        verdict=Verdict.REJECTED if any(each.blocks for each in findings) else Verdict.ACCEPTED,
        engine=runner.engine_name,
        python=runner.sandbox.python(manifest.python).version,
        findings=findings,
    )


def _skips_the_rest(report: Report, manifest: Manifest) -> bool:
    if report.verdict is Verdict.REJECTED:
        return True
    return report.verdict is not Verdict.ACCEPTED and manifest.stop_at_first_failure


def _with_flow(report: Report, flow: Flow | None) -> Report:
    details = (report.details or RunDetails()).model_copy(update={"flow": flow})
    return report.model_copy(update={"details": details})


def _with_failed_variation(report: Report, failing: FailedVariation) -> Report:
    """Adds a dataset that failed under another schedule, as a wrong answer with the reason.

    Students see every finding, so a hidden dataset keeps the reason in its own report.
    """
    failed = failing.judged.report.model_copy(update={"verdict": Verdict.WRONG_ANSWER})
    finding = failing.variation.finding
    if failed.visible:
        return _with_dataset(report, failed, finding)
    message = " ".join(filter(None, [finding.message, failed.message]))
    return _with_dataset(report, failed.model_copy(update={"message": message}))


def _with_dataset(report: Report, dataset: DatasetReport, *hints: Finding) -> Report:
    """Adds a dataset's report. The first one that fails gives the verdict."""
    if len(report.model_dump_json().encode()) > DETAIL_BYTES:
        dataset = DatasetReport(name=dataset.name, visible=dataset.visible, verdict=dataset.verdict)
    return report.model_copy(
        update={
            "verdict": dataset.verdict if report.verdict is Verdict.ACCEPTED else report.verdict,
            "datasets": (*report.datasets, dataset),
            "findings": (*report.findings, *hints),
        }
    )
