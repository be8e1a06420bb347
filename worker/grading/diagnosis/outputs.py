"""A wrong output beside the expected one."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice
from pathlib import Path

from problems.comparison import Comparison
from worker.grading.compare.rows import RowReader, rows_of

MAX_ROWS = 100_000
MAX_BYTES = 16 << 20


@dataclass(frozen=True)
class Outputs:
    """The rows of a wrong output and of the expected one, and the rules that compare them."""

    expected: list[bytes]
    actual: list[bytes]
    rules: Comparison

    @classmethod
    def read(cls, expected: Path, actual: Path, rules: Comparison) -> "Outputs | None":
        """Reads both outputs. Gives None if they are too large to hold, or nothing is expected."""
        if max(path.stat().st_size for path in (expected, actual)) > MAX_BYTES:
            return None
        expected_rows = list(islice(rows_of(expected), MAX_ROWS))
        actual_rows = list(islice(rows_of(actual), MAX_ROWS))
        if not expected_rows or max(len(expected_rows), len(actual_rows)) >= MAX_ROWS:
            return None
        return cls(expected_rows, actual_rows, rules)

    @cached_property
    def reader(self) -> RowReader:
        return RowReader(self.rules)

    def key(self, row: bytes) -> bytes:
        return self.reader.key(row)

    @cached_property
    def missing(self) -> list[bytes]:
        """The expected rows whose keys were never printed."""
        present = set(map(self.key, self.actual))
        return [row for row in self.expected if self.key(row) not in present]

    def looks_like_an_answer(self, row: bytes) -> bool:
        """Whether a row has the form and the fixed wording of the expected rows."""
        return _form(row) in self._forms and self._wording in row

    @cached_property
    def _forms(self) -> set[tuple[object, ...]]:
        return set(map(_form, self.expected))

    @cached_property
    def _wording(self) -> bytes:
        """The longest text that every expected row holds."""
        shared = self.expected[0][:300]
        for row in self.expected[1:200]:
            start, _, size = SequenceMatcher(None, shared, row[:300], False).find_longest_match()
            shared = shared[start : start + size]
        return shared if len(self.expected) > 2 and not shared.isalnum() else b""


def _form(row: bytes) -> tuple[object, ...]:
    """Sums a row up: how many fields it has, whether it is JSON, whether it ends in a number."""
    fields = row.split(b"\t", 20)
    return len(fields), row[:1] == b"{", bool(re.search(rb"\d\W*$", fields[-1][-40:]))
