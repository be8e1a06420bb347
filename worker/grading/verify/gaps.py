"""Measures how far apart the numbers in a diff's rows are."""

import math
import re
from decimal import Decimal
from itertools import product

from core.results.diff import Diff

_NUMBER = re.compile(r"-?[0-9]{1,50}(?:\.[0-9]{1,50})?(?:[eE][-+]?[0-9]{1,3})?")
_LEADING_ZEROS = re.compile(r"(?<![\w.])0+(?=[0-9])")
# Far more than a long sum of floats is out by, and far less than a real mistake.
_FLOAT_ERROR = 1e-9

NumberPairs = list[tuple[Decimal, Decimal]]


def widest_gap(diff: Diff) -> Decimal | None:
    """Gives the largest difference between numbers, in rows that differ in nothing else."""
    pairs = _differing_numbers(diff)
    return _widest(pairs) if pairs else None


def is_float_error(diff: Diff) -> bool:
    """Whether the numbers differ only as floats do when they are added in another order."""
    pairs = _differing_numbers(diff)
    return bool(pairs) and all(_is_float_error(one, other) for one, other in pairs)


def differs_in_leading_zeros(diff: Diff) -> bool:
    """Whether an expected row and a printed one differ only as `501` and `00501` do."""
    expected_rows = [row.expected for row in diff.rows if row.expected]
    actual_rows = [row.actual for row in diff.rows if row.actual]
    return any(
        one != other and _LEADING_ZEROS.sub("", one) == _LEADING_ZEROS.sub("", other)
        for one, other in product(expected_rows, actual_rows)
    )


def _is_float_error(one: Decimal, other: Decimal) -> bool:
    are_whole = one.as_tuple().exponent == other.as_tuple().exponent == 0
    return not are_whole and math.isclose(one, other, rel_tol=_FLOAT_ERROR, abs_tol=_FLOAT_ERROR)


def _differing_numbers(diff: Diff) -> NumberPairs:
    """Pairs the expected and the printed numbers of rows that differ in nothing else."""
    if diff.reordered or diff.missing != diff.extra:
        return []
    if beside := [pair for row in diff.rows for pair in _numbers_of(row.expected, row.actual)]:
        return beside
    # A row whose first number differs is shown as a missing row and an extra one.
    apart = (_numbers_of(one.expected, other.actual) for one, other in product(diff.rows, repeat=2))
    return min(filter(None, apart), key=_widest, default=[])


def _numbers_of(expected: str | None, actual: str | None) -> NumberPairs:
    """Pairs the numbers that are written otherwise, if the rest of the two rows is the same."""
    if expected is None or actual is None or _NUMBER.split(expected) != _NUMBER.split(actual):
        return []
    pairs = zip(_NUMBER.findall(expected), _NUMBER.findall(actual), strict=True)
    return [(Decimal(one), Decimal(other)) for one, other in pairs if one != other]


def _widest(pairs: NumberPairs) -> Decimal:
    return max(abs(one - other) for one, other in pairs)
