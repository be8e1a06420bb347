"""Recognises an answer that is right but for how its numbers or separators are written."""

import re
from decimal import Decimal

from worker.grading.compare.reading import Reading
from worker.grading.compare.rows import RowReader
from worker.grading.diagnosis.outputs import Outputs

SLACK_IN_A_LOOP = 4
"""In a loop, one round's rounding is carried into the next."""
_SEPARATORS = re.compile(rb"(?:->|=>| - |[\s,;:|=])+")
_WRAPPING = re.compile(rb"^[(\[]|[)\]]$|['\"]")
_QUOTED_NUMBER = re.compile(rb'"(-?[\d.]+)"')
_THOUSANDS = re.compile(rb"(?<=\d),(?=\d{3}\b)")


def differs_in_numbers(outputs: Outputs, slack: int = 1) -> tuple[bytes, bytes] | None:
    """Gives an expected row and the printed one, if every wrong row is only rounded otherwise.

    A number with too few digits may be out by `slack` units of its last one.
    """
    reader = RowReader(outputs.rules.model_copy(update={"tolerance": 0, "inexact": None}))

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
    """Whether two numbers differ only in how they are rounded."""
    wanted = _decimals(expected)
    got = _decimals(actual)
    gap = abs(expected - actual)
    unit = Decimal(1).scaleb(-min(wanted, got))
    if wanted == got or (wanted <= 0 and actual == actual.to_integral_value()):
        return gap == 0 or (gap <= unit and wanted >= 2)  # a count that is one out is just wrong
    if 0 < got < wanted:
        return gap < slack * unit
    return gap < (unit if wanted else unit / 2)


def _decimals(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def differs_in_separators(outputs: Outputs) -> tuple[bytes, bytes] | None:
    """Gives an expected row and the printed one, if every wrong row has only other separators."""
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
