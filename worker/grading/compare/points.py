"""Rows kept with their numbers as floats, for a quick first look at how far apart they are."""

import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

from worker.grading.compare.disk_array import DiskArray
from worker.grading.compare.disk_sort import RowEntry, in_order

_SORTED_COLUMNS = 4


class Points:
    """A list of rows, each with its point. It is filled with `add`, and read after `finish`."""

    def __init__(self, columns: int, folder: Path) -> None:
        self.count = 0
        self._columns = columns
        self._folder = folder
        self._arrays = DiskArray("B", folder), DiskArray("q", folder), DiskArray("d", folder)

    def add(self, entry: RowEntry, point: list[float]) -> None:
        text, index, points = self._arrays
        index.extend((entry.number, len(text), len(entry.row)))
        text.extend(entry.row)
        points.extend(point)
        self.count += 1

    def finish(self) -> None:
        self._text, self._index, self._points = (each.finished() for each in self._arrays)

    def point(self, at: int) -> "memoryview[float]":
        return self._points[at * self._columns : (at + 1) * self._columns]

    def entry(self, at: int) -> RowEntry:
        number, start, length = self._index[3 * at : 3 * at + 3]
        return RowEntry(b"", number, self._text[start : start + length].tobytes())

    def sorted_column(self, column: int) -> Iterator[float]:
        numbers = self._points[column :: self._columns]
        entries = (RowEntry(sortable([number]), at, b"") for at, number in enumerate(numbers))
        return (numbers[entry.number] for entry in in_order(entries, self._folder))


def float_error(size: float) -> float:
    """More than rounding can add to the difference of two numbers of up to this size."""
    return size * 1e-15 + 1e-300


def sortable(point: Sequence[float]) -> bytes:
    """Text that sorts as the point's first numbers do."""
    text = b""
    for number in point[:_SORTED_COLUMNS]:
        bits = int.from_bytes(struct.pack(">d", number))
        # A float's bits sort as it does with the sign flipped or, if it is negative, all of them.
        text += b"%016x" % (bits ^ (2**64 - 1 if number < 0 else 2**63))
    return text
