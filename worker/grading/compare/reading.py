"""A row, taken apart for comparing."""

from decimal import Decimal
from typing import NamedTuple

# The bounds keep exact arithmetic cheap. Anything longer is compared as text.
NUMBER = r"[-+]?(?:\d{1,400}(?:\.\d{1,400})?|\.\d{1,400})(?:[eE][-+]?\d{1,3})?"
# Enough digits to add or subtract any two such numbers without rounding.
PRECISION = 3000

# What stands for a number in a shape. No row holds it.
A_NUMBER = b"\n"


class Reading(NamedTuple):
    """A row as `RowReader` reads it: its shape, and the numbers that were taken out of it."""

    shape: bytes
    """All that must be equal. Under a tolerance, the numbers are taken out of it."""
    numbers: tuple[Decimal, ...] = ()
    spellings: tuple[bytes, ...] = ()
    """Each number as it was written."""
    as_written: tuple[int, ...] = ()
    """The positions of the numbers that have no tolerance, if this is the expected row."""


def is_whole(spelling: bytes) -> bool:
    return spelling.lstrip(b"+-").isdigit()
