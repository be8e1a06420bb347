"""What long lists share: the filter in their address, and their pages."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Generic, TypeVar

RowT = TypeVar("RowT")


@dataclass(frozen=True)
class ListFilter:
    """What a list is narrowed to. Each field is a parameter of its address."""

    search: str = ""
    page: int = 1

    def query(self, **changes: object) -> dict[str, object]:
        """Gives the parameters that lead to this list again, without those at their default."""
        query = {}
        for field in fields(self):
            value = changes.get(field.name, getattr(self, field.name))
            if value != field.default:
                query[field.name] = value
        return query


@dataclass(frozen=True)
class Page(Generic[RowT]):
    """One page of a list."""

    rows: Sequence[RowT]
    number: int
    last_number: int
    start: int
    """How many rows the earlier pages hold."""
    total: int


def page_of(rows: Sequence[RowT], number: int, size: int) -> Page[RowT]:
    """Cuts out a page, counted from 1. Past either end of the list it is the nearest page.

    So an action that takes the only row off the last page does not end on an empty one.
    """
    last_number = max(1, math.ceil(len(rows) / size))
    number = max(1, min(number, last_number))
    start = (number - 1) * size
    return Page(rows[start : start + size], number, last_number, start, len(rows))
