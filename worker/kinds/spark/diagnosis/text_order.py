"""Recognises numbers that are compared or sorted as text."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from core.results.report import Finding
from core.text.display import listed
from worker.grading.diagnosis.hints import quoted
from worker.kinds.program.diagnosis.places import NOWHERE, sole
from worker.kinds.spark.diagnosis.case import SparkCase
from worker.kinds.spark.diagnosis.hints import hint
from worker.kinds.spark.diagnosis.inputs import InputTables
from worker.kinds.spark.diagnosis.tables import Table
from worker.kinds.spark.program_text import SparkText

_PLAIN_NUMBER = re.compile(rb"\d{1,30}(?:\.\d{1,30})?")
_NUMBER_IN_A_ROW = re.compile(rb"(?<![\w.])\d{1,30}(?:\.\d{1,30})?")
# So many zeros are in no real number, so they can be taken out of the answer again.
_MARK = b"0" * 12
_MARKED = re.compile(rb"(?<![\d.])0{12,}(?=\d)")
_SORTS = r"(?i)\b(?:sort\w*|order\s*by|top|takeOrdered|nlargest|nsmallest)\b"
_COMPARES = _SORTS + r"|\b(?:max|min)\w*\b|(?<![-=<>])[<>](?![-<>])"
_COLUMNS_TRIED = 4
_LINES_LISTED = 4
_LEAST_ROWS = 5
"""Fewer rows may be in the order of their text by chance."""


class _Column(NamedTuple):
    key: str
    number: int


def compared_as_text(inputs: InputTables) -> Finding | None:
    """Pads numbers with zeros to one length, which makes their order as text the right one."""
    columns = [
        _Column(key, number)
        for key, table in inputs.tables.items()
        for number in range(len(table.names))
        if len(set(map(_digits, _numbers_in(table, number)))) > 1
    ]
    groups = [[column] for column in columns[:_COLUMNS_TRIED]]
    if len(columns) > 1:
        groups.append(columns)
    for group in groups:
        values = [v for key, number in group for v in _numbers_in(inputs.tables[key], number)]
        if not _is_right(inputs, group, width=max(map(_digits, values))):
            continue
        # Any change may tip a tie. The mark alone keeps the order of the text, and must not help.
        if _is_right(inputs, group, width=0):
            return None
        name = _name_of(inputs, group[0]) if len(group) == 1 else "the input"
        return _worded(inputs.case.sources, name)
    return None


def _worded(text: SparkText, column: str) -> Finding:
    """Points at the one line that compares, or else lists the few that do."""
    places = text.places(_COMPARES)
    lines = ""
    if 1 < len(places) <= _LINES_LISTED:
        lines = f" It compares or sorts on {listed(list(map(text.words_for, places)))}."
    return hint("numbers-as-text", sole(places) or NOWHERE, column=column, lines=lines)


def _is_right(inputs: InputTables, columns: list[_Column], width: int) -> bool:
    changed: dict[str, Table] = {}
    for key, number in columns:
        table = inputs.tables[key]
        rows = [list(row) for row in changed.get(key, table).rows]
        for row in rows:
            if number < len(row) and _PLAIN_NUMBER.fullmatch(row[number]):
                row[number] = _MARK + b"0" * (width - _digits(row[number])) + row[number]
        changed[key] = table.with_rows(rows)
    return inputs.judged_on(changed, lambda answer: _MARKED.sub(b"", answer)).passed


def _numbers_in(table: Table, column: int) -> list[bytes]:
    """Gives a column's numbers, if it is mostly numbers."""
    values = table.column(column)
    numbers = list(filter(_PLAIN_NUMBER.fullmatch, values))
    return numbers if 2 * len(numbers) > len(values) else []


def _digits(number: bytes) -> int:
    return len(number.partition(b".")[0])


def _name_of(inputs: InputTables, column: _Column) -> str:
    table = inputs.tables[column.key]
    name = quoted(table.names[column.number]) if table.has_header else str(column.number + 1)
    return f"column {name} of {inputs.name_of(column.key)}"


def sorted_as_text(case: SparkCase) -> Finding | None:
    """Finds a number by whose value the expected rows are sorted, and by whose text the others."""
    diff = case.judged.report.diff
    outputs = case.outputs
    if diff is None or not diff.reordered or outputs is None or len(outputs.actual) < _LEAST_ROWS:
        return None
    start = 1 if Table(outputs.expected).has_header else 0
    expected = list(map(_NUMBER_IN_A_ROW.findall, outputs.expected[start:]))
    actual = list(map(_NUMBER_IN_A_ROW.findall, outputs.actual[start:]))
    for column in (0, 1, -1, -2):
        if not all(-len(row) <= column < len(row) for row in (*expected, *actual)):
            continue
        wanted = [row[column] for row in expected]
        got = [row[column] for row in actual]
        for direction in (1, -1):
            if _descent(wanted[::direction], float) or _descent(got[::direction], bytes):
                continue
            if pair := _descent(got[::direction], float):
                first, second = map(quoted, pair[::direction])
                place = case.sources.sole_place(_SORTS)
                return hint("numbers-as-text/order", place, first=first, second=second)
    return None


def _descent(numbers: Sequence[bytes], read: Callable[[bytes], Any]) -> tuple[bytes, bytes] | None:
    """Finds two neighbours that are not in ascending order, when they are read in this way."""
    return next(((one, other) for one, other in pairwise(numbers) if read(one) > read(other)), None)
