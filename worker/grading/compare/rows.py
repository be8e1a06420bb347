"""What a row means under a problem's rules for comparing."""

import re
from collections.abc import Iterator
from decimal import Context, Decimal
from pathlib import Path

from problems.comparison import Comparison
from sandbox.files.lines import read_split
from worker.grading.compare.json_fields import respelled
from worker.grading.compare.json_rows import read_json
from worker.grading.compare.reading import PRECISION, Reading
from worker.grading.compare.text_rows import read_text

_QUOTED = re.compile(rb"""("[^"]*"|'[^']*')(\s*:)?""")
_LAST_FIELD = re.compile(rb"[^ ,:;|]*[ ,:;|]+")
# Parsed, a row takes many times its size. A longer one is compared as text.
_MAX_PARSED = 1 << 20
_KEY_LENGTH = 1024
_EXACT = Context(prec=PRECISION)


def rows_of(path: Path) -> Iterator[bytes]:
    """Reads a file's rows, without trailing white space and without blank rows."""
    for block in read_split(path, 0, path.stat().st_size):
        yield from filter(None, map(bytes.rstrip, block.split(b"\n")))


class RowReader:
    """Reads and compares single rows by one problem's rules."""

    def __init__(self, rules: Comparison) -> None:
        self.is_json = rules.format == "json"
        self.tolerance = None if rules.tolerance is None else Decimal(str(rules.tolerance))
        self.separator = rules.separator.encode() if rules.separator else None
        self._inexact = rules.inexact
        self._respells_json = rules.respells_json

    def same(self, expected: bytes, actual: bytes) -> bool:
        """Whether two rows match.

        The expected row decides which numbers are keys, so the two cannot change places.
        """
        return expected == actual or self.close(self.read(expected), self.read(actual))

    def close(self, expected: Reading, actual: Reading) -> bool:
        """Whether two readings have the same shape and keys, and numbers within the tolerance."""
        if expected.shape != actual.shape:
            return False
        if self.tolerance is None:
            return True
        for at in expected.as_written:
            if expected.spellings[at] != actual.spellings[at]:
                return False
        for one, other in zip(expected.numbers, actual.numbers, strict=True):
            if _EXACT.subtract(one, other).copy_abs() > self.tolerance:
                return False
        return True

    def read(self, row: bytes) -> Reading:
        """Takes a row apart. One that is too long, or is not the JSON asked for, is plain text."""
        if len(row) > _MAX_PARSED:
            return Reading(b"text " + row)
        finds_numbers = self.tolerance is not None
        if not self.is_json:
            if self._respells_json:
                row = respelled(row)
            return read_text(row, self.separator, finds_numbers, self._inexact)
        try:
            return read_json(row, finds_numbers, self._inexact)
        except (ValueError, RecursionError):
            return Reading(b"text " + row)

    def key(self, row: bytes) -> bytes:
        """What a row is about, so that a wrong row is shown beside the right one."""
        row = row[:_KEY_LENGTH]
        if self.is_json:
            # Its strings. Found without parsing, so that a printed Python dict pairs up too.
            strings = [text[1:-1] for text, colon in _QUOTED.findall(row) if not colon]
            if strings:
                return b"\n".join(sorted(strings))
        if self.separator and self.separator in row:
            return row.partition(self.separator)[0].strip().partition(b"\t")[0]
        for separator in (b"\t", b"::", b": "):
            if separator in row:
                return row.partition(separator)[0].strip()
        last_field = _LAST_FIELD.match(row[::-1])
        return row[: -last_field.end()].strip() if last_field else b""


class RoundReader(RowReader):
    """Reads the rounds of a repeated stage, in which only a number's value counts.

    A student may print `3` in one round and `3.0` in the next. Key 1 is still never key 2.
    """

    def __init__(self, threshold: float) -> None:
        super().__init__(Comparison(tolerance=threshold))

    def read(self, row: bytes) -> Reading:
        reading = super().read(row)
        if len(reading.numbers) < 2:  # the only number in a row is the one that moves
            return reading._replace(as_written=())
        rounded = tuple([b"%d" % round(number) for number in reading.numbers])
        return reading._replace(spellings=rounded)
