"""How much of the order of an output's rows counts."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class RowOrder:
    """The order that an answer is held to: all of it, none of it, or that within each part file."""

    kind: Literal["exact", "any", "within_parts"]
    parts: int = 1
    """How many part files were joined to make the expected output."""
    group_fields: int = 0
    """In a secondary sort, how many fields at the start of a key name its group. Otherwise 0."""
    separators: tuple[str, ...] = ()
    """What the job puts between the fields of a key or of a row."""
    has_sort: bool = True
    """False in a job such as a join, which only partitions. Its groups have no order."""
