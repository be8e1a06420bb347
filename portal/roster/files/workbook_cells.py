"""Turns a cell of a workbook back into the text that was typed, where that is possible."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openpyxl.cell.read_only import ReadOnlyCell

# A spreadsheet keeps this many digits of a number, and turns the others into zeros.
EXACT_DIGITS = 15
# Stands for a formula that was saved without its result, as an error value would.
NOT_CALCULATED = "#NOT-CALCULATED!"
_ROUNDED = f"holds it as a number, and keeps only {EXACT_DIGITS} digits of one"
# Such as 00000 or 000\-00\-0000.
_FIXED_DIGITS = re.compile(r"0(?:\\?[- ]?0)*")


def cell_text(cell: "ReadOnlyCell") -> tuple[str, str | None]:
    """Gives a cell's text, and what the spreadsheet did to it if that would damage an id."""
    value = cell.value
    if value is None:
        return "", None
    if isinstance(value, str):
        return value, None
    if isinstance(value, bool):
        return str(value).upper(), None
    if not isinstance(value, int | float):
        return str(value).removesuffix(" 00:00:00"), "turned it into a date"
    if abs(value) >= 10**EXACT_DIGITS:
        return str(value), _ROUNDED
    if value != int(value):
        return f"{value:.{EXACT_DIGITS}g}", "holds it as a number with decimals"
    return _as_shown(int(value), cell.number_format), None


def _as_shown(number: int, number_format: str) -> str:
    """Writes a whole number with the leading zeros and the dashes that its format shows."""
    if not _FIXED_DIGITS.fullmatch(number_format):
        return str(number)
    places = number_format.count("0")
    digits = f"{number:0{places}}"
    if len(digits) != places:
        return digits
    return number_format.replace("\\", "").replace("0", "{}").format(*digits)
