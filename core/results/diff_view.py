"""Lays a diff out for reading, in the same way for a page and for a terminal."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from core.results.diff import Diff, DiffRow
from core.text.display import Span, highlighted, visible
from core.text.look_alikes import appearance, look_alikes

STRAY_BYTE = re.compile(r"\\x[89a-f][0-9a-f]")
"""How `core.text.display.decoded` writes a byte that is not UTF-8."""
_CODE_POINT = re.compile(r"<U\+(10[0-9A-F]{4}|[0-9A-F]{4,5})>")
_NUMBER = re.compile(r"[0-9][0-9.]*")


@dataclass(frozen=True)
class RowView:
    """One wrong row, with each side cut into plain and highlighted spans."""

    kind: str
    """`changed`, `missing` or `extra`."""
    expected: list[Span] | None
    actual: list[Span] | None


@dataclass(frozen=True)
class DiffView:
    """A diff that is ready to be drawn."""

    summary: str | None
    """What the counts alone do not say."""
    rows: list[RowView]
    legend: list[str]
    """A sentence on each symbol that the rows hold."""


def view_of(diff: Diff) -> DiffView:
    """Lays a diff out.

    A character that is invisible, or differs only from a look-alike, is shown by its code point.
    """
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
            _difference(row),
            _spans(row.expected, row.actual, in_expected[row.expected]),
            _spans(row.actual, row.expected, in_actual[row.actual]),
        )
        for row in diff.rows
    ]
    return DiffView(_summary(diff), rows, _legend(rows))


def as_printed(shown: str) -> str:
    """Turns the symbols and code points of a row, as a diff shows it, back into characters."""
    plain = shown.replace("→", "\t").replace("·", " ")
    return _CODE_POINT.sub(lambda found: chr(int(found[1], 16)), plain)


def related_rows(diff: Diff) -> Iterator[tuple[str, str]]:
    """Pairs the rows that stand side by side, then each missing or extra row with one like it."""
    yield from ((row.expected, row.actual) for row in diff.rows if row.expected and row.actual)
    expected_rows = [row.expected for row in diff.rows if row.expected]
    actual_rows = [row.actual for row in diff.rows if row.actual]
    for row in diff.rows:
        if row.expected and not row.actual and (twin := _much_like(row.expected, actual_rows)):
            yield row.expected, twin
        if row.actual and not row.expected and (twin := _much_like(row.actual, expected_rows)):
            yield twin, row.actual


def subject_of(row: str) -> str:
    """What a row is about: its first field or, if it has no tab, all but its numbers."""
    return row.partition("\t")[0] if "\t" in row else _NUMBER.sub("", row)


def _much_like(row: str, others: list[str]) -> str | None:
    """Another row that looks the same, or else does in all but its numbers, or in its subject."""
    for outline in (str, partial(_NUMBER.sub, ""), subject_of):
        wanted = outline(appearance(row))
        for other in others:
            if other != row and outline(appearance(other)) == wanted:
                return other
    return None


def _difference(row: DiffRow) -> str:
    if row.actual is None:
        return "missing"
    if row.expected is None:
        return "extra"
    return "changed"


def _spans(row: str | None, other: str | None, doubtful: set[int]) -> list[Span] | None:
    return None if row is None else highlighted(row, other, doubtful)


def _summary(diff: Diff) -> str | None:
    if diff.reordered:
        return (
            "Every row is there, but not in the order asked for. These places hold the wrong row."
        )
    if diff.truncated:
        return "The output is far too long, so its end was counted as extra without being compared."
    return None


def _legend(rows: list[RowView]) -> list[str]:
    spans: list[Span] = []
    for row in rows:
        spans += row.expected or []
        spans += row.actual or []
    shown = "".join(span.text for span in spans)
    legend = []
    if "→" in shown or "·" in shown:
        legend.append("A tab is shown as `→` and a space as `·`.")
    if code_point := _CODE_POINT.search(shown):
        legend.append(
            "A character that is invisible, or looks like another, is shown by its code point, "
            f"as in `{code_point[0]}`."
        )
    if stray := STRAY_BYTE.search(shown):
        legend.append(f"A byte that is not UTF-8 is shown as in `{stray[0]}`.")
    return legend
