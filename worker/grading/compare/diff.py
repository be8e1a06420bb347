"""Counts the differences between two outputs, and keeps the first few."""

import re
from collections.abc import Sequence
from itertools import islice, zip_longest
from pathlib import Path

from core.results.diff import Diff
from core.text.look_alikes import appearance_of_bytes
from problems.comparison import Comparison
from problems.row_order import RowOrder
from worker.grading.compare.disk_sort import DiskSorter, digest
from worker.grading.compare.matching import groups, unmatched_rows
from worker.grading.compare.order import rows_out_of_place
from worker.grading.compare.rows import RoundReader, RowReader, rows_of
from worker.grading.compare.shown_rows import ROWS_SHOWN, ShownRows

EXTRA_ROWS_SHOWN = 5
# An output this much longer than twice the expected one is wrong whatever the rest holds.
SURPLUS_COMPARED = 500_000
_UNPADDED_NUMBER = re.compile(rb"(?!-?0\d)-?\d[-+.\deE]*")


def compare(
    expected: Path,
    actual: Path,
    rules: Comparison,
    folder: Path,
    order: RowOrder | None = None,
    parts: Sequence[Path] = (),
) -> Diff:
    """Compares an output with the expected one. `folder` is for temporary files.

    For a job's output, give the manifest's `row_order` and the `parts` that `actual` joins.
    """
    if rules.tolerance is not None and _is_one_number(expected) and _is_one_number(actual):
        # With nothing else in the output it is no key, but the answer: an estimate, for example.
        rules = rules.model_copy(update={"inexact": rules.inexact or (1,)})
    reader = RowReader(rules)
    if _are_same_in_order(expected, actual, reader):
        return Diff(matching=sum(1 for _ in rows_of(expected)))
    diff = _in_any_order(expected, actual, reader, folder)
    if diff.differences:
        return diff
    order = order or RowOrder(rules.order or "exact")
    wrong = rows_out_of_place(expected, actual, parts, order, reader, folder)
    if not wrong.offered:
        return diff
    matching = diff.matching - wrong.offered
    return Diff(matching=matching, changed=wrong.offered, rows=wrong.rows, reordered=True)


def has_moved(before: Path, after: Path, threshold: float, folder: Path) -> bool:
    """Whether a round changed its rows, or moved a number by more than the threshold."""
    reader = RoundReader(threshold)
    if _are_same_in_order(before, after, reader):
        return False
    return any(unmatched_rows(before, rows_of(after), reader, folder))


def _is_one_number(output: Path) -> bool:
    rows = list(islice(rows_of(output), 2))
    return len(rows) == 1 and _UNPADDED_NUMBER.fullmatch(rows[0]) is not None


def _are_same_in_order(expected: Path, actual: Path, reader: RowReader) -> bool:
    rows = zip_longest(rows_of(expected), rows_of(actual))
    return all(left and right and reader.same(left, right) for left, right in rows)


def _in_any_order(expected: Path, actual: Path, reader: RowReader, folder: Path) -> Diff:
    """Compares the rows whatever their order. A wrong row goes beside the one with its key."""
    count = sum(1 for _ in rows_of(expected))
    actual_rows = rows_of(actual)
    compared = islice(actual_rows, 2 * count + SURPLUS_COMPARED)
    only_expected, only_actual = DiskSorter(folder), DiskSorter(folder)
    for left, right in unmatched_rows(expected, compared, reader, folder):
        for sorter, entry in ((only_expected, left), (only_actual, right)):
            if entry:
                # Keys that only look the same are shown side by side too.
                key = appearance_of_bytes(reader.key(entry.row))
                sorter.add(entry._replace(order=digest(key)))
    changed = 0
    wanted, extra = ShownRows(), ShownRows(ROWS_SHOWN + EXTRA_ROWS_SHOWN)
    for lefts, rights in groups(only_expected.in_order(), only_actual.in_order()):
        for left, right in zip_longest(lefts, rights):
            if left and right:
                changed += 1
                wanted.offer(left.number, left.row, right.row)
            elif left:
                wanted.offer(left.number, left.row, None)
            elif right:
                extra.offer(right.number, None, right.row)
    uncompared = sum(1 for _ in actual_rows)
    return Diff(
        matching=count - wanted.offered,
        changed=changed,
        missing=wanted.offered - changed,
        extra=extra.offered + uncompared,
        rows=(*wanted.rows, *extra.rows)[: ROWS_SHOWN + EXTRA_ROWS_SHOWN],
        truncated=uncompared > 0,
    )
