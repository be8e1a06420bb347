"""The rows of text that a CSV file or a sheet is read into, and the limits on both."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from core.jobs.limits import MB
from core.uploads.errors import UploadError

MAX_BYTES = 20 * MB
MAX_ROWS = 50_000
MAX_COLUMNS = 2_000
# Excel's own limits. It may save empty cells up to its last column.
EXCEL_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767


@dataclass(frozen=True, slots=True)
class Row:
    """One row of a file, as text. Its columns count from 0."""

    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    converted: Sequence[str | None] = ()
    """By column: what a spreadsheet has done to a cell, so that it is no longer as it was typed."""
    lines: Sequence[list[str]] = ()
    """If quotation marks join several lines into this row: the cells of each line by itself."""
    is_hidden: bool = False

    def cell(self, column: int) -> str:
        """Gives a cell's text, which is empty beyond the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""

    def conversion(self, column: int) -> str | None:
        """Says what a spreadsheet has done to a cell, if anything."""
        return self.converted[column] if column < len(self.converted) else None

    def filled_width(self) -> int:
        """Counts the cells up to the last one that holds something."""
        width = len(self.cells)
        while width and not self.cells[width - 1].strip():
            width -= 1
        return width


@dataclass(frozen=True)
class Table:
    """A sheet of a workbook, or a text file as cut at one separator."""

    rows: Callable[[], Iterator[Row]]
    """Goes through the rows that hold something, from the top."""
    sheet: str | None = None
    separator: str | None = None
    is_hidden: bool = False


def check_position(where: str, row: int, column: int) -> None:
    """Refuses a value that lies too far down or to the right. Both count from 1."""
    if row > MAX_ROWS:
        raise UploadError(
            f"{where} has something in row {row:,}, and the limit is {MAX_ROWS:,} rows. "
            "Delete what lies below the class list, or import it in parts."
        )
    if column > MAX_COLUMNS:
        raise UploadError(
            f"{where} has more than {MAX_COLUMNS:,} columns in row {row:,}. "
            "Delete the columns that are not about the students."
        )
