"""Finds what would let a right answer fail by chance: a schedule, or a tie in rounding."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from core.results.report import DatasetReport, Verdict
from core.results.verification import Remark
from core.text.display import decoded, printable
from problems.comparison import Comparison
from problems.problem import REFERENCE
from worker.grading.compare.rows import RowReader
from worker.grading.execution import Execution
from worker.grading.judge import judge
from worker.grading.runner import Runner
from worker.grading.variations import FailedVariation, find_failed_variation
from worker.grading.verify.advice import setting_advice
from worker.grading.verify.explain import explain_failure, remark_on
from worker.grading.verify.gaps import is_float_error

UP_AND_DOWN = (1, -1)


def luck_faults(execution: Execution, expected: Path, runner: Runner) -> Iterator[Remark]:
    """Runs the reference solution, which has passed, in the other ways that must pass too."""
    runner = runner.for_extra_runs()
    if fault := _schedule_or_tie(execution, expected, runner):
        yield fault
    elif failing := under_reference_variations(execution, expected, runner):
        yield _schedule_remark(execution, expected, failing, runner)

    def passes(schedule: Hashable) -> bool:
        return judge(replace(execution, schedule=schedule), expected, runner).passed

    yield from runner.reference_faults(execution, passes)


def _schedule_or_tie(execution: Execution, expected: Path, runner: Runner) -> Remark | None:
    """Tries each variation with ties rounded one way. If one fails, finds which is the cause."""
    varies = execution.problem.manifest.vary_schedules
    variations = runner.variations(execution) if varies else ()
    for direction, variation in zip_longest(UP_AND_DOWN, variations):
        nudged = nudged_execution(execution, direction, runner) if direction else None
        schedule = variation.schedule if variation else None
        if judge(replace(nudged or execution, schedule=schedule), expected, runner).passed:
            continue
        if nudged:
            alone = judge(nudged, expected, runner).report
            if alone.verdict is Verdict.WRONG_ANSWER:
                return _tie_remark(execution, expected, alone, runner)
        if varies and (failing := find_failed_variation(execution, expected, runner)):
            return _schedule_remark(execution, expected, failing, runner)
    return None


def under_reference_variations(
    execution: Execution, expected: Path, runner: Runner
) -> FailedVariation | None:
    """Finds a failure under the schedules that only the reference meets."""
    if execution.is_small and execution.problem.manifest.vary_schedules:
        for variation in runner.reference_variations(execution):
            judged = judge(replace(execution, schedule=variation.schedule), expected, runner)
            if not judged.passed:
                return FailedVariation(variation, judged)
    return None


def nudged_execution(execution: Execution, direction: int, runner: Runner) -> Execution | None:
    """Gives the execution with every tie rounded one way, or None if it rounds nothing."""
    files = runner.language_of(execution.files).with_rounding_nudged(execution.files, direction)
    if files is None:
        return None
    return replace(execution, built=replace(execution.built, files=files))


def _tie_remark(
    execution: Execution, expected: Path, report: DatasetReport, runner: Runner
) -> Remark:
    """Words the fault of a value that a right answer could round either way."""
    name = execution.dataset.name
    if report.diff is None:
        message = f"{name}: a value sits on a rounding tie."
        return remark_on(message, report, "Let the checker allow it.")

    def is_mended_by(other: Comparison) -> bool:
        for direction in UP_AND_DOWN:
            nudged = nudged_execution(execution.with_comparison(other), direction, runner)
            if nudged and not judge(nudged, expected, runner).passed:
                return False
        return True

    rules = execution.problem.manifest.compare
    first = report.diff.rows[0]
    key = printable(decoded(RowReader(rules).key((first.expected or first.actual or "").encode())))
    subject = f"the value for `{', '.join(key.splitlines())}`" if key else "a value"
    message = f"{name}: {subject} sits on a rounding tie, so a right answer could print either row."
    setting = setting_advice(rules, report.diff, is_rounding=True, is_mended_by=is_mended_by)
    advice = f"{setting} Otherwise change the data." if setting else "Change the data."
    return remark_on(message, report, advice)


def _schedule_remark(
    execution: Execution, expected: Path, failing: FailedVariation, runner: Runner
) -> Remark:
    """Words the fault of a reference whose answer depends on the schedule."""
    name = execution.dataset.name
    when = failing.variation.when
    report = failing.judged.report
    if report.failure:
        varied = replace(execution, schedule=failing.variation.schedule)
        message = f"{name}: {REFERENCE} fails when {when}."
        return explain_failure(message, varied, expected, report, runner)

    def is_mended_by(rules: Comparison) -> bool:
        other = execution.with_comparison(rules)
        if find_failed_variation(other, expected, runner):
            return False
        return under_reference_variations(other, expected, runner) is None

    message = f"{name}: {REFERENCE} gives another answer when {when}."
    mend = "mend it, say in the statement how ties are broken, or set `vary_schedules = false`."
    if report.diff is None:
        return remark_on(message, report, mend.capitalize())
    is_a_sum = is_float_error(report.diff)
    rules = execution.problem.manifest.compare
    setting = setting_advice(rules, report.diff, is_a_sum, is_mended_by)
    if is_a_sum:
        remedy = f"{setting} Otherwise round it." if setting else "Round it."
        advice = f"A sum of floats depends on its order. {remedy}"
    elif setting:
        advice = f"{setting} Otherwise {mend}"
    else:
        advice = mend.capitalize()
    return remark_on(message, report, advice)
