"""Finds the rows that are out of place, in an output that has all the right rows."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from pathlib import Path

from problems.row_order import RowOrder
from worker.grading.compare.disk_sort import DiskSorter, RowEntry, digest, in_order
from worker.grading.compare.matching import groups, inexact_columns
from worker.grading.compare.reading import A_NUMBER
from worker.grading.compare.rows import RowReader, rows_of
from worker.grading.compare.shown_rows import ShownRows
from worker.grading.compare.text_rows import A_SEPARATOR

Label = Callable[[bytes], bytes]

_USUAL_SEPARATORS = re.compile(rb"[ ,:;|]+")


def rows_out_of_place(
    expected: Path,
    actual: Path,
    parts: Sequence[Path],
    order: RowOrder,
    reader: RowReader,
    folder: Path,
) -> ShownRows:
    """Finds the rows that break the order asked for.

    `parts` are the files that were joined to make `actual`.
    """
    if order.kind == "any":
        return ShownRows()
    if order.kind == "exact":
        return _place_by_place(expected, actual, reader)
    exact_text = partial(_exact_text, reader, inexact_columns(expected, reader))
    if order.group_fields and not reader.is_json:
        group_of = _group_finder(order, exact_text)
        if _shows_groups(expected, group_of, folder):
            return _group_by_group(expected, actual, group_of, reader, folder)
    if not order.has_sort:
        return ShownRows()
    places = _places_in_actual(expected, actual, exact_text, folder)
    return _part_by_part(places, parts or [actual], order.parts)


def _place_by_place(expected: Path, actual: Path, reader: RowReader) -> ShownRows:
    """Finds the places at which the two outputs hold different rows."""
    wrong = ShownRows()
    for number, (left, right) in enumerate(zip(rows_of(expected), rows_of(actual), strict=True)):
        if not reader.same(left, right):
            wrong.offer(number, left, right)
    return wrong


def _exact_text(reader: RowReader, inexact: set[int], row: bytes) -> bytes:
    """What every row that matches this one has too: its shape, with its keys put back."""
    reading = reader.read(row)
    text, *after_numbers = reading.shape.split(A_NUMBER)
    pieces = [text]
    for at, after in enumerate(after_numbers):
        pieces += [A_NUMBER if at in inexact else reading.spellings[at], after]
    return b"".join(pieces)


def _sorted_by(label: Label, path: Path, folder: Path) -> Iterator[RowEntry]:
    entries = (RowEntry(digest(label(row)), at, row) for at, row in enumerate(rows_of(path)))
    return in_order(entries, folder)


def _group_finder(order: RowOrder, exact_text: Label) -> Label:
    """Makes the function that gives a row's group.

    A row's group is taken to be its first fields, as many as the stage partitions by.
    """
    separators = [b"\t", A_SEPARATOR, *(re.escape(each.encode()) for each in order.separators)]
    stage_separators = re.compile(b"|".join(separators))

    def group_of(row: bytes) -> bytes:
        text = exact_text(row)
        cut = stage_separators if stage_separators.search(text) else _USUAL_SEPARATORS
        return b"\t".join(cut.split(text, order.group_fields)[: order.group_fields])

    return group_of


def _shows_groups(expected: Path, group_of: Label, folder: Path) -> bool:
    """Whether each group's rows stand together, and some group has an order to keep."""
    has_order = False
    for _, group in groupby(_sorted_by(group_of, expected, folder), attrgetter("order")):
        for before, entry in pairwise(group):
            # A number with a tolerance names no group.
            if entry.number != before.number + 1 or A_NUMBER in group_of(entry.row):
                return False
            has_order = has_order or entry.row != before.row
    return has_order


def _group_by_group(
    expected: Path,
    actual: Path,
    group_of: Label,
    reader: RowReader,
    folder: Path,
) -> ShownRows:
    """Finds the rows that are out of place within their group.

    Groups may come in any order. The rows of each must stand together, as expected.
    """
    wrong = ShownRows()
    sides = (_sorted_by(group_of, path, folder) for path in (expected, actual))
    for lefts, rights in groups(*sides):
        next_place = None
        for left, right in zip(lefts, rights, strict=False):
            if next_place is not None and right.number != next_place:
                wrong.offer(left.number, left.row, None)
            elif not reader.same(left.row, right.row):
                wrong.offer(left.number, left.row, right.row)
            next_place = right.number + 1
    return wrong


def _part_by_part(
    places: Iterator[RowEntry], parts: Sequence[Path], expected_parts: int
) -> ShownRows:
    """Finds the rows that are out of order within their part file.

    Two rows that share a part on both sides must be in the same order on both.

    The expected file does not say where its parts end. So it is read from the top, and a new part
    is assumed wherever the order breaks, for as many parts as there are.
    """
    part_ends = list(accumulate(sum(1 for _ in rows_of(part)) for part in parts))
    wrong = ShownRows()
    parts_assumed = 1
    latest: dict[int, RowEntry] = {}
    for entry in places:
        part = bisect_right(part_ends, entry.number)
        before = latest.get(part)
        if before and before.number > entry.number:
            parts_assumed += 1
            latest.clear()
            wrong.offer(int(before.order), before.row, entry.row)
        latest[part] = entry
    return wrong if parts_assumed > expected_parts else ShownRows()


def _places_in_actual(
    expected: Path, actual: Path, exact_text: Label, folder: Path
) -> Iterator[RowEntry]:
    """The expected rows in order, each numbered by its place in the actual output.

    Copies of a row count as one if they stand together in the expected output. Scattered copies
    are left out, since there is no telling which is which.
    """
    sorter = DiskSorter(folder)
    sides = (_sorted_by(exact_text, path, folder) for path in (expected, actual))
    for lefts, rights in groups(*sides):
        first = next(lefts)
        if all(copy.number == first.number + at for at, copy in enumerate(lefts, 1)):
            for right in rights:
                sorter.add(RowEntry(b"%012d" % first.number, right.number, first.row))
    return sorter.in_order()
