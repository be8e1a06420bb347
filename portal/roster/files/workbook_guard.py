"""Refuses a part of a workbook that would make openpyxl large or slow, before openpyxl reads it.

openpyxl drops each row and each shared string once it has read it. Everything else it keeps, most
of it as objects that are slow to build, and a small zip can hold millions of those.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import digits
from typing import IO, NoReturn
from xml.parsers import expat

from openpyxl.utils.cell import column_index_from_string
from openpyxl.xml.constants import SHEET_MAIN_NS

from core.jobs.limits import MB
from core.uploads.members import Member
from portal.roster.files.tables import EXCEL_COLUMNS, MAX_CELL_LENGTH, MAX_COLUMNS, check_position
from portal.roster.files.workbook_limits import Limit, Totals, too_large

_BLOCK = 64 * 1024
# No spreadsheet program comes near these.
_MAX_DEPTH = 50
_MAX_NAMES = 2_000
_MAX_NAME = 200
_MAX_TAG_BYTES = 1 * MB
_MAX_ROW_BYTES = 2 * MB
_MAX_FORMAT_LENGTH = 255

_SHEET_DATA = f"{SHEET_MAIN_NS} sheetData"
_ROW = f"{SHEET_MAIN_NS} row"
_CELL = f"{SHEET_MAIN_NS} c"
_VALUE = f"{SHEET_MAIN_NS} v"
_FORMULA = f"{SHEET_MAIN_NS} f"
_INLINE = f"{SHEET_MAIN_NS} is"
_TEXT = f"{SHEET_MAIN_NS} t"
_STRINGS = f"{SHEET_MAIN_NS} sst"
_STRING = f"{SHEET_MAIN_NS} si"
# The elements that openpyxl drops, each with the parent that it must have for that.
_DROPPED_FROM_SHEET = {
    _ROW: _SHEET_DATA,
    _CELL: _ROW,
    _VALUE: _CELL,
    _FORMULA: _CELL,
    _INLINE: _CELL,
    _TEXT: _INLINE,
}
_DROPPED_FROM_STRINGS = {_STRING: _STRINGS, _TEXT: _STRING}
_LIMITED_BY_NAME = {
    "sheet": Limit.SHEETS,
    "xf": Limit.STYLES,
    "cellStyle": Limit.NAMED_STYLES,
    "numFmt": Limit.NUMBER_FORMATS,
}


@dataclass
class SheetNotes:
    """What openpyxl does not tell in read-only mode. Rows and columns count from 1."""

    name: str
    widths: dict[int, int] = field(default_factory=dict)
    """For each row that holds something, the last column that does."""
    hidden_rows: set[int] = field(default_factory=set)
    not_calculated: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """By row, the columns of formulas that were saved without their result."""
    merged: list[str] = field(default_factory=list)


class GuardedArchive:
    """Stands in for openpyxl's zip file, so a part is checked however openpyxl came to it."""

    def __init__(self, members: list[Member], totals: Totals) -> None:
        self._members = {member.path.lower(): member for member in members}
        self._totals = totals
        self._sheets: set[str] = set()

    def check_sheet(self, path: str, name: str) -> SheetNotes:
        """Checks a sheet and takes notes on it. A part counts once for each sheet that uses it."""
        notes = SheetNotes(name)
        _PartCheck(self._totals, _DROPPED_FROM_SHEET, notes).run(self._blocks(path))
        self._sheets.add(path)
        return notes

    def open(self, path: str) -> IO[bytes]:
        """Checks and opens a part that openpyxl streams: a sheet, or the shared strings."""
        if path not in self._sheets:
            _PartCheck(self._totals, _DROPPED_FROM_STRINGS, SheetNotes("")).run(self._blocks(path))
        return self._members[path.lower()].open()

    def read(self, path: str) -> bytes:
        """Checks and returns a part that openpyxl reads whole."""
        _PartCheck(self._totals, {}, SheetNotes("")).run(self._blocks(path))
        return b"".join(self._blocks(path))

    def _blocks(self, path: str) -> Iterator[bytes]:
        with self._members[path.lower()].open() as file:
            while block := file.read(_BLOCK):
                yield block


class _PartCheck:
    """Parses one XML part of a workbook, and counts what it holds against the limits.

    Raises `ValueError` or `ExpatError` for XML that no spreadsheet program would write.
    """

    def __init__(self, totals: Totals, dropped: dict[str, str], notes: SheetNotes) -> None:
        self._totals = totals
        self._dropped = dropped
        self._notes = notes
        self._names: dict[str, str] = {}
        self._parser = expat.ParserCreate(namespace_separator=" ", intern=self._names)
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype
        self._open_elements = [""]
        # Counted here, and added to the totals in batches.
        self._elements = 0
        self._characters = 0
        self._row_attributes = 0
        # The byte at which the current row or shared string starts.
        self._started_at = 0
        # The current row.
        self._row = 0
        self._is_in_row = False
        self._is_hidden = False
        self._cells_in_row = 0
        self._width = 0
        # The current cell.
        self._column = 0
        self._cell_length = 0
        self._is_number = False
        self._has_formula = False

    def run(self, blocks: Iterator[bytes]) -> None:
        """Parses the part block by block, so that it stops soon after a limit is passed."""
        size = 0
        for block in blocks:
            size += len(block)
            self._totals.add(Limit.BYTES, len(block))
            self._parser.Parse(block)
            self._totals.add(Limit.ELEMENTS, self._elements)
            self._totals.add(Limit.STORED_CHARACTERS, self._characters)
            self._elements = self._characters = 0
            if size - self._parser.CurrentByteIndex > _MAX_TAG_BYTES:
                raise too_large(f"{_MAX_TAG_BYTES // MB} MB in one XML tag")
            is_unfinished = self._is_in_row or _STRING in self._open_elements
            if is_unfinished and size - self._started_at > _MAX_ROW_BYTES:
                raise too_large(f"{_MAX_ROW_BYTES // MB} MB in one row or text")
            if len(self._names) > _MAX_NAMES or max(map(len, self._names), default=0) > _MAX_NAME:
                raise ValueError("Too many or too long XML names, all of which the parser keeps.")
        self._parser.Parse(b"", True)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        parent = self._open_elements[-1]
        self._open_elements.append(name)
        if self._dropped.get(name) != parent:
            self._start_other(name.rpartition(" ")[2], attributes)
        elif name == _CELL:
            self._start_cell(attributes)
        elif name == _FORMULA:
            self._has_formula = True
        elif name == _INLINE:
            self._totals.add(Limit.TEXTS)
        elif name == _STRING:
            self._totals.add(Limit.TEXTS)
            self._cell_length = 0
            self._started_at = self._parser.CurrentByteIndex
        elif name == _ROW:
            self._start_row(attributes)

    def _start_other(self, name: str, attributes: dict[str, str]) -> None:
        """Counts an element that openpyxl keeps in memory."""
        if len(self._open_elements) > _MAX_DEPTH:
            raise too_large(f"{_MAX_DEPTH} levels of XML")
        is_conditional_format = self._open_elements[-2].endswith(" dxf")
        if name in _LIMITED_BY_NAME and not is_conditional_format:
            self._totals.add(_LIMITED_BY_NAME[name])
        self._totals.add(Limit.OTHER_ELEMENTS)
        self._totals.add(Limit.ATTRIBUTES, _weight(attributes))
        # openpyxl makes an object of each range in this list.
        self._totals.add(Limit.OTHER_ELEMENTS, len(attributes.get("sqref", "").split()))
        if len(attributes.get("formatCode", "")) > _MAX_FORMAT_LENGTH:
            raise too_large(f"{_MAX_FORMAT_LENGTH} characters in one number format")
        if name == "mergeCell":
            self._notes.merged.append(attributes["ref"])

    def _start_row(self, attributes: dict[str, str]) -> None:
        number = int(float(attributes.get("r", self._row + 1)))
        if number <= self._row or self._is_in_row:
            raise ValueError("openpyxl would leave out a row that is out of order.")
        self._totals.add(Limit.ROWS)
        self._row = number
        self._started_at = self._parser.CurrentByteIndex
        self._row_attributes += _weight(attributes)
        self._column = self._cells_in_row = self._width = 0
        self._is_in_row = True
        self._is_hidden = attributes.get("hidden") in ("1", "true")

    def _start_cell(self, attributes: dict[str, str]) -> None:
        self._cells_in_row += 1
        if self._cells_in_row > EXCEL_COLUMNS:
            raise too_large(f"{MAX_COLUMNS:,} columns in one row")
        if place := attributes.get("r"):
            self._column = column_index_from_string(place.rstrip(digits))
        else:
            self._column += 1
        self._cell_length = 0
        self._has_formula = False
        self._is_number = attributes.get("t", "n") == "n"

    def _text(self, text: str) -> None:
        self._characters += len(text)
        if self._open_elements[-1] in (_VALUE, _TEXT):
            self._cell_length += len(text)
            if self._cell_length > MAX_CELL_LENGTH:
                raise too_large(f"{MAX_CELL_LENGTH:,} characters in one cell")

    def _end(self, name: str) -> None:
        self._open_elements.pop()
        if name == _CELL and (self._cell_length or (self._has_formula and self._is_number)):
            self._width = max(self._width, self._column)
            if not self._cell_length:
                self._notes.not_calculated[self._row].append(self._column)
        elif name == _ROW and self._is_in_row:
            self._end_row()

    def _end_row(self) -> None:
        self._is_in_row = False
        if self._width:
            check_position(f"The sheet “{self._notes.name}”", self._row, self._width)
            self._totals.add(Limit.FILLED_ROWS)
            self._totals.add(Limit.CELLS, self._width)
            # Rows below the last one that holds something are not read, and so do not count.
            self._totals.add(Limit.ATTRIBUTES, self._row_attributes)
            self._row_attributes = 0
            self._notes.widths[self._row] = self._width
            if self._is_hidden:
                self._notes.hidden_rows.add(self._row)

    def _refuse_doctype(self, *_: object) -> NoReturn:
        raise ValueError("A DOCTYPE can declare text that expands without bound.")


def _weight(attributes: dict[str, str]) -> int:
    """Counts attributes by their memory, so that a long one counts as several."""
    return len(attributes) + sum(map(len, attributes.values())) // 16
