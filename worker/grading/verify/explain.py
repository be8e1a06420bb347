"""Turns a run that went wrong into a remark: what a student would be shown, and advice."""

from dataclasses import replace
from pathlib import Path

from core.results.report import DatasetReport, Diff, Finding, Report, Verdict
from core.results.verification import Remark
from problems.manifest import Comparison
from problems.problem import REFERENCE, Problem, Solution
from sandbox.engine import Engine
from worker.grading.datasets import DataSource, ReferenceFailedError
from worker.grading.diagnosis.diagnose import diagnose_trial
from worker.grading.grade import grade
from worker.grading.judge import bare_report, judge
from worker.grading.verify.advice import (
    invisible_advice,
    separator_advice,
    setting_advice,
    zeros_advice,
)
from worker.grading.verify.gaps import is_float_error
from worker.kinds.streaming.pipeline import Trial

FINDINGS_SHOWN = 5


def with_rules(trial: Trial, rules: Comparison) -> Trial:
    return replace(trial, problem=_compared_by(trial.problem, rules))


def remark_on(message: str, report: DatasetReport, *advice: str | None) -> Remark:
    """With the report's failure or diff, and whatever the checker said."""
    return Remark(
        message=message,
        failure=report.failure,
        diff=report.diff if report.diff and report.diff.rows else None,
        advice=tuple(filter(None, [report.message, *advice])),
    )


def explain_failure(
    message: str, trial: Trial, expected: Path, failed: DatasetReport, engine: Engine
) -> Remark:
    """For a script that crashed or met a limit. It finds the input line, where there is one."""
    diagnosed = diagnose_trial(trial, expected, failed, engine)
    return remark_on(message, diagnosed.datasets[0], *map(_in_words, diagnosed.hints))


def explain_unsolved(error: ReferenceFailedError, engine: Engine) -> Remark:
    """For a reference that failed while it was making the expected output."""
    failed = bare_report(error.trial.dataset, error.verdict)
    failed = failed.model_copy(update={"failure": error.failure})
    with engine.workspace.folder() as folder:
        (nothing := folder / "expected").touch()
        return explain_failure(error.summary, error.trial, nothing, failed, engine)


def explain_disagreement(
    trial: Trial, expected: Path, failed: DatasetReport, engine: Engine
) -> Remark:
    """For a reference that ran to its end, and whose answer is wrong."""
    name, rules = trial.dataset.name, trial.problem.manifest.compare
    expected_file = trial.dataset.expected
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
    hints = diagnose_trial(trial, expected, failed, engine).hints
    setting = setting_advice(
        rules,
        failed.diff,
        _is_rounding(failed.diff, hints),
        lambda other: judge(with_rules(trial, other), expected, engine).passed,
    )
    if setting:
        return remark_on(message, failed, f"{setting} Otherwise correct one of them.")
    if any(hint.code == "separator" for hint in hints):
        return remark_on(message, failed, separator_advice(failed.diff, expected_file))
    causes = [f"If `{expected_file}` is right: {_in_words(hint)}" for hint in hints]
    return remark_on(message, failed, *causes, "Correct one of them.")


def explain_misfiled(
    problem: Problem, solution: Solution, report: Report, engine: Engine, data: DataSource
) -> Remark:
    """For a solution whose `report` lacks the verdict that it is filed under."""
    filed = f"{solution.folder} is filed under `{solution.verdict}`"
    if report.verdict is Verdict.ACCEPTED:
        advice = "Add data that exposes its mistake, or file it as accepted."
        return Remark(message=f"{filed} but is accepted.", advice=(advice,))
    if blocking := [finding for finding in report.findings if finding.blocks]:
        findings = tuple(map(_in_words, blocking[:FINDINGS_SHOWN]))
        return Remark(message=f"{filed} but gets `{report.verdict}`.", advice=findings)

    failed = next(each for each in report.datasets if each.verdict is not Verdict.ACCEPTED)
    alone = problem.with_only([failed.name])
    dataset = alone.manifest.dataset[0]
    files = data(dataset)
    trial = Trial(problem, solution.scripts, dataset, files.inputs)
    diagnosed = diagnose_trial(trial, files.expected, failed, engine)
    # Grading's own hint says under which schedule it failed, if that was not the usual one.
    hints = report.hints + [hint for hint in diagnosed.hints if hint.file or not report.hints]

    def is_mended_by(rules: Comparison) -> bool:
        again = grade(_compared_by(alone, rules), solution.scripts, engine, data)
        return again.verdict is Verdict.ACCEPTED

    setting = None
    if failed.diff and failed.diff.rows and solution.verdict is Verdict.ACCEPTED:
        is_rounding = _is_rounding(failed.diff, hints)
        setting = setting_advice(problem.manifest.compare, failed.diff, is_rounding, is_mended_by)
    message = f"{filed} but gets `{report.verdict}` on `{failed.name}`."
    causes = [setting] if setting else map(_in_words, hints)
    return remark_on(message, diagnosed.datasets[0], *causes)


def _compared_by(problem: Problem, rules: Comparison) -> Problem:
    return replace(problem, manifest=problem.manifest.model_copy(update={"compare": rules}))


def _is_rounding(diff: Diff, hints: list[Finding]) -> bool:
    return is_float_error(diff) or any(hint.code == "number-format" for hint in hints)


def _in_words(finding: Finding) -> str:
    return f"{finding.place}: {finding.message}" if finding.place else finding.message
