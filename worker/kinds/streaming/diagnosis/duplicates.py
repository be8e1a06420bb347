"""Finds a row or a key that is printed too often, and whether the last reducer is the cause."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from core.results.diff import Diff
from core.results.report import Finding
from sandbox.streaming.job import Edit
from worker.grading.diagnosis.hints import quoted
from worker.grading.diagnosis.outputs import Outputs
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.steps import PipelineStep, steps_of

MOST_ROWS_TRIED = 5


def duplicate_keys(case: ReproducedCase, outputs: Outputs, diff: Diff) -> Finding | None:
    """Words the hint for a key or a row that is printed more often than it is expected."""
    repeated = _repeated_key(outputs) or _repeated_row(outputs, diff)
    if repeated is None:
        return None
    text, times, wanted = repeated
    last = case.steps[-1]
    is_proved = (
        case.experimenter.is_quick and last.phase == "reduce" and _repeats_itself(case, last, text)
    )
    return case.symptom_hint(
        "duplicate-keys",
        last.script,
        is_proved,
        key=quoted(text),
        times=times,
        wanted="once" if wanted == 1 else f"{wanted} times",
    )


def _repeated_key(outputs: Outputs) -> tuple[bytes, int, int] | None:
    """Finds a key that is printed too often, where each is expected once.

    Gives the key, how often it is printed, and how often it is expected.
    """
    wanted = Counter(map(outputs.key, outputs.expected))
    if max(wanted.values()) > 1:
        return None
    printed = Counter(
        outputs.key(row) for row in outputs.actual if outputs.looks_like_an_answer(row)
    )
    for key, times in printed.items():
        if key and times > 1 and key in wanted:
            return key, times, 1
    return None


def _repeated_row(outputs: Outputs, diff: Diff) -> tuple[bytes, int, int] | None:
    """Finds a right row that is printed too often, for rows with no key of their own.

    Gives the row, how often it is printed, and how often it is expected.
    """
    if diff.missing or diff.changed:
        return None
    surplus = Counter(outputs.actual) - Counter(outputs.expected)
    printed = Counter(outputs.actual)
    for row in islice((row for row in surplus if printed[row] > 1), MOST_ROWS_TRIED):
        wanted = sum(outputs.reader.same(each, row) for each in outputs.expected)
        if wanted and wanted < printed[row]:
            return row, printed[row], wanted
    return None


def _repeats_itself(case: ReproducedCase, reducer: PipelineStep, key: bytes) -> bool:
    """Whether the reducer repeats rows even on lines that no earlier script can have repeated."""
    for rows in _printed_for(case, reducer, lambda lines: lines[-1:]):
        if len(set(rows)) < len(rows):
            return True

    def group(lines: list[bytes]) -> list[bytes]:
        return [line for line in lines if line.startswith(key + b"\t")]

    # Running totals give new rows when the group is longer. Lines that are passed on do not.
    once = _printed_for(case, reducer, group)
    twice = _printed_for(case, reducer, lambda lines: 2 * group(lines))
    return any(
        sum(key in row for row in short) > 1 and not set(long) <= set(short)
        for short, long in zip(once, twice, strict=False)
    )


def _printed_for(case: ReproducedCase, reducer: PipelineStep, edit: Edit) -> list[list[bytes]]:
    """Gives the rows that each run of the reducer prints when its input is edited."""
    schedule = replace(case.experimenter.schedule, edit=(reducer.stage, edit))
    judged = case.experimenter.run_traced(schedule, reducer.job.keep)
    if judged is None or judged.outcome.output is None:
        return []
    printed = (script_run.printed.splitlines() for script_run in steps_of(judged)[-1].script_runs)
    return [[row for row in rows if row.strip()] for rows in printed]
