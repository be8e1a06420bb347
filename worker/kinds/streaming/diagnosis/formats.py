"""Finds the script that writes a right answer's numbers or separators in the wrong way."""

from core.results.report import Finding
from worker.grading.diagnosis.formats import (
    SLACK_IN_A_LOOP,
    differs_in_numbers,
    differs_in_separators,
)
from worker.grading.diagnosis.hints import quoted
from worker.grading.diagnosis.outputs import Outputs
from worker.kinds.streaming.diagnosis import source_lines
from worker.kinds.streaming.diagnosis.case import ReproducedCase


def number_format(case: ReproducedCase, outputs: Outputs) -> Finding | None:
    """Words the hint for an answer that is right but for how its numbers are rounded."""
    has_loop = any(stage.repeat for stage in case.plan.stages)
    pair = differs_in_numbers(outputs, slack=SLACK_IN_A_LOOP if has_loop else 1)
    if pair is None:
        return None
    # Any script may do the rounding, so the advice fits whichever is found.
    suspect = case.swaps.culprit or case.steps[-1].script
    line = source_lines.sole_line(case.source_of(suspect), source_lines.ROUNDS)
    is_proved = _last_script_adds_punctuation(case, *pair)
    expected, actual = map(quoted, pair)
    return case.symptom_hint(
        "number-format", suspect, is_proved, line, expected=expected, actual=actual
    )


def separator(case: ReproducedCase, outputs: Outputs) -> Finding | None:
    """Words the hint for an answer that is right but for what stands between its fields."""
    pair = differs_in_separators(outputs)
    if pair is None:
        return None
    last = case.steps[-1].script
    line = source_lines.sole_line(case.source_of(last), source_lines.PRINTS)
    is_proved = _last_script_adds_punctuation(case, *pair)
    expected, actual = map(quoted, pair)
    return case.symptom_hint("separator", last, is_proved, line, expected=expected, actual=actual)


def _last_script_adds_punctuation(case: ReproducedCase, expected: bytes, actual: bytes) -> bool:
    """Whether the row has a space or a punctuation mark too many, which that script never read."""
    last = case.steps[-1]
    if last.job.reducers and last.phase != "reduce":
        return False
    surplus = {bytes([byte]) for byte in set(actual) if actual.count(byte) > expected.count(byte)}
    printed = b"".join(script_run.printed for script_run in last.script_runs)
    return any(not x.isalnum() and x in printed and not last.has_read(x) for x in surplus)
