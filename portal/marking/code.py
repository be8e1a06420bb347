"""A submission's files with numbered lines, on which comments stand."""

from dataclasses import dataclass

from core.db.grading import Submission
from core.results.report import Report
from core.storage.blobs import BlobStore
from core.storage.run_details import details_of
from portal.submissions.listing import Line
from portal.submissions.scripts import listings_of
from problems.stored import stored_manifest

LINES_MARKED = 5000
"""Of each file. It is more than a result's page shows, since a marker must read to the end."""


@dataclass(frozen=True, slots=True)
class NumberedLine:
    """A line, with the number that its author sees beside it."""

    line: Line
    cell: int | None
    """In a notebook, the cell that holds it. Each cell counts its lines from 1."""
    number: int

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.line.pieces)


Files = dict[str, list[NumberedLine]]


def files_of(blobs: BlobStore, submission: Submission, report: Report | None = None) -> Files:
    """Lays out each graded file, coloured. With a report, its findings stand under their lines."""
    run = submission.run
    manifest = stored_manifest(run.version.files, blobs)
    listings = listings_of(
        blobs, submission, manifest, details_of(run, blobs), report, LINES_MARKED
    )
    return {name: _numbered(lines) for name, lines in listings.items()}


def place_in_words(lines: list[NumberedLine], first: int, last: int) -> str:
    """Names some lines of a file, which are counted from 1 through all of its cells."""
    start, end = lines[first - 1], lines[last - 1]
    if start.cell != end.cell:
        return f"Cell {start.cell}, line {start.number} to cell {end.cell}, line {end.number}"
    numbers = f"line {start.number}" if first == last else f"lines {start.number} to {end.number}"
    return f"Cell {start.cell}, {numbers}" if start.cell else numbers.capitalize()


def _numbered(lines: list[Line]) -> list[NumberedLine]:
    numbered = []
    cell, number = None, 0
    for line in lines:
        if line.starts_cell:
            cell, number = line.starts_cell, 0
        number += 1
        numbered.append(NumberedLine(line, cell, number))
    return numbered
