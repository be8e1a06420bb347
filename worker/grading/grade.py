"""Grades one submission: the checks, then each dataset in order."""

from collections.abc import Callable

from core.results.details import Flow, RunDetails
from core.results.report import DatasetReport, Finding, Report, Verdict
from problems.dataset import Dataset
from problems.problem import Problem
from worker.grading.choice import DatasetChoice
from worker.grading.criteria.scopes import passing_scope, scope_after, with_the_rest_skipped
from worker.grading.datasets import DataSource
from worker.grading.execution import NO_RETRIES, TRACED_BYTES, Built, Execution, RetryRules
from worker.grading.judge import bare_report, judge
from worker.grading.notebook_places import with_cell
from worker.grading.runner import Runner
from worker.grading.varied import Varied, without_luck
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
        scope = scope_after(report, manifest)
        if not scope:
            skipped = with_the_rest_skipped(bare_report(dataset, Verdict.SKIPPED), manifest)
            report = _with_dataset(report, skipped)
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
            scope=scope,
            expected_values=dataset_files.criteria,
        ).with_datasets_limit(dataset_files.cpu_seconds)
        judged = judge(execution, dataset_files.expected, runner)
        varied = Varied(judged.report, judged.outcome)
        if passing_scope(judged.report) and choice.is_varied(dataset):
            varied = without_luck(execution, dataset_files.expected, judged, runner)
        if execution.traced_bytes:
            report = _with_flow(report, varied.shown.data_flow())
        whole = with_the_rest_skipped(varied.report, manifest)
        report = _with_dataset(report, whole, *varied.hints)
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


def _with_flow(report: Report, flow: Flow | None) -> Report:
    details = (report.details or RunDetails()).model_copy(update={"flow": flow})
    return report.model_copy(update={"details": details})


def _with_dataset(report: Report, dataset: DatasetReport, *hints: Finding) -> Report:
    """Adds a dataset's report. The first one that fails gives the verdict."""
    if len(report.model_dump_json().encode()) > DETAIL_BYTES:
        dataset = dataset.verdicts_alone()
    return report.model_copy(
        update={
            "verdict": dataset.verdict if report.verdict is Verdict.ACCEPTED else report.verdict,
            "datasets": (*report.datasets, dataset),
            "findings": (*report.findings, *hints),
        }
    )
