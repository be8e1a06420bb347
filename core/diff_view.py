"""Lays a diff out for reading, in the same way for a page and for a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from core.display import Span, marked, visible
from core.look_alikes import appearance, look_alikes
from core.report import Diff

STRAY_BYTE = re.compile(r"\\x[89a-f][0-9a-f]")
"""How `core.display.decoded` writes a byte that is not UTF-8."""
_NUMBER = re.compile(r"[0-9][0-9.]*")


@dataclass(frozen=True)
class RowView:
    kind: str
    """`changed`, `missing` or `extra`."""
    expected: list[Span] | None
    actual: list[Span] | None


@dataclass(frozen=True)
class DiffView:
    summary: str | None
    """What the counts alone do not say."""
    rows: list[RowView]
    legend: list[str]
    """A sentence on each symbol that the rows hold."""


def view_of(diff: Diff) -> DiffView:
    """Any character that is invisible, or differs only from a look-alike, is a code point."""
    in_expected: dict[str | None, set[int]] = defaultdict(set)
    in_actual: dict[str | None, set[int]] = defaultdict(set)
    for expected, actual in related_rows(diff):
        for found in look_alikes(expected, actual):
            in_expected[expected].update(found.left)
            in_actual[actual].update(found.right)
        if visible(expected) == visible(actual):  # a control character against its escape
            in_expected[expected].update(range(len(expected)))
            in_actual[actual].update(range(len(actual)))
    rows = [
        RowView(
            "missing" if row.actual is None else "extra" if row.expected is None else "changed",
            _spans(row.expected, row.actual, in_expected[row.expected]),
            _spans(row.actual, row.expected, in_actual[row.actual]),
        )
        for row in diff.rows
    ]
    return DiffView(_summary(diff), rows, _legend(rows))


def related_rows(diff: Diff) -> Iterator[tuple[str, str]]:
    """Each expected row with the row beside it, and then with others that look much like it."""
    beside = [(row.expected, row.actual) for row in diff.rows]
    yield from ((expected, actual) for expected, actual in beside if expected and actual)
    expected_rows = [row.expected for row in diff.rows if row.expected]
    actual_rows = [row.actual for row in diff.rows if row.actual]
    for expected, actual in product(expected_rows, actual_rows):
        if (expected, actual) not in beside and _are_about_the_same(expected, actual):
            yield expected, actual


def _are_about_the_same(expected: str, actual: str) -> bool:
    """They look the same up to the first tab, or in all but their numbers."""
    one, other = appearance(expected), appearance(actual)
    if one.partition("\t")[0] == other.partition("\t")[0]:
        return True
    return _NUMBER.sub("", one) == _NUMBER.sub("", other)


def _spans(row: str | None, other: str | None, doubtful: set[int]) -> list[Span] | None:
    return None if row is None else marked(row, other, doubtful)


def _summary(diff: Diff) -> str | None:
    if diff.reordered:
        return (
            "Every row is there, but not in the order asked for. These places hold the wrong row."
        )
    if diff.truncated:
        return "The output is far too long, so its end was counted as extra without being compared."
    return None


def _legend(rows: list[RowView]) -> list[str]:
    spans = (span for row in rows for span in (*(row.expected or ()), *(row.actual or ())))
    shown = "".join(span.text for span in spans)
    legend = []
    if "→" in shown or "·" in shown:
        legend.append("A tab is shown as `→` and a space as `·`.")
    if code_point := re.search(r"<U\+[0-9A-F]+>", shown):
        legend.append(
            "A character that is invisible, or looks like another, is shown by its code point, "
            f"as in `{code_point[0]}`."
        )
    if stray := STRAY_BYTE.search(shown):
        legend.append(f"A byte that is not UTF-8 is shown as in `{stray[0]}`.")
    return legend
