"""Compares which part file holds each row. Their file has lines such as `part-00001<TAB>ROW`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from core.results.diff import Diff
from core.text.display import decoded, printable, visible
from problems.comparison import Comparison
from problems.errors import ProblemError
from problems.row_order import RowOrder
from worker.grading.compare.diff import compare
from worker.grading.compare.matching import unmatched_rows
from worker.grading.compare.rows import RowReader, rows_of

# With a colon too, as `grep '' part-*` prints them.
_PLACED_ROW = re.compile(rb"part-(?:[mr]-)?([0-9]{1,5})[\t:](.*)", re.DOTALL)
# The search for where a row went only words the message, so it is kept short.
_ROWS_SOUGHT = 3
_ROWS_SEARCHED = 500_000
_ROW_WIDTH = 80


class WrongPart(NamedTuple):
    """How a part file differs from the expected one."""

    message: str
    diff: Diff | None = None


def part_name(number: int) -> str:
    return f"part-{number:05}"


def write_placed_rows(parts: Sequence[Path], target: Path) -> Path:
    """Writes every row of the parts, each after the name of its part file."""
    with target.open("wb") as file:
        for number, part in enumerate(parts):
            name = part_name(number).encode()
            file.writelines(b"%s\t%s\n" % (name, row) for row in rows_of(part))
    return target


def placed_rows(path: Path) -> Iterator[tuple[int, bytes]]:
    """Reads each row with the number of its part. Raises if an instructor's file names none."""
    for line in rows_of(path):
        placed = _PLACED_ROW.fullmatch(line)
        if placed is None:
            raise ProblemError(
                "Each line of the expected part files must begin with a name such as `part-00000` "
                "and a tab."
            )
        yield int(placed[1]), placed[2]


def wrong_part(
    expected: Path, parts: Sequence[Path], rules: Comparison, folder: Path
) -> WrongPart | None:
    """Finds the first part file that does not hold its own rows, in any order, and no others."""
    folder = Path(mkdtemp(dir=folder))
    wanted = _cut_into_parts(expected, folder)
    given = dict(enumerate(parts))
    nothing = folder / "nothing"
    nothing.touch()
    reader = RowReader(rules)
    for number in sorted({*wanted, *given}):
        own, actual = wanted.get(number, nothing), given.get(number, nothing)
        diff = compare(own, actual, rules, folder, RowOrder("any"))
        if not diff.differences:
            continue
        # An output that is far too long is not gone through a second time.
        unmatched = () if diff.truncated else unmatched_rows(own, rows_of(actual), reader, folder)
        for left, right in islice(unmatched, _ROWS_SOUGHT):
            if left and (held_by := _holder_of(left.row, given, number, reader)) is not None:
                return _misplaced(left.row, number, held_by)
            if right and (home := _holder_of(right.row, wanted, number, reader)) is not None:
                return _misplaced(right.row, home, number)
        return WrongPart(f"{part_name(number)} does not hold the expected rows.", diff)
    return None


def _cut_into_parts(expected: Path, folder: Path) -> dict[int, Path]:
    parts = {}
    for number, rows in groupby(placed_rows(expected), key=lambda placed: placed[0]):
        parts[number] = folder / part_name(number)
        with parts[number].open("ab") as file:
            file.writelines(row + b"\n" for _, row in rows)
    return parts


def _holder_of(row: bytes, parts: dict[int, Path], but: int, reader: RowReader) -> int | None:
    """Finds another part that has this row."""
    key = reader.key(row)  # far quicker to tell apart than the numbers of two rows
    for number, part in parts.items():
        alike = (
            other for other in islice(rows_of(part), _ROWS_SEARCHED) if reader.key(other) == key
        )
        if number != but and any(reader.same(row, other) for other in alike):
            return number
    return None


def _misplaced(row: bytes, home: int, held_by: int) -> WrongPart:
    text = printable(decoded(row[: 4 * _ROW_WIDTH])).replace("\t", visible("\t"))
    shown = text if len(text) <= _ROW_WIDTH else f"{text[:_ROW_WIDTH]}…"
    return WrongPart(
        f"Row `{shown}` belongs in {part_name(home)}, and is in {part_name(held_by)}. "
        "A row's part file is picked by the key that its mapper printed."
    )
