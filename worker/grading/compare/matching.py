"""Sets aside the rows that two outputs share, wherever in them they stand."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from pathlib import Path

from worker.grading.compare.disk_sort import DIGEST_LENGTH, EntryPair, RowEntry, digest, in_order
from worker.grading.compare.neighbours import Neighbours
from worker.grading.compare.pairing import Pairing
from worker.grading.compare.points import sortable
from worker.grading.compare.rows import RowReader, rows_of
from worker.grading.compare.sorted_walk import unpaired_after_walk


def groups(
    expected: Iterator[RowEntry], actual: Iterator[RowEntry]
) -> Iterator[tuple[Iterator[RowEntry], Iterator[RowEntry]]]:
    """Walks two ordered streams together, and gives each one's entries for every group."""
    lefts, rights = groupby(expected, _group), groupby(actual, _group)
    left, right = next(lefts, None), next(rights, None)
    while left or right:
        if left and right and left[0] == right[0]:
            yield left[1], right[1]
            left, right = next(lefts, None), next(rights, None)
        elif left and (right is None or left[0] < right[0]):
            yield left[1], iter(())
            left = next(lefts, None)
        elif right:
            yield iter(()), right[1]
            right = next(rights, None)


def _group(entry: RowEntry) -> bytes:
    """The digest that an entry's order starts with."""
    return entry.order[:DIGEST_LENGTH]


def unmatched_rows(
    expected: Path, actual: Iterable[bytes], reader: RowReader, folder: Path
) -> Iterator[EntryPair]:
    """Finds the rows that have no match, each with None in the place of the other side."""
    inexact = inexact_columns(expected, reader)

    def order_of(row: bytes) -> bytes:
        """What a row sorts by: its group, which two rows must share to match, then its numbers."""
        reading = reader.read(row)
        if not reading.spellings:
            return digest(reading.shape)
        keys, point = [], []
        for at, spelling in enumerate(reading.spellings):
            if at in inexact:
                point.append(float(reading.numbers[at]))
            else:
                keys.append(spelling)
        return digest(b"%s\n%s" % (b" ".join(keys), reading.shape)) + sortable(point)

    def by_group(rows: Iterable[bytes]) -> Iterator[RowEntry]:
        return in_order((RowEntry(order_of(row), at, row) for at, row in enumerate(rows)), folder)

    sides = by_group(rows_of(expected)), by_group(actual)
    if inexact:
        for lefts, rights in groups(*sides):
            yield from _unmatched_in_group(lefts, rights, inexact, reader, folder)
    else:
        yield from _surplus(*sides)


def inexact_columns(expected: Path, reader: RowReader) -> set[int]:
    """The positions at which some expected row has a number with the tolerance."""
    inexact: set[int] = set()
    if reader.tolerance is not None:
        readings = map(reader.read, rows_of(expected))
        forms = ((len(reading.numbers), reading.as_written) for reading in readings)
        for (count, as_written), _ in groupby(forms):
            inexact |= set(range(count)).difference(as_written)
    return inexact


def _surplus(expected: Iterator[RowEntry], actual: Iterator[RowEntry]) -> Iterator[EntryPair]:
    """Finds what either side has over, among sorted rows that match if their orders are equal."""
    left, right = next(expected, None), next(actual, None)
    while left or right:
        if left and right and left.order == right.order:
            left, right = next(expected, None), next(actual, None)
        elif left and (right is None or left.order < right.order):
            yield left, None
            left = next(expected, None)
        else:
            yield None, right
            right = next(actual, None)


def _unmatched_in_group(
    expected: Iterator[RowEntry],
    actual: Iterator[RowEntry],
    inexact: set[int],
    reader: RowReader,
    folder: Path,
) -> Iterable[EntryPair]:
    """Finds the rows without a match, among rows that differ only in inexact numbers."""
    lefts, rights = list(islice(expected, 2)), list(islice(actual, 2))
    if len(lefts) == len(rights) == 1:  # the usual case: each key has one row
        is_same = reader.same(lefts[0].row, rights[0].row)
        return () if is_same else ((lefts[0], None), (None, rights[0]))
    expected, actual = chain(lefts, expected), chain(rights, actual)
    if not lefts or not rights or len(lefts[0].order) == DIGEST_LENGTH:  # no number can differ
        return _surplus(expected, actual)

    def unpaired(
        some_expected: Iterator[RowEntry], some_actual: Iterator[RowEntry]
    ) -> Iterator[EntryPair]:
        columns = [at for at in range(len(reader.read(lefts[0].row).numbers)) if at in inexact]
        neighbours = Neighbours(some_expected, some_actual, columns, reader, folder)
        return Pairing(neighbours, folder).unpaired()

    return unpaired_after_walk(expected, actual, unpaired, reader, folder)
