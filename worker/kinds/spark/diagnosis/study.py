"""Runs a failed Spark program again under watch, and looks for the cause of its failure."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from core.results.report import Finding
from worker.grading.diagnosis.failed_case import ENDS_THE_SEARCH, Explanation, FailedCase
from worker.grading.diagnosis.from_output import cause_in_output
from worker.grading.diagnosis.hints import SPARK
from worker.grading.runner import Runner
from worker.kinds.spark.diagnosis import crashes, laziness, no_answer, printing, reading
from worker.kinds.spark.diagnosis.case import SparkCase
from worker.kinds.spark.diagnosis.inputs import InputTables, has_only_text
from worker.kinds.spark.diagnosis.limits import LIMITS, study_limit
from worker.kinds.spark.diagnosis.partitions import partition_dependent
from worker.kinds.spark.diagnosis.text_order import compared_as_text, sorted_as_text

Evidence = TypeVar("Evidence")

_SEEN_IN_ONE_RUN = (
    crashes.own_path,
    crashes.spark_in_a_task,
    crashes.hidden_builtin,
    no_answer.printed_in_a_task,
    printing.table_shown,
    printing.object_printed,
    printing.written_as_repr,
)
_REPAIRS_OF_CODE = (laziness.captured_late, laziness.result_unused, laziness.changed_in_a_task)
_SURE_REPAIRS_OF_INPUT = (reading.unnamed_columns, reading.header_as_data, reading.quoted_commas)
# These move the places where an input is cut, which could by chance mend a fault of partitions.
_OTHER_REPAIRS_OF_INPUT = (reading.first_row_dropped, compared_as_text)


def study_failure(failed: FailedCase, runner: Runner) -> Explanation:
    """Explains a failure as far as it can before time runs out."""
    found = Explanation(failed.hint)
    if found.hint:
        return found
    with suppress(*ENDS_THE_SEARCH):
        if failed.report.verdict in LIMITS:  # no small input shows that
            return Explanation(study_limit(failed, runner))
        case = SparkCase.reproduce(failed, runner)
        if case is None:
            return found
        if not case.is_on_its_own_schedule:
            return Explanation(partition_dependent(case))
        # These mistakes are in the code, and a small input would add nothing.
        found.hint = _first(_SEEN_IN_ONE_RUN, case) or _missing_answer(case)
        if found.hint or case.outcome.is_answer_missing:
            return found
        # What the output shows stands if an experiment finds nothing deeper, or time runs out.
        found.hint = _seen_in_output(case)
        # Each experiment on a large input would take time from the search for a small one.
        experiment = _found_by_experiment if failed.execution.is_small else partition_dependent
        cause = experiment(case)
        found.can_be_shrunk = cause is None and has_only_text(failed.execution)
        found.hint = cause or found.hint
    return found


def study_example(failed: FailedCase, runner: Runner) -> Finding | None:
    """Runs on a small example the experiments for which the whole dataset was too large."""
    case = SparkCase.reproduce(failed, runner)
    return (_found_by_experiment(case) if case else None) or failed.hint


def _missing_answer(case: SparkCase) -> Finding | None:
    return no_answer.answer_elsewhere(case) or no_answer.never_writes(case)


def _found_by_experiment(case: SparkCase) -> Finding | None:
    inputs = InputTables(case)
    return (
        _first(_REPAIRS_OF_CODE, case)
        or _first(_SURE_REPAIRS_OF_INPUT, inputs)
        or partition_dependent(case)
        or _first(_OTHER_REPAIRS_OF_INPUT, inputs)
    )


def _seen_in_output(case: SparkCase) -> Finding | None:
    return (
        printing.header_in_the_answer(case)
        or sorted_as_text(case)
        or cause_in_output(case.failed, case.judged, SPARK)
    )


def _first(
    detectors: Iterable[Callable[[Evidence], Finding | None]], evidence: Evidence
) -> Finding | None:
    return next(filter(None, (detect(evidence) for detect in detectors)), None)
