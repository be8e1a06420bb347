"""Reads an xlsx workbook with openpyxl, as one table for each sheet."""

import io
import sys
import warnings
from bisect import bisect_left, bisect_right
from typing import cast
from zipfile import ZipFile

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from core.uploads.errors import UploadError
from core.uploads.zips import zip_members
from portal.roster.files.tables import Row, Table
from portal.roster.files.workbook_cells import NOT_CALCULATED, cell_text
from portal.roster.files.workbook_guard import GuardedArchive, SheetNotes
from portal.roster.files.workbook_limits import Limit, Totals

_MAX_SHEET_NAME = 100


def workbook_tables(content: bytes) -> list[Table]:
    """Reads every worksheet. Raises `UploadError` if the workbook is unreadable or too large."""
    # These tell of features that would be lost on saving, and nothing is saved.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    # The guard limits the parts that are read. Others, such as pictures, are never unpacked.
    with zip_members("The roster", io.BytesIO(content), max_unpacked=sys.maxsize) as members:
        if not any(member.path.lower().startswith("xl/") for member in members):
            raise UploadError(
                "The roster is a zip or a document, but not an xlsx workbook. "
                "Open the class list in a spreadsheet program, and save it as .xlsx or as CSV."
            )
        totals = Totals()
        try:
            return _tables(content, GuardedArchive(members, totals), totals)
        except (UploadError, MemoryError):
            raise
        except Exception as error:  # openpyxl has no error of its own for a file it cannot read
            raise UploadError(
                "The roster is not a workbook that can be read. Open it in a spreadsheet program, "
                "and save it as an ordinary Excel workbook (.xlsx) or as CSV."
            ) from error


def _tables(content: bytes, archive: GuardedArchive, totals: Totals) -> list[Table]:
    # These are the steps of load_workbook that cells need. The others read charts, print areas
    # and the like, and a fault in any of those would refuse the class list.
    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    reader.archive = cast(ZipFile, archive)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)

    checked = []
    for listed, link in reader.parser.find_sheets():
        if link.Type.endswith("/worksheet"):
            notes = archive.check_sheet(link.target, listed.name[:_MAX_SHEET_NAME])
            checked.append((listed.state, link.target, notes))
    if not checked:
        raise ValueError("There is no worksheet.")
    tables = []
    for state, path, notes in checked:
        sheet = ReadOnlyWorksheet(reader.wb, notes.name, path, reader.shared_strings)
        rows = _rows(sheet, notes, totals)
        for merged in notes.merged:
            _fill_down(rows, merged, totals)
        tables.append(Table(rows.__iter__, sheet=notes.name, is_hidden=state != "visible"))
    return tables


def _rows(sheet: ReadOnlyWorksheet, notes: SheetNotes, totals: Totals) -> list[Row]:
    """Reads the rows of a sheet that hold something.

    The size that a sheet states for itself is often wrong, so the guard's is used.
    """
    if not notes.widths:
        return []
    last_row = max(notes.widths)
    found = sheet.iter_rows(max_row=last_row, max_col=max(notes.widths.values()))
    rows = []
    # Stopping at the last row keeps openpyxl from the filters and rules that follow it.
    for number, cells in zip(range(1, last_row + 1), found, strict=False):
        if number not in notes.widths:
            continue
        texts = []
        converted = []
        for cell in cells[: notes.widths[number]]:
            text, conversion = cell_text(cast(ReadOnlyCell, cell))
            texts.append(text)
            converted.append(conversion)
        for column in notes.not_calculated.get(number, ()):
            texts[column - 1] = NOT_CALCULATED
        totals.add(Limit.CHARACTERS, sum(map(len, texts)))
        texts = [unescape(text) if "_x" in text else text for text in texts]
        row = Row(number, texts, converted, is_hidden=number in notes.hidden_rows)
        del texts[row.filled_width() :]
        if texts:
            rows.append(row)
    return rows


def _fill_down(rows: list[Row], merged: str, totals: Totals) -> None:
    """Copies the text of a merged range, such as "C2:C5", into each of its rows.

    A cell merged across rows, as a team's name often is, is stored in the top one only.
    """
    first, _, last = merged.partition(":")
    top, column = coordinate_to_tuple(first)
    bottom, _ = coordinate_to_tuple(last or first)
    start = bisect_left(rows, top, key=lambda row: row.number)
    end = bisect_right(rows, bottom, key=lambda row: row.number)
    if start >= end or rows[start].number != top:
        return
    text = rows[start].cell(column - 1)
    if not text:
        return
    for row in rows[start + 1 : end]:
        missing = max(0, column - len(row.cells))
        totals.add(Limit.CELLS, max(1, missing))
        totals.add(Limit.CHARACTERS, len(text))
        row.cells.extend([""] * missing)
        row.cells[column - 1] = text
