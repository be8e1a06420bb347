"""Runs a failed Java program again under watch, and looks for the cause of its failure."""

from contextlib import suppress

from core.results.report import Finding, Verdict
from core.text.display import printable
from worker.grading.diagnosis.failed_case import ENDS_THE_SEARCH, Explanation, FailedCase
from worker.grading.diagnosis.from_output import cause_in_output
from worker.grading.runner import Runner
from worker.kinds.java.diagnosis.case import ReproducedCase
from worker.kinds.java.diagnosis.combiners import harmful_combiner
from worker.kinds.java.diagnosis.declarations import (
    no_empty_constructor,
    out_of_step,
    overrides_nothing,
    unread_bytes,
)
from worker.kinds.java.diagnosis.mismatches import type_mismatch
from worker.kinds.java.diagnosis.paths import answer_elsewhere, own_path
from worker.kinds.java.diagnosis.values import reused_object, value_order, values_read_twice

# A cause comes before what it can lead to: a `map` that overrides nothing ends in a type mismatch.
_SEEN_IN_ONE_RUN = (no_empty_constructor, own_path, overrides_nothing, type_mismatch, out_of_step)
_FOUND_BY_EXPERIMENT = (answer_elsewhere, values_read_twice, harmful_combiner, reused_object)
MOST_LINES = 3
LINE_WIDTH = 300


def study_failure(failed: FailedCase, runner: Runner) -> Explanation | None:
    """Explains a failure as far as it can before time runs out. None if it did not come again."""
    found = Explanation(failed.hint)
    if failed.report.verdict is Verdict.MEMORY_LIMIT:  # no experiment or small input shows that
        return found
    with suppress(*ENDS_THE_SEARCH):
        case = ReproducedCase.reproduce(failed, runner)
        if case is None:
            return None
        found.input_lines = _crashing_lines(case)
        found.hint = found.hint or _seen_in_one_run(case)
        if found.hint:  # these mistakes are in the code, and a small input would add nothing
            return found
        if case.is_on_its_own_schedule:
            # Each experiment on a large input would take time from the search for a small one.
            if failed.execution.is_small:
                found.hint = _found_by_experiment(case) or value_order(case)
            else:
                found.hint = answer_elsewhere(case)
            found.can_be_shrunk = found.hint is None
            found.hint = found.hint or cause_in_output(
                failed, case.judged, runner.language_of(failed.execution.files).lexer
            )
        else:
            found.hint = _found_by_experiment(case)
        found.hint = found.hint or unread_bytes(case)
    return found


def study_example(failed: FailedCase, runner: Runner) -> Finding | None:
    """Runs on a small example the experiments for which the whole dataset was too large."""
    case = ReproducedCase.reproduce(failed, runner)
    if case is None:
        return failed.hint
    return _found_by_experiment(case) or value_order(case) or failed.hint


def _seen_in_one_run(case: ReproducedCase) -> Finding | None:
    return next(filter(None, (detect(case) for detect in _SEEN_IN_ONE_RUN)), None)


def _found_by_experiment(case: ReproducedCase) -> Finding | None:
    return next(filter(None, (detect(case) for detect in _FOUND_BY_EXPERIMENT)), None)


def _crashing_lines(case: ReproducedCase) -> tuple[str, ...]:
    """Gives what a reducer had read when it crashed. Grading itself knows a mapper's line."""
    shown = case.failed.report.failure
    again = case.judged.report.failure
    if shown is None or again is None or shown.input_lines:
        return ()
    if shown.line is None or (again.script, again.line) != (shown.script, shown.line):
        return ()
    records = case.trace.records("crash-input")[:MOST_LINES]
    return tuple(printable(record.get("line", "")[:LINE_WIDTH]) for record in records)
