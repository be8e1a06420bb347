"""A submission's scripts as they are shown: coloured, annotated, and against the attempt before."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import unified_diff

from core.results.details import Highlight
from core.results.report import Report
from core.text.display import printable
from core.uploads.mend import plain_text

LINES_SHOWN = 1000
LINE_WIDTH = 500
CHANGES_SHOWN = 300


@dataclass(frozen=True)
class Line:
    pieces: list[tuple[str, str]]
    """Text, and the kind that colours it."""
    notes: list[tuple[str, str]]
    """Severity and message."""


def listing(
    role: str, source: bytes, marks: Iterable[Highlight], report: Report | None
) -> list[Line]:
    by_line: dict[int, list[Highlight]] = defaultdict(list)
    for mark in marks:
        by_line[mark[0]].append(mark)
    notes = _notes(role, report) if report else {}
    texts = _lines(source)
    lines = [
        Line(_pieces(text, by_line[number]), notes.get(number, []))
        for number, text in enumerate(texts[:LINES_SHOWN], 1)
    ]
    rest = Line([("… download the file to see the rest", "comment")], [])
    return lines + [rest] * (len(texts) > LINES_SHOWN)


def changes(before: bytes, after: bytes) -> list[tuple[str, str]]:
    """Lines of a unified diff, each with its kind."""
    kinds = {"+": "added", "-": "removed", "@": "gap"}
    old, new = (_lines(source)[:LINES_SHOWN] for source in (before, after))
    lines = list(unified_diff(old, new, n=2, lineterm=""))[2 : 2 + CHANGES_SHOWN]
    return [(printable(line[:LINE_WIDTH]), kinds.get(line[:1], "")) for line in lines]


def _lines(source: bytes) -> list[str]:
    return plain_text(source).decode(errors="replace").removesuffix("\n").split("\n")


def _pieces(text: str, marks: list[Highlight]) -> list[tuple[str, str]]:
    pieces, at, shown = [], 0, text[:LINE_WIDTH]
    for _, start, end, kind in marks:
        if at <= start < end:
            pieces += [(shown[at:start], ""), (shown[start:end], kind)]
            at = end
    pieces.append((shown[at:] + "…" * (len(text) > LINE_WIDTH), ""))
    return [(printable(piece), kind) for piece, kind in pieces if piece]


def _notes(role: str, report: Report) -> dict[int, list[tuple[str, str]]]:
    notes: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for dataset in report.datasets:
        if (failure := dataset.failure) and failure.script == role and failure.line:
            notes[failure.line].append(("error", f"On {dataset.name}: {failure.message}"))
    for finding in report.findings:
        if finding.file == role and finding.line:
            notes[finding.line].append((finding.severity, finding.message))
    return notes
