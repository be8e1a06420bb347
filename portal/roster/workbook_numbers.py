"""Turns a number in a workbook back into the text that was typed, where that is possible."""

import re
from datetime import datetime, time

from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

# A spreadsheet keeps this many digits of a number, and turns the others into zeros.
EXACT_DIGITS = 15
_MAX_FORMAT_LENGTH = 255
# Such as 00000 or 000\-00\-0000.
_FIXED_DIGITS = re.compile(r"0(?:\\?[- ]?0)*")


class NumberFormat:
    def __init__(self, code: str) -> None:
        code = code[:_MAX_FORMAT_LENGTH]
        self._is_date = is_date_format(code)
        self._digits = code.replace("\\", "") if _FIXED_DIGITS.fullmatch(code) else ""

    def read(self, stored: str, epoch: datetime) -> tuple[str, str | None]:
        """The cell's text, and what was done to it if an id would not have survived."""
        number = float(stored)
        if self._is_date:
            return _date(number, epoch) or stored, "turned it into a date"
        if abs(number) >= 10**EXACT_DIGITS:
            return stored, f"holds it as a number, and keeps only {EXACT_DIGITS} digits of one"
        if not number.is_integer():
            return f"{number:.{EXACT_DIGITS}g}", "holds it as a number with decimals"
        return self._whole(int(number)), None

    def _whole(self, number: int) -> str:
        """With the leading zeros and the dashes that the format shows."""
        places = self._digits.count("0")
        digits = f"{number:0{places}}"
        if len(digits) != places:
            return digits
        return self._digits.replace("0", "{}").format(*digits)


def _date(number: float, epoch: datetime) -> str | None:
    try:
        moment = from_excel(number, epoch)
    except (OverflowError, ValueError):
        return None
    if isinstance(moment, datetime) and moment.time() == time():
        return moment.date().isoformat()
    return str(moment)
