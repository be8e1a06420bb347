"""Cuts the space of a group's numbers into strips, so that close rows are found quickly.

A row is a point. The sweep column runs along the strips, and the other columns pick the strip.
"""

from collections.abc import Sequence
from decimal import Context, Decimal
from itertools import product
from math import floor

from worker.grading.compare.reading import PRECISION, Reading

# Floats are kept within this, so that none is infinite.
LARGEST_FLOAT = 1e300
_EXACT = Context(prec=PRECISION)
_ROUGH = Context(prec=6)
_TINY = Decimal("1e-30")
# Its multiples spread evenly between 0 and 1.
_GOLDEN_RATIO = Decimal("0.618034")


class Grid:
    """Says which strip a row lies in, and which strips may hold rows that are close to it."""

    def __init__(self, sample: Sequence[Reading], columns: list[int], tolerance: Decimal) -> None:
        """Chooses the sweep column and the width of the strips.

        The sample of expected rows decides only how fast a search is, never what it finds.
        """
        step = tolerance or _TINY

        def variety(column: int) -> int:
            return len({floor(_ROUGH.divide(each.numbers[column], step)) for each in sample})

        self._columns = sorted(columns, key=variety, reverse=True)
        sweep, *self._across = self._columns
        if any(each.numbers[sweep].copy_abs() > step * 10**15 for each in sample):
            self._across.append(sweep)  # as floats, such numbers cannot be told apart
        # Strips widen with the number of columns, and their edges are staggered. So a row is close
        # to fewer than three strips on average, however many columns it has.
        self._scale = _ROUGH.divide(1, 2 * step * max(1, len(self._across)))
        self._offsets = [_GOLDEN_RATIO * (at + 1) % 1 for at in range(len(self._across))]
        self._reach = _EXACT.multiply(tolerance, self._scale)

    def point(self, reading: Reading) -> list[float]:
        """The row's numbers as floats, the sweep column first."""
        point = [float(reading.numbers[column]) + 0.0 for column in self._columns]  # no -0.0
        if max(map(abs, point)) > LARGEST_FLOAT:
            return [max(-LARGEST_FLOAT, min(each, LARGEST_FLOAT)) for each in point]
        return point

    def strip(self, reading: Reading) -> int:
        return _strip_number(tuple(map(floor, self._scaled(reading))))

    def strips_near(self, reading: Reading) -> list[int]:
        """Every strip that can hold a row within the tolerance of this one."""
        cells = [
            range(floor(_EXACT.subtract(at, self._reach)), floor(_EXACT.add(at, self._reach)) + 1)
            for at in self._scaled(reading)
        ]
        return list(map(_strip_number, product(*cells)))

    def _scaled(self, reading: Reading) -> list[Decimal]:
        return [
            _EXACT.fma(reading.numbers[column], self._scale, offset)
            for column, offset in zip(self._across, self._offsets, strict=True)
        ]


def _strip_number(cells: tuple[int, ...]) -> int:
    """Numbers a strip. Two strips may share a number, which only adds rows to look at."""
    return hash(cells) % 2**64
