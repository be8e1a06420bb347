"""Turns a run that went wrong into a remark: what a student would be shown, and advice."""

from pathlib import Path

from core.results.diff import Diff
from core.results.report import DatasetReport, Finding, Report, Verdict
from core.results.verification import Remark
from problems.comparison import Comparison
from problems.problem import REFERENCE, Problem, Solution
from worker.grading.datasets import DataSource, ReferenceFailedError
from worker.grading.diagnosis.diagnose import diagnose_execution
from worker.grading.execution import Execution
from worker.grading.grade import grade
from worker.grading.judge import judge, stopped_report
from worker.grading.runner import Runner
from worker.grading.verify.advice import (
    invisible_advice,
    separator_advice,
    setting_advice,
    zeros_advice,
)
from worker.grading.verify.gaps import is_float_error

FINDINGS_SHOWN = 5


def remark_on(message: str, report: DatasetReport, *advice: str | None) -> Remark:
    """Makes a remark with the report's failure or diff, and whatever the checker said."""
    return Remark(
        message=message,
        failure=report.failure,
        diff=report.diff if report.diff and report.diff.rows else None,
        advice=tuple(filter(None, [report.message, *advice])),
    )


def explain_failure(
    message: str, execution: Execution, expected: Path, failed: DatasetReport, runner: Runner
) -> Remark:
    """Explains a script that crashed or met a limit. It finds the input line, if there is one."""
    diagnosed = diagnose_execution(execution, expected, failed, runner)
    advice = [hint.placed_message for hint in diagnosed.hints]
    return remark_on(message, diagnosed.datasets[0], *advice)


def explain_unsolved(error: ReferenceFailedError, runner: Runner) -> Remark:
    """Explains a reference that failed while it was making the expected output."""
    failed = stopped_report(error.execution.dataset, error.stop)
    with runner.sandbox.workspace.folder() as folder:
        nothing = folder / "expected"
        nothing.touch()
        return explain_failure(error.summary, error.execution, nothing, failed, runner)


def explain_disagreement(
    execution: Execution, expected: Path, failed: DatasetReport, runner: Runner
) -> Remark:
    """Explains a reference that ran to its end, and whose answer is wrong."""
    name = execution.dataset.name
    rules = execution.problem.manifest.compare
    expected_file = execution.dataset.expected
    if failed.diff is None:
        message = f"{name}: {REFERENCE} disagrees with {rules.checker}, which rejects its output."
        return remark_on(message, failed, "Correct one of them.")
    if expected_file is None:
        message = f"{name}: {REFERENCE} disagrees with its own output."
        advice = "It prints something else from run to run. Look for a `set`, `random` or the time."
        return remark_on(message, failed, advice)

    message = f"{name}: {REFERENCE} disagrees with the expected file `{expected_file}`."
    if cause := invisible_advice(failed.diff, expected_file) or zeros_advice(failed.diff):
        return remark_on(message, failed, cause)
    hints = diagnose_execution(execution, expected, failed, runner).hints
    setting = setting_advice(
        rules,
        failed.diff,
        _is_rounding(failed.diff, hints),
        lambda other: judge(execution.with_comparison(other), expected, runner).passed,
    )
    if setting:
        return remark_on(message, failed, f"{setting} Otherwise correct one of them.")
    if any(hint.code == "separator" for hint in hints):
        return remark_on(message, failed, separator_advice(failed.diff, expected_file))
    causes = [f"If `{expected_file}` is right: {hint.placed_message}" for hint in hints]
    return remark_on(message, failed, *causes, "Correct one of them.")


def explain_misfiled(
    problem: Problem, solution: Solution, report: Report, runner: Runner, data: DataSource
) -> Remark:
    """Explains a solution whose `report` lacks the verdict that it is filed under."""
    filed = f"{solution.folder} is filed under `{solution.verdict}`"
    if report.verdict is Verdict.ACCEPTED:
        advice = "Add data that exposes its mistake, or file it as accepted."
        return Remark(message=f"{filed} but is accepted.", advice=(advice,))
    if blocking := [finding for finding in report.findings if finding.blocks]:
        findings = tuple(each.placed_message for each in blocking[:FINDINGS_SHOWN])
        return Remark(message=f"{filed} but gets `{report.verdict}`.", advice=findings)

    failed = next(each for each in report.datasets if each.verdict is not Verdict.ACCEPTED)
    message = f"{filed} but gets `{report.verdict}` on `{failed.name}`."
    if failed.verdict_on_output is Verdict.ACCEPTED:
        wrong = next(each for each in failed.criteria if not each.has_passed)
        advice = f"It fails the criterion `{wrong.name}`. {wrong.message or ''}".rstrip()
        return Remark(message=message, diff=wrong.diff, advice=(advice,))
    alone = problem.with_only([failed.name])
    dataset = alone.manifest.dataset[0]
    files = data(dataset)
    execution = Execution(problem, runner.build(problem, solution.scripts), dataset, files.inputs)
    execution = execution.with_datasets_limit(files.cpu_seconds)
    diagnosed = diagnose_execution(execution, files.expected, failed, runner)
    # Grading's own hint says under which schedule it failed, if that was not the usual one.
    hints = report.hints + [hint for hint in diagnosed.hints if hint.file or not report.hints]

    def is_mended_by(rules: Comparison) -> bool:
        again = grade(alone.with_settings(compare=rules), solution.scripts, runner, data)
        return again.verdict is Verdict.ACCEPTED

    setting = None
    if failed.diff and failed.diff.rows and solution.verdict is Verdict.ACCEPTED:
        is_rounding = _is_rounding(failed.diff, hints)
        setting = setting_advice(problem.manifest.compare, failed.diff, is_rounding, is_mended_by)
    if files.cpu_seconds and failed.verdict is Verdict.TIME_LIMIT:
        setting = (
            f"The limit of {files.cpu_seconds:g} s was scaled from the reference's time. "
            f"Set `cpu_seconds` for `{dataset.name}` to allow more."
        )
    causes = [setting] if setting else [hint.placed_message for hint in hints]
    return remark_on(message, diagnosed.datasets[0], *causes)


def _is_rounding(diff: Diff, hints: list[Finding]) -> bool:
    return is_float_error(diff) or any(hint.code == "number-format" for hint in hints)
