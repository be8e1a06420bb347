"""Writes rows as a CSV or xlsx file, in which text stays text."""

import csv
import io
from collections.abc import Iterable

from portal.exports.tables import Cell, Row


def looks_like_a_formula(text: str) -> bool:
    """Whether a spreadsheet would run it, so that in CSV it gets a leading apostrophe."""
    return text.startswith(("=", "+", "-", "@", "\t", "\r"))


def as_csv(rows: Iterable[Row]) -> bytes:
    """Writes rows as CSV, with the byte-order mark by which Excel knows UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_as_text, row) for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Iterable[Row]) -> bytes:
    """Writes rows as a workbook of one sheet."""
    # Here, since it takes 10 MB and is seldom needed.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Marks")
    for row in rows:
        cells = [WriteOnlyCell(sheet, value) for value in row]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # never a formula
        sheet.append(cells)
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def _as_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if looks_like_a_formula(cell) else cell
    return "" if cell is None else f"{cell:.10g}"
