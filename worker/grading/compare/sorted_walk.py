"""Pairs the rows of a group by walking both sides in the order of their numbers.

That is all it takes where numbers differ by far less than the tolerance, as they do after rounding.
A walk can prove that every row has a partner, but not that one has none. So where it leaves rows
over, the whole group goes to the slower `Pairing`.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from worker.grading.compare.disk_sort import DiskSorter, EntryPair, RowEntry
from worker.grading.compare.rows import RowReader

# A walk is given up once it has left over this many rows more than it has paired.
MAX_LEFT_OVER = 100

Unpaired = Callable[[Iterator[RowEntry], Iterator[RowEntry]], Iterator[EntryPair]]


def unpaired_after_walk(
    expected: Iterator[RowEntry],
    actual: Iterator[RowEntry],
    unpaired: Unpaired,
    reader: RowReader,
    folder: Path,
) -> Iterator[EntryPair]:
    """Finds the rows without a partner, calling the slow `unpaired` on as few as it can."""
    lefts, rights = _WalkedRows(expected, folder), _WalkedRows(actual, folder)
    pairs = 0
    while lefts.entry and rights.entry and lefts.over + rights.over <= pairs + MAX_LEFT_OVER:
        if reader.same(lefts.entry.row, rights.entry.row):
            pairs += 1
            lefts.advance()
            rights.advance()
        elif lefts.entry.order < rights.entry.order:
            lefts.leave_over()
        else:
            rights.leave_over()
    if not (lefts.entry or rights.entry or lefts.over or rights.over):
        return iter(())
    # Rows whose first numbers nearly tie may have changed places. Then they pair among themselves.
    if pairs > lefts.over + rights.over:
        for side in (lefts, rights):
            while side.entry:
                side.leave_over()
        if lefts.over == rights.over and not any(unpaired(lefts.left_over(), rights.left_over())):
            return iter(())
    return unpaired(lefts.whole(), rights.whole())


class _WalkedRows:
    """One output's rows in a group. Those that the walk has passed are kept."""

    def __init__(self, entries: Iterator[RowEntry], folder: Path) -> None:
        self._entries = entries
        self._seen, self._left_over = DiskSorter(folder), DiskSorter(folder)
        self.over = 0
        self.entry: RowEntry | None = None
        self.advance()

    def advance(self) -> None:
        self.entry = next(self._entries, None)
        if self.entry:
            self._seen.add(self.entry)

    def leave_over(self) -> None:
        assert self.entry
        self._left_over.add(self.entry)
        self.over += 1
        self.advance()

    def left_over(self) -> Iterator[RowEntry]:
        return self._left_over.in_order()

    def whole(self) -> Iterator[RowEntry]:
        return chain(self._seen.in_order(), self._entries)
