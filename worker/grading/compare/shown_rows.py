"""The few wrong rows that a report shows."""

from bisect import insort

from rapidfuzz.distance import Prefix

from core.results.diff import DiffRow
from core.text.display import decoded

ROWS_SHOWN = 15
ROW_WIDTH = 200


class ShownRows:
    """Keeps the earliest of the rows that it is offered."""

    def __init__(self, size: int = ROWS_SHOWN) -> None:
        self._size = size
        self._kept: list[tuple[int, DiffRow]] = []
        self.offered = 0

    def offer(self, number: int, expected: bytes | None, actual: bytes | None) -> None:
        """Counts a wrong row, and keeps it if its `number` is among the lowest."""
        self.offered += 1
        if len(self._kept) < self._size or number < self._kept[-1][0]:
            insort(self._kept, (number, _clipped(expected, actual)), key=lambda kept: kept[0])
            del self._kept[self._size :]

    @property
    def rows(self) -> tuple[DiffRow, ...]:
        return tuple(row for _, row in self._kept)


def _clipped(expected: bytes | None, actual: bytes | None) -> DiffRow:
    """Both rows, cut to the same window around their first difference."""
    shared = Prefix.similarity(expected or b"", actual or b"")
    window = shared - ROW_WIDTH // 2 if shared > ROW_WIDTH - 20 else 0

    def clip(row: bytes | None) -> str | None:
        if row is None:
            return None
        start, end = _start_of_character(row, window), _start_of_character(row, window + ROW_WIDTH)
        before = "…" if start > 0 else ""
        after = "…" if end < len(row) else ""
        return before + decoded(row[start:end]) + after

    return DiffRow(expected=clip(expected), actual=clip(actual))


def _start_of_character(row: bytes, at: int) -> int:
    """Moves `at` back to the start of a character.

    Half a UTF-8 character would be shown as a byte of another encoding.
    """
    earliest = max(0, at - 3)
    while earliest < at < len(row) and 0x80 <= row[at] < 0xC0:
        at -= 1
    return at
