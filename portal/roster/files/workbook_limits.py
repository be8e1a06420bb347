"""How much a workbook may hold, in all of the parts that are read."""

from collections import Counter
from enum import Enum

from core.jobs.limits import MB
from core.uploads.errors import UploadError


class Limit(Enum):
    """The most that is allowed, and of what."""

    BYTES = 100 * MB, "when unpacked"
    SHEETS = 200, "sheets"
    # Excel may save every row of a sheet, of which there are 1,048,576.
    ROWS = 1_100_000, "rows"
    FILLED_ROWS = 100_000, "filled rows"
    CELLS = 2_100_000, "cells"
    TEXTS = 500_000, "texts"
    STORED_CHARACTERS = 20_000_000, "characters of stored text"
    # A text that is stored once may be shown in many cells.
    CHARACTERS = 40_000_000, "characters"
    # Excel stops at about 65,000.
    STYLES = 100_000, "styles"
    # openpyxl takes time for each pair of these two.
    NAMED_STYLES = 10_000, "named styles"
    NUMBER_FORMATS = 1_000, "number formats"
    ELEMENTS = 5_000_000, "XML elements"
    OTHER_ELEMENTS = 200_000, "XML elements outside its cells"
    ATTRIBUTES = 1_000_000, "XML attributes outside its cells"

    def __init__(self, most: int, what: str) -> None:
        self.most = most
        self.what = what


class Totals:
    """Counts what has been read of one workbook, against each limit."""

    def __init__(self) -> None:
        self._counts: Counter[Limit] = Counter()

    def add(self, limit: Limit, count: int = 1) -> None:
        """Adds to a count, and raises `UploadError` once that is over its limit."""
        self._counts[limit] += count
        if self._counts[limit] > limit.most:
            most = f"{limit.most // MB} MB" if limit is Limit.BYTES else f"{limit.most:,}"
            raise too_large(f"{most} {limit.what}")


def too_large(what: str) -> UploadError:
    """Words the error for a workbook that holds more than `what`, such as "200 sheets"."""
    return UploadError(
        f"The workbook holds more than {what}. "
        "Copy the class list alone into a new workbook, or save it as CSV."
    )
