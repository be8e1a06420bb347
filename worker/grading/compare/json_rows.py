"""Brings a row of JSON into one form, and finds which of its numbers have the tolerance."""

import json
import re
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from worker.grading.compare.reading import A_NUMBER, NUMBER, Reading, is_whole

_NUMBER = re.compile(NUMBER)


class _Number(str):
    """A JSON number as it was written."""


class _Members(list[tuple[str, Any]]):
    """A JSON object, in the order written and with any repeated member kept."""


_DECODER = json.JSONDecoder(parse_float=_Number, parse_int=_Number, object_pairs_hook=_Members)


def read_json(row: bytes, finds_numbers: bool, inexact: Collection[int | str] | None) -> Reading:
    """Takes a row of JSON apart. Raises ValueError or RecursionError if it is not JSON."""
    value = _DECODER.decode(row.decode(errors="surrogateescape"))
    writer = _ShapeWriter(finds_numbers, inexact)
    shape = writer.write_row(value)
    return Reading(
        b"json " + shape.encode(),
        tuple(writer.numbers),
        tuple(writer.spellings),
        tuple(writer.as_written),
    )


class _ShapeWriter:
    """Writes a value with sorted members and no spaces, and collects the numbers on its way."""

    def __init__(self, finds_numbers: bool, inexact: Collection[int | str] | None) -> None:
        self._finds_numbers = finds_numbers
        self._inexact = inexact or ()
        self.numbers: list[Decimal] = []
        self.spellings: list[bytes] = []
        self.as_written: list[int] = []

    def write_row(self, value: Any) -> str:
        """Writes a whole row. Its fields are its array's items, and any other row is one field."""
        is_array = isinstance(value, list) and not isinstance(value, _Members)
        fields = [
            self._write(field, leads=number == 1, is_named=number in self._inexact)
            for number, field in enumerate(value if is_array else [value], 1)
        ]
        return f"[{','.join(fields)}]" if is_array else fields[0]

    def _write(self, value: Any, leads: bool, is_named: bool) -> str:
        """Writes one value.

        With `leads`, a whole number here is a key. `is_named` says that `inexact` names this value
        or one that holds it.
        """
        if isinstance(value, _Number):
            return self._write_number(value, leads, is_named)
        if isinstance(value, _Members):
            members = []
            for at, (name, member) in sorted(enumerate(value), key=lambda each: each[1][0]):
                is_key = at == 0 and isinstance(member, _Number)
                text = self._write(member, is_key, is_named or name in self._inexact)
                members.append(f"{name!a}:{text}")
            return "{" + ",".join(members) + "}"
        if isinstance(value, list):
            items = [
                self._write(item, leads and at == 0, is_named) for at, item in enumerate(value)
            ]
            return "[" + ",".join(items) + "]"
        return ascii(value)

    def _write_number(self, number: str, leads: bool, is_named: bool) -> str:
        if not self._finds_numbers or not _NUMBER.fullmatch(number):
            return number
        spelling = number.encode()
        is_key = leads and is_whole(spelling)
        has_tolerance = is_named if self._inexact else not is_key
        if not has_tolerance:
            self.as_written.append(len(self.numbers))
        self.numbers.append(Decimal(number))
        self.spellings.append(spelling)
        return A_NUMBER.decode()
