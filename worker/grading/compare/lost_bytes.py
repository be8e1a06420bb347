"""Compares outputs as a program sees them that reads all text as UTF-8."""

from pathlib import Path

from core.results.diff import Diff
from problems.comparison import Comparison
from problems.row_order import RowOrder
from worker.grading.compare.diff import compare
from worker.grading.compare.rows import rows_of

_REPLACEMENT = "\N{REPLACEMENT CHARACTER}".encode()


def compare_as_utf8(
    expected: Path, actual: Path, rules: Comparison, folder: Path, order: RowOrder
) -> Diff | None:
    """Compares with U+FFFD in place of whatever is not UTF-8, on both sides.

    Gives None if the expected output has neither, so that this could change nothing.
    """
    if not any(_REPLACEMENT in _as_utf8(row) for row in rows_of(expected)):
        return None
    own_folder = folder / "as-utf8"
    own_folder.mkdir()
    for name, source in (("expected", expected), ("actual", actual)):
        with (own_folder / name).open("wb") as copy:
            copy.writelines(_as_utf8(row) + b"\n" for row in rows_of(source))
    return compare(own_folder / "expected", own_folder / "actual", rules, own_folder, order)


def _as_utf8(row: bytes) -> bytes:
    return row.decode(errors="replace").encode()
