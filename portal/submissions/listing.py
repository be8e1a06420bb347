"""A submission's scripts as they are shown: coloured, annotated, and against the attempt before."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import unified_diff

from core.results.details import Highlight
from core.results.report import Report
from core.results.similarity import source_text
from core.text.display import printable
from core.uploads.notebooks import is_notebook, notebook_code, python_source

LINES_SHOWN = 1000
LINE_WIDTH = 500
CHANGES_SHOWN = 300
_LINES_AROUND = 2


@dataclass(frozen=True)
class Line:
    """One line of a script, as its page shows it."""

    pieces: list[tuple[str, str]]
    """Text, and the stylesheet's class that colours it, if any."""
    notes: list[tuple[str, str]]
    """Severity and message."""
    starts_cell: int | None = None
    """In a notebook, the number of the cell whose first line this is."""
    cell: str | None = None
    """In a notebook, its place: "cell 3, line 2"."""


def listing(
    role: str,
    source: bytes,
    highlights: Iterable[Highlight],
    report: Report | None,
    most: int = LINES_SHOWN,
) -> list[Line]:
    """Lays out a script's first lines, with the worker's highlights and the report's notes."""
    by_line: dict[int, list[Highlight]] = defaultdict(list)
    for highlight in highlights:
        by_line[highlight[0]].append(highlight)
    notes = _notes(role, report) if report else {}
    texts = _lines(python_source(role, source))
    lines = [
        Line(_pieces(text, by_line[number]), notes.get(number, []))
        for number, text in enumerate(texts[:most], 1)
    ]
    if is_notebook(role):
        lines = _by_cell(lines, texts, source)
    if len(texts) > most:
        lines.append(Line([("… download the file to see the rest", "comment")], []))
    return lines


def _by_cell(lines: list[Line], texts: list[str], notebook: bytes) -> list[Line]:
    """Marks where each cell starts, and shows what is not run as its author wrote it."""
    code = notebook_code(notebook)
    shown = []
    for line, run, written, place in zip(lines, texts, code.written, code.places, strict=False):
        pieces = line.pieces
        if run != written:
            is_skipped = not run.strip() or not written.endswith(run.strip())
            pieces = _pieces(written, [(0, 0, LINE_WIDTH, "comment")] if is_skipped else [])
        starts_cell = place.cell if place.line == 1 else None
        shown.append(replace(line, pieces=pieces, starts_cell=starts_cell, cell=str(place)))
    return shown


def text_to_compare(name: str, content: bytes) -> bytes:
    """Gives a script as it is, and a notebook's code with a heading above each cell."""
    if not is_notebook(name):
        return content
    code = notebook_code(content)
    lines = []
    for written, place in zip(code.written, code.places, strict=True):
        if place.line == 1:
            lines.append(f"# Cell {place.cell}")
        lines.append(written)
    return "\n".join(lines).encode()


def changes(before: bytes, after: bytes) -> list[tuple[str, str]]:
    """Lists the lines of a unified diff, each with the stylesheet's class for it."""
    styles = {"+": "added", "-": "removed", "@": "gap"}
    old, new = _lines(before) if before else [], _lines(after)
    # Comparing long files is slow, so only the lines from the first change onward are compared.
    skipped = max(0, _equal_at_the_start(old, new) - _LINES_AROUND)
    compared = slice(skipped, skipped + LINES_SHOWN)
    diff = unified_diff(old[compared], new[compared], n=_LINES_AROUND, lineterm="")
    lines = [_renumbered(line, skipped) for line in list(diff)[2 : 2 + CHANGES_SHOWN]]
    return [(printable(line[:LINE_WIDTH]), styles.get(line[:1], "")) for line in lines]


def _equal_at_the_start(old: list[str], new: list[str]) -> int:
    differing = (at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(old), len(new)))


def _renumbered(line: str, skipped: int) -> str:
    """Adds the lines that were skipped to the numbers of a heading such as "@@ -3,4 +3,5 @@"."""
    if not line.startswith("@@"):
        return line
    return re.sub(r"(?<=[-+])\d+", lambda number: str(int(number[0]) + skipped), line)


def _lines(source: bytes) -> list[str]:
    return source_text(source).removesuffix("\n").split("\n")


def _pieces(text: str, highlights: list[Highlight]) -> list[tuple[str, str]]:
    """Cuts a line where its highlights start and end. One that overlaps the last is left out."""
    shown = text[:LINE_WIDTH]
    pieces = []
    at = 0
    for _, start, end, style in highlights:
        if at <= start < end:
            pieces += [(shown[at:start], ""), (shown[start:end], style)]
            at = end
    ellipsis = "…" if len(text) > LINE_WIDTH else ""
    pieces.append((shown[at:] + ellipsis, ""))
    return [(printable(piece), style) for piece, style in pieces if piece]


def _notes(role: str, report: Report) -> dict[int, list[tuple[str, str]]]:
    """Collects, by line, the report's failures and findings in one script."""
    notes: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for dataset in report.datasets:
        if (failure := dataset.failure) and failure.script == role and failure.line:
            notes[failure.line].append(("error", f"On {dataset.name}: {failure.message}"))
    for finding in report.findings:
        if finding.file == role and finding.line:
            notes[finding.line].append((finding.severity, finding.message))
    return notes
