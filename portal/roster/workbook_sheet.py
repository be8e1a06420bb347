"""Reads the cells of one sheet of a workbook."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import WINDOWS_EPOCH
from openpyxl.utils.escape import unescape

from portal.roster.tables import EXCEL_COLUMNS, MAX_CELL_LENGTH, MAX_COLUMNS, Row, check_position
from portal.roster.workbook_numbers import NumberFormat
from portal.roster.workbook_xml import Element, too_large

MAX_CELLS = 2_000_000
MAX_MERGED = 100_000
MAX_STRINGS = 1_000_000
MAX_CHARACTERS = 40_000_000
# Stands for a formula that was saved without its result, as an error value would.
NOT_CALCULATED = "#NOT-CALCULATED!"
_GENERAL = NumberFormat("General")


@dataclass
class Shared:
    """What all sheets of a workbook refer to, and how much they hold between them."""

    strings: list[str] = field(default_factory=list)
    formats: list[NumberFormat] = field(default_factory=list)
    """By style number."""
    epoch: datetime = WINDOWS_EPOCH
    cells: int = 0
    characters: int = 0

    def add_string(self, text: str) -> None:
        if len(self.strings) == MAX_STRINGS:
            raise too_large(f"{MAX_STRINGS:,} different texts")
        self.strings.append(text)

    def count(self, cells: int, characters: int = 0) -> None:
        self.cells += cells
        self.characters += characters
        if self.cells > MAX_CELLS:
            raise too_large(f"{MAX_CELLS:,} cells")
        if self.characters > MAX_CHARACTERS:
            raise too_large(f"{MAX_CHARACTERS:,} characters")


def with_run(text: str, run: Element) -> str:
    """Adds one `t` element to a cell's text, unless it is a guide to pronunciation."""
    if run.parent == "rPh":
        return text
    if len(text) + len(run.text) > MAX_CELL_LENGTH:
        raise too_large(f"{MAX_CELL_LENGTH:,} characters in one cell")
    return text + unescape(run.text)


class SheetReader:
    def __init__(self, name: str, shared: Shared) -> None:
        self._name = name
        self._shared = shared
        self._rows: list[Row] = []
        self._row_number = 0
        self._merged = 0
        self._start_row()
        self._start_cell()

    def read(self, elements: Iterable[Element]) -> list[Row]:
        for element in elements:
            match element.name:
                case "v":
                    self._stored = element.text
                case "t":
                    self._stored = with_run(self._stored, element)
                case "f":
                    self._has_formula = True
                case "c":
                    self._end_cell(element.attributes)
                case "row":
                    self._end_row(element.attributes)
                case "mergeCell":
                    self._fill_down(element.attributes["ref"])
        return self._rows

    def _start_row(self) -> None:
        self._texts: dict[int, str] = {}
        self._converted: dict[int, str] = {}
        self._column = -1
        self._cells_in_row = 0

    def _start_cell(self) -> None:
        self._stored = ""
        self._has_formula = False

    def _end_cell(self, attributes: dict[str, str]) -> None:
        self._cells_in_row += 1
        if self._cells_in_row > EXCEL_COLUMNS:
            raise too_large(f"{MAX_COLUMNS:,} columns in one row")
        if attributes.get("r"):
            self._column = coordinate_to_tuple(attributes["r"])[1] - 1
        else:
            self._column += 1
        text = self._text(attributes)
        self._shared.count(0, len(text))
        if text.strip():
            self._texts[self._column] = text
        self._start_cell()

    def _text(self, attributes: dict[str, str]) -> str:
        kind = attributes.get("t", "n")
        if not self._stored:
            return NOT_CALCULATED if self._has_formula and kind == "n" else ""
        if kind == "s":
            return self._shared.strings[int(self._stored)]
        if kind == "b":
            return "TRUE" if self._stored == "1" else "FALSE"
        if kind != "n":
            return self._stored
        style, formats = int(attributes.get("s") or 0), self._shared.formats
        number_format = formats[style] if style < len(formats) else _GENERAL
        text, conversion = number_format.read(self._stored, self._shared.epoch)
        if conversion:
            self._converted[self._column] = conversion
        return text

    def _end_row(self, attributes: dict[str, str]) -> None:
        self._row_number = int(float(attributes.get("r", self._row_number + 1)))
        if self._texts:
            if self._row_number <= (self._rows[-1].number if self._rows else 0):
                raise ValueError("The rows are out of order.")
            width = max(self._texts) + 1
            check_position(f"The sheet “{self._name}”", self._row_number, width)
            self._shared.count(width)
            cells = [self._texts.get(column, "") for column in range(width)]
            is_hidden = attributes.get("hidden") in ("1", "true")
            self._rows.append(Row(self._row_number, cells, self._converted, is_hidden=is_hidden))
        self._start_row()

    def _fill_down(self, merged: str) -> None:
        """A cell merged across rows, as a team's name often is, is stored in the top one only."""
        self._merged += 1
        if self._merged > MAX_MERGED:
            raise too_large(f"{MAX_MERGED:,} merged cells in one sheet")
        first, _, last = merged.partition(":")
        if not first or not last:
            return
        top, column = coordinate_to_tuple(first)
        bottom, _ = coordinate_to_tuple(last)
        start = bisect_left(self._rows, top, key=lambda row: row.number)
        end = bisect_right(self._rows, bottom, key=lambda row: row.number)
        if start >= end or self._rows[start].number != top:
            return
        text = self._rows[start].cell(column - 1)
        if not text:
            return
        for row in self._rows[start + 1 : end]:
            missing = max(0, column - len(row.cells))
            self._shared.count(1 + missing, len(text))
            row.cells.extend([""] * missing)
            row.cells[column - 1] = text
