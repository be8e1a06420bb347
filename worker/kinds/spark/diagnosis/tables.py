"""Reads lines of text as a table, as far as they are one."""

import re
from dataclasses import dataclass
from functools import cached_property

NUMBER = re.compile(rb"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?")

_SEPARATORS = (b"\t", b"::", b",", b";", b"|", b" ")
_NAME = re.compile(rb"[A-Za-z_][\w .()/%#-]{0,60}")
_ROWS_SAMPLED = 50


@dataclass(frozen=True)
class Table:
    """Lines without their ends. Unless they are all divided alike, each is a single field."""

    lines: list[bytes]

    @cached_property
    def separator(self) -> bytes:
        sample = [line for line in self.lines[:_ROWS_SAMPLED] if line]
        if any(line.startswith((b"{", b"[", b"<")) for line in sample[:1]):
            return b"\n"
        for separator in _SEPARATORS:
            widths = [len(_split(line, separator)) for line in sample]
            # A few lines may be malformed on purpose.
            if widths and widths[0] > 1 and widths.count(widths[0]) > 0.8 * len(widths):
                return separator
        return b"\n"

    @cached_property
    def rows(self) -> list[list[bytes]]:
        """Each line's fields, with any quotes around them."""
        return [_split(line, self.separator) for line in self.lines]

    @cached_property
    def names(self) -> list[bytes]:
        """The fields of the first line, without quotes."""
        return [field.strip(b'" ') for field in self.rows[0]] if self.rows else []

    @cached_property
    def has_header(self) -> bool:
        """Whether the first line has only names, one of which stands above a column of numbers."""
        names = self.names
        if len(names) < 2 or not all(_NAME.fullmatch(name) for name in names if name):
            return False
        for column in range(len(names)):
            values = [value.strip(b'" ') for value in self.column(column, 1)[:_ROWS_SAMPLED]]
            numbers = sum(NUMBER.fullmatch(value) is not None for value in values)
            if names[column] and numbers > 0.8 * len(values):
                return True
        return False

    def column(self, number: int, first_row: int = 0) -> list[bytes]:
        return [row[number] for row in self.rows[first_row:] if number < len(row)]

    def with_rows(self, rows: list[list[bytes]]) -> "Table":
        return Table([self.separator.join(row) for row in rows])


def _split(line: bytes, separator: bytes) -> list[bytes]:
    """Splits a line at each separator that is not within a quoted field."""
    fields: list[list[bytes]] = []
    is_in_quotes = False
    for piece in line.split(separator):
        if is_in_quotes:
            fields[-1].append(piece)
        else:
            fields.append([piece])
        if (is_in_quotes or piece.startswith(b'"')) and piece.count(b'"') % 2:
            is_in_quotes = not is_in_quotes
    return [separator.join(pieces) for pieces in fields]
