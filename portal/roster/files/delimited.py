"""Reads a CSV file, or text with another separator, as rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from bs4 import UnicodeDammit

from core.uploads.errors import UploadError
from portal.roster.files.tables import (
    EXCEL_COLUMNS,
    MAX_CELL_LENGTH,
    MAX_ROWS,
    Row,
    Table,
    check_position,
)

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
MAX_ROW_LENGTH = 1_000_000
# Excel may save every row of a sheet, of which there are this many, even if most are empty.
MAX_LINES = 2**20

# The encodings that the preview page offers, and what each is used for.
ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16le": "Unicode",
    "utf-16be": "Unicode",
    "windows-1252": "Western European",
    "iso-8859-1": "Western European",
    "iso-8859-15": "Western European",
    "macintosh": "Western European, old Mac",
    "cp850": "Western European, DOS",
    "windows-1250": "Central European",
    "iso-8859-2": "Central European",
    "cp852": "Central European, DOS",
    "windows-1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "cp866": "Cyrillic, DOS",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese, Big5",
    "cp932": "Japanese, Shift JIS",
    "euc-jp": "Japanese",
    "cp949": "Korean",
}
# Tried in this order, after any byte order mark. The last one fits every file, so
# UnicodeDammit never goes on to a charset named in the text, or to a detector that is installed.
_DEFAULT_ENCODINGS = ["utf-8", "windows-1252", "iso-8859-1"]
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """Decodes a file, and returns its text and the encoding that gave it.

    An encoding that was asked for may raise `UnicodeError`. Without one, every file is decoded.
    """
    if encoding:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    decoded = UnicodeDammit(content, user_encodings=_DEFAULT_ENCODINGS)
    return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"


def text_tables(text: str) -> list[Table]:
    """Makes one table of the text for each separator that it may use."""
    if text.count("\n") + text.count("\r") - text.count("\r\n") > MAX_LINES:
        raise UploadError(
            f"The roster has more than {MAX_LINES:,} lines, and the limit is {MAX_ROWS:,} rows. "
            "Delete the empty ones, or import it in parts."
        )
    return [Table(partial(_rows, text, each), separator=each) for each in SEPARATORS]


def unclosed_quote(row: int) -> UploadError:
    """Words the error for a quotation mark that is opened in this row and never closed."""
    return UploadError(
        f'A quotation mark (") in row {row:,} is never closed in that row, so the rows below '
        "would be read as part of it. Close it or remove it, and try again."
    )


class _Lines:
    """Hands a text's lines to the CSV reader, and keeps those of the row that it is reading."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._length = 0
        self.of_row: list[str] = []

    def __iter__(self) -> Iterator[str]:
        # With one more line, a quote left open in the last row also runs past the end of a line.
        for line in chain((match[0] for match in _LINE.finditer(self._text)), ["\n"]):
            self.of_row.append(line)
            self._length += len(line)
            if self._length > MAX_ROW_LENGTH:
                raise csv.Error("row too long")
            yield line

    def start_row(self) -> list[str]:
        """Starts a new row, and returns the lines of the one that has ended."""
        lines = self.of_row
        self.of_row = []
        self._length = 0
        return lines


def _rows(text: str, separator: str) -> Iterator[Row]:
    source = _Lines(text)
    number = 0
    try:
        for cells in csv.reader(source, delimiter=separator, skipinitialspace=True):
            number += 1
            lines = source.start_row()
            if len(lines) > 1 and not _is_well_quoted(lines, separator):
                raise unclosed_quote(number)
            if "".join(cells).strip():
                yield _row(number, cells, lines, separator)
    except csv.Error as error:
        if len(source.of_row) > 1:
            raise unclosed_quote(number + 1) from error
        raise _too_long(number + 1) from error


def _row(number: int, cells: list[str], lines: list[str], separator: str) -> Row:
    if max(map(len, cells)) > MAX_CELL_LENGTH:
        raise _too_long(number)
    cells_by_line: Sequence[list[str]] = ()
    if len(lines) > 1:
        cells_by_line = [line.replace('"', "").split(separator) for line in lines]
    row = Row(number, cells, lines=cells_by_line)
    width = row.filled_width() if len(cells) <= EXCEL_COLUMNS else len(cells)
    check_position("The roster", number, width)
    return row


def _is_well_quoted(lines: list[str], separator: str) -> bool:
    """Whether every quoted cell ends with its closing mark. Spaces may follow that."""
    spaces_after_quote = re.compile(rf'" +(?=[{separator}\r\n])')
    tight = [spaces_after_quote.sub('"', line) for line in lines]
    try:
        list(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _too_long(row: int) -> UploadError:
    return UploadError(
        f"Row {row:,} of the roster is too long. A cell may hold {MAX_CELL_LENGTH:,} characters, "
        f"and a row {MAX_ROW_LENGTH:,}. Put each student on a line of their own."
    )
