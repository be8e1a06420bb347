"""Diagnosis for any kind of job: what a wrong output shows beside the expected one."""

from core.results.diff import Diff
from core.results.report import Finding, Verdict
from problems.comparison import Comparison
from worker.grading.diagnosis.failed_case import Explanation, FailedCase, experiment_output_limit
from worker.grading.diagnosis.formats import (
    SLACK_IN_A_LOOP,
    differs_in_numbers,
    differs_in_separators,
)
from worker.grading.diagnosis.hints import output_hint, quoted
from worker.grading.diagnosis.invisible import find_invisible, invisible_difference
from worker.grading.diagnosis.outputs import Outputs
from worker.grading.diagnosis.stray_rows import stray_row
from worker.grading.judge import Judged, judge_in
from worker.grading.runner import Runner


def explain_from_output(case: FailedCase, runner: Runner) -> Explanation:
    """Runs the job once more, since grading keeps no output, and studies what it prints."""
    if case.report.verdict is Verdict.MEMORY_LIMIT:  # no small input could show that
        return Explanation(case.hint)
    runner = runner.for_extra_runs(output_limit=experiment_output_limit(case.execution))
    judged = judge_in(case.new_folder(), case.execution, case.expected, runner)
    if judged.report.verdict is not case.report.verdict:
        return Explanation(case.hint)
    hint = case.hint or cause_in_output(
        case, judged, runner.language_of(case.execution.files).lexer
    )
    return Explanation(hint, can_be_shrunk=True)


def has_only_wrong_values(diff: Diff, rules: Comparison) -> bool:
    """Whether a diff alone shows that the whole output would give no hint.

    Some rows are right, none is extra, and those that differ are not just written in another way.
    """
    if not diff.matching or diff.extra or diff.reordered or find_invisible(diff):
        return False
    pairs = [(row.expected, row.actual) for row in diff.rows if row.expected and row.actual]
    if any(not row.isascii() or "\\" in row for pair in pairs for row in pair):
        return False  # it may be clipped or escaped
    shown = Outputs([row.encode() for row, _ in pairs], [row.encode() for _, row in pairs], rules)
    if list(map(shown.key, shown.expected)) != list(map(shown.key, shown.actual)):
        return False
    if diff.missing:
        return True
    is_rounding = differs_in_numbers(shown, slack=SLACK_IN_A_LOOP)
    return bool(pairs) and not is_rounding and not differs_in_separators(shown)


def cause_in_output(case: FailedCase, judged: Judged, lexer: str) -> Finding | None:
    """Gives the first hint that fits the wrong output, if one does."""
    diff = judged.report.diff
    output = judged.outcome.output
    if diff is None or output is None:
        return None
    if finding := invisible_difference(diff, lexer):
        return finding
    if diff.reordered:
        return output_hint("row-order", lexer, why="")
    outputs = Outputs.read(case.expected, output, case.execution.problem.manifest.compare)
    if outputs is None:
        return None
    if pair := differs_in_numbers(outputs):
        return output_hint("number-format", lexer, expected=quoted(pair[0]), actual=quoted(pair[1]))
    if pair := differs_in_separators(outputs):
        return output_hint("separator", lexer, expected=quoted(pair[0]), actual=quoted(pair[1]))
    if stray := stray_row(outputs, diff, case.execution.files.values()):
        return output_hint("extra-output", lexer, example=quoted(stray))
    return None
