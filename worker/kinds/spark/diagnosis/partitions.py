"""Recognises an answer that goes by the partitions, and looks for the call that makes it so."""

from core.results.report import Finding
from worker.grading.judge import Judged
from worker.kinds.program.diagnosis.wording import as_code
from worker.kinds.spark.diagnosis.case import Note, SparkCase, at
from worker.kinds.spark.diagnosis.hints import hint
from worker.kinds.spark.partition_advice import advice_for
from worker.kinds.spark.schedules import ONE_PARTITION, may_go_by_partition

_CALLS_TRIED = 4


def partition_dependent(case: SparkCase) -> Finding | None:
    """Runs with all rows in one partition. If that changes the answer, it looks for the reason."""
    if may_go_by_partition(case.execution):
        return None
    calls = case.notes("per-partition")
    whole = case.judged_with(*at("gather-before", calls), settings=ONE_PARTITION.settings)
    if case.is_on_its_own_schedule and _fail_alike(whole, case.judged):
        return None
    if calls and case.execution.is_small:
        if found := _faulty_function(case):
            return found
        if whole.passed and (call := _call_that_needs_all_rows(case, calls)):
            variant = "call" if call["name"].startswith(("map", "glom")) else "merge"
            return hint(f"partition-dependent/{variant}", call.place, name=as_code(call["name"]))
    return hint("partition-dependent", advice=advice_for(case.sources)) if whole.passed else None


def _fail_alike(one: Judged, other: Judged) -> bool:
    first, second = one.report, other.report
    return (first.verdict, first.fingerprint) == (second.verdict, second.fingerprint)


def _faulty_function(case: SparkCase) -> Finding | None:
    """Tries the program's combining functions on its own values."""
    tried = case.judged_with("try-functions")
    for note in case.notes("zero", tried):
        evidence = {name: as_code(note[name]) for name in ("name", "zero", "doubled")}
        return hint("zero-not-neutral", note.place, **evidence)
    for note in case.notes("grouping", tried):
        evidence = {name: as_code(note[name]) for name in ("name", "values", "left", "right")}
        return hint("not-associative", note.place, **evidence)
    return None


def _call_that_needs_all_rows(case: SparkCase, calls: list[Note]) -> Note | None:
    """Finds a call such that it helps to gather the rows just before it, but not just after it."""
    for call in calls[:_CALLS_TRIED]:
        is_mended = case.judged_with(*at("gather-before", [call])).passed
        if is_mended and not case.judged_with(*at("gather-after", [call])).passed:
            return call
    return None
