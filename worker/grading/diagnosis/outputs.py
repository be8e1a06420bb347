"""A wrong output beside the expected one."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice
from pathlib import Path

from problems.manifest import Comparison
from worker.grading.compare.rows import RowReader, rows_of

MAX_ROWS = 100_000
MAX_BYTES = 16 << 20


@dataclass(frozen=True)
class Outputs:
    expected: list[bytes]
    actual: list[bytes]
    rules: Comparison

    @classmethod
    def read(cls, expected: Path, actual: Path, rules: Comparison) -> "Outputs | None":
        """None for outputs too large to hold."""
        if max(path.stat().st_size for path in (expected, actual)) > MAX_BYTES:
            return None
        left, right = (list(islice(rows_of(path), MAX_ROWS)) for path in (expected, actual))
        return cls(left, right, rules) if left and max(len(left), len(right)) < MAX_ROWS else None

    @cached_property
    def reader(self) -> RowReader:
        return RowReader(self.rules)

    def key(self, row: bytes) -> bytes:
        return self.reader.key(row)

    @cached_property
    def missing(self) -> list[bytes]:
        present = set(map(self.key, self.actual))
        return [row for row in self.expected if self.key(row) not in present]

    def looks_like_an_answer(self, row: bytes) -> bool:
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
    fields = row.split(b"\t", 20)
    return len(fields), row[:1] == b"{", bool(re.search(rb"\d\W*$", fields[-1][-40:]))
