"""Looks for the cause of one failure, and for a small example of it, within a budget of time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from core.results.details import Flow
from core.results.report import Counterexample, DatasetReport, Finding, Verdict
from core.uploads.notebooks import python_source
from problems.consistency import reference_lacks
from worker.grading.diagnosis.clock import BUDGET_SECONDS, Clock
from worker.grading.diagnosis.failed_case import ENDS_THE_SEARCH, Explanation, FailedCase
from worker.grading.diagnosis.from_output import explain_from_output
from worker.grading.diagnosis.invisible import invisible_difference
from worker.grading.diagnosis.shrink import Example, Shrinker
from worker.grading.execution import TRACED_BYTES, Execution
from worker.grading.notebook_places import with_cell
from worker.grading.runner import Runner

EXAMPLE_SECONDS = 20
"""For the experiments on a small example, since the search for one may use up the budget."""


@dataclass
class Investigation:
    """What an investigation found. It is filled in as it goes, since it may be cut short."""

    hint: Finding | None = None
    input_lines: tuple[str, ...] = ()
    example: Counterexample | None = None
    example_flow: Flow | None = None


def investigate(
    execution: Execution,
    expected: Path,
    failed: DatasetReport,
    runner: Runner,
    has_passed_before: bool = False,
    seeks_example: bool = False,
) -> Investigation:
    """Looks into a failure, and gives what was found before time or scratch space ran out."""
    results = Investigation(crash_hint(execution, failed, runner))
    with runner.sandbox.workspace.folder() as folder, suppress(*ENDS_THE_SEARCH):
        case = FailedCase(
            execution=execution,
            expected=expected,
            report=failed,
            folder=folder,
            clock=Clock.of(BUDGET_SECONDS),
            hint=results.hint,
            has_passed_on_less=has_passed_before and not execution.is_small,
        )
        explanation = runner.explain(case) or explain_from_output(case, runner)
        seeks_example = seeks_example and _can_have_an_example(execution)
        if explanation.put_off and seeks_example:
            _study_from_clues(case, runner, explanation.put_off, results)
        else:
            explanation = explanation.put_off(False) if explanation.put_off else explanation
            results.hint = explanation.hint
            results.input_lines = explanation.input_lines
            if seeks_example and explanation.can_be_shrunk:
                case = replace(case, report=with_input_lines(failed, results.input_lines))
                _study_example(Shrinker(case, runner).shrink(), case, runner, results)
    if results.hint is None and failed.diff:
        results.hint = invisible_difference(failed.diff, runner.language_of(execution.files).lexer)
    results.hint = results.hint and with_cell(results.hint, execution.files)
    return results


def crash_hint(execution: Execution, failed: DatasetReport, runner: Runner) -> Finding | None:
    """Asks the language about a crash. A wrong answer may have one too, under another schedule."""
    if failed.failure is None or failed.verdict is Verdict.WRONG_ANSWER:
        return None
    source = execution.files.get(failed.failure.script)
    if source is None:  # an instructor's script
        return None
    source = python_source(failed.failure.script, source)
    return runner.language_of(execution.files).crash_hint(failed.failure, source)


def _can_have_an_example(execution: Execution) -> bool:
    return not execution.is_small and not reference_lacks(execution.problem)


def _study_from_clues(
    case: FailedCase,
    runner: Runner,
    study_the_dataset: Callable[[bool], Explanation],
    results: Investigation,
) -> None:
    """Looks for an example among the lines of a wrong row's key, before running on all the data."""
    shrinker = Shrinker(case, runner)
    example = shrinker.shrink(needs_a_clue=True)
    if example is None:
        explanation = study_the_dataset(shrinker.has_followed_a_clue)
        results.hint = explanation.hint
        if explanation.can_be_shrunk and not shrinker.has_followed_a_clue:
            example = shrinker.shrink()
    _study_example(example, case, runner, results)


def _study_example(
    example: Example | None, case: FailedCase, runner: Runner, results: Investigation
) -> None:
    """Shows a few lines that fail. They allow experiments for which the dataset is too large."""
    if example is None:
        return
    results.example = example.shown
    results.example_flow = _flow_of(example.execution, case, runner)
    if results.hint and results.hint.file:
        return
    small_case = replace(
        case,
        execution=example.execution,
        expected=example.expected,
        clock=Clock.of(EXAMPLE_SECONDS),
        hint=results.hint,
    )
    results.hint = runner.explain_example(small_case)


def _flow_of(example: Execution, case: FailedCase, runner: Runner) -> Flow | None:
    """Runs the example once more, traced."""
    traced = replace(example, traced_bytes=TRACED_BYTES)
    return runner.for_extra_runs().run(traced, case.new_folder()).data_flow()


def with_input_lines(report: DatasetReport, lines: tuple[str, ...]) -> DatasetReport:
    """Adds to a report's failure, if it has one, the lines on which the script crashes."""
    if report.failure is None:
        return report
    failure = report.failure.model_copy(update={"input_lines": lines})
    return report.model_copy(update={"failure": failure})
