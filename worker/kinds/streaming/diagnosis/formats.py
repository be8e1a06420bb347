"""Recognises an answer that is right but for how its numbers or separators are written."""

import re
from decimal import Decimal

from core.results.report import Finding
from problems.manifest import Manifest
from worker.grading.compare.rows import Reading, RowReader
from worker.kinds.streaming.diagnosis import source
from worker.kinds.streaming.diagnosis.case import Case
from worker.kinds.streaming.diagnosis.hints import quoted
from worker.kinds.streaming.diagnosis.outputs import Outputs

_SEPARATORS = re.compile(rb"(?:->|=>| - |[\s,;:|=])+")
_WRAPPING = re.compile(rb"^[(\[]|[)\]]$|['\"]")
_QUOTED_NUMBER = re.compile(rb'"(-?[\d.]+)"')
_THOUSANDS = re.compile(rb"(?<=\d),(?=\d{3}\b)")


def number_format(case: Case, outputs: Outputs) -> Finding | None:
    pair = _differs_in_numbers(outputs, case.manifest)
    if pair is None:
        return None
    # Any script may do the rounding, so the advice fits whichever is found.
    suspect = case.swaps.culprit or case.steps[-1].script
    line = source.sole_line(case.source_of(suspect), source.ROUNDS)
    is_proved = _last_script_adds_a_mark(case, *pair)
    expected, actual = map(quoted, pair)
    return case.place("number-format", suspect, is_proved, line, expected=expected, actual=actual)


def separator(case: Case, outputs: Outputs) -> Finding | None:
    pair = _differs_in_separators(outputs)
    if pair is None:
        return None
    last = case.steps[-1].script
    line = source.sole_line(case.source_of(last), source.PRINTS)
    is_proved = _last_script_adds_a_mark(case, *pair)
    expected, actual = map(quoted, pair)
    return case.place("separator", last, is_proved, line, expected=expected, actual=actual)


def _last_script_adds_a_mark(case: Case, expected: bytes, actual: bytes) -> bool:
    """Whether the row has a space or a punctuation mark too many, which that script never read."""
    last = case.steps[-1]
    if last.job.reducers and last.phase != "reduce":
        return False
    marks = {bytes([byte]) for byte in set(actual) if actual.count(byte) > expected.count(byte)}
    printed = b"".join(task.printed for task in last.tasks)
    return any(not x.isalnum() and x in printed and not last.has_read(x) for x in marks)


def _differs_in_numbers(outputs: Outputs, manifest: Manifest) -> tuple[bytes, bytes] | None:
    reader = RowReader(outputs.rules.model_copy(update={"tolerance": 0, "inexact": None}))
    # In a loop, one round's rounding is carried into the next.
    slack = 4 if any(stage.repeat for stage in manifest.stage) else 1

    def readings(rows: list[bytes]) -> list[tuple[Reading, bytes]]:
        read = [(reader.read(_THOUSANDS.sub(b"", _QUOTED_NUMBER.sub(rb"\1", r))), r) for r in rows]
        return sorted(read, key=lambda each: (each[0].shape, each[0].numbers))

    if len(outputs.expected) != len(outputs.actual):
        return None
    example = None
    for (left, wanted), (right, got) in zip(
        readings(outputs.expected), readings(outputs.actual), strict=True
    ):
        if not outputs.reader.same(wanted, got):
            numbers = zip(left.numbers, right.numbers, strict=False)
            if left.shape != right.shape or not all(_is_rounding(*n, slack) for n in numbers):
                return None
            example = example or (wanted, got)
    return example


def _is_rounding(expected: Decimal, actual: Decimal, slack: int) -> bool:
    wanted, got = (-int(number.as_tuple().exponent) for number in (expected, actual))
    gap, unit = abs(expected - actual), Decimal(1).scaleb(-min(wanted, got))
    if wanted == got or (wanted <= 0 and actual == actual.to_integral_value()):
        return gap == 0 or (gap <= unit and wanted >= 2)  # a count that is one out is just wrong
    return gap < (slack * unit if 0 < got < wanted else unit if wanted else unit / 2)


def _differs_in_separators(outputs: Outputs) -> tuple[bytes, bytes] | None:
    """An expected row and the printed one, if every wrong row has only other separators."""
    if len(outputs.expected) != len(outputs.actual) or outputs.rules.format == "json":
        return None
    is_bare = not any(map(_WRAPPING.search, outputs.expected))

    def by_fields(rows: list[bytes]) -> list[tuple[bytes, bytes]]:
        bare = (_WRAPPING.sub(b"", row) if is_bare else row for row in rows)
        return sorted(zip((_SEPARATORS.sub(b" ", row).strip() for row in bare), rows, strict=True))

    def punctuation(row: bytes) -> tuple[list[bytes], list[bytes]]:
        return _SEPARATORS.findall(row), _WRAPPING.findall(row)

    reader = RowReader(outputs.rules.model_copy(update={"separator": None, "inexact": None}))
    example = None
    for (wanted_fields, wanted), (got_fields, got) in zip(
        by_fields(outputs.expected), by_fields(outputs.actual), strict=True
    ):
        if outputs.reader.same(wanted, got):
            continue
        if not reader.same(wanted_fields, got_fields) or punctuation(wanted) == punctuation(got):
            return None
        example = example or (wanted, got)
    return example
