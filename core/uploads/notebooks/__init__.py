"""Takes a notebook as its code cells. Whoever reads or runs a student's Python asks here.

A line's number always counts within `python_source`. Only what a person reads goes by cell.
"""

import re

from core.results.report import Finding
from core.uploads.languages import NOTEBOOK_PATTERN
from core.uploads.notebooks.code import CellLine, Skipped, notebook_code
from core.uploads.notebooks.exports import read_export

__all__ = [
    "CellLine",
    "cell_line",
    "is_notebook",
    "notebook_code",
    "place_in",
    "python_source",
    "skipped_findings",
    "source_to_run",
]

_NOTEBOOK = re.compile(NOTEBOOK_PATTERN, re.IGNORECASE)
_MAX_LISTED = 20


def is_notebook(name: str) -> bool:
    return _NOTEBOOK.search(name.strip()) is not None


def python_source(name: str, content: bytes) -> bytes:
    """Gives a script as it is, and a notebook's code cells as one script."""
    return notebook_code(content).source.encode() if is_notebook(name) else content


def source_to_run(name: str, content: bytes) -> bytes:
    """Gives `python_source` where notebooks are taken: Colab's export loses its shell lines too."""
    return python_source(name, content) if is_notebook(name) else read_export(content)[0]


def cell_line(name: str, content: bytes, line: int) -> CellLine | None:
    """Finds where a line of a notebook's `python_source` stands. Gives None for a script."""
    places = notebook_code(content).places if is_notebook(name) else ()
    if not places:
        return None
    # Python places an unexpected end of the file after the last line.
    return places[min(max(line, 1), len(places)) - 1]


def place_in(name: str, content: bytes, line: int) -> str:
    """Words a line's place: "line 7" in a script, and "cell 3, line 2" in a notebook."""
    return str(cell_line(name, content, line) or f"line {line}")


def skipped_findings(name: str, content: bytes) -> list[Finding]:
    """Makes the warning that lists what is not in `source_to_run`, if anything is."""
    if is_notebook(name):
        skipped = list(notebook_code(content).skipped)
    else:
        skipped = [Skipped(f"line {line}", text) for line, text in read_export(content)[1].items()]
    if not skipped:
        return []
    listing = [str(each) for each in skipped[:_MAX_LISTED]]
    if len(skipped) > _MAX_LISTED:
        listing.append(f"and {len(skipped) - _MAX_LISTED:,} more")
    message = f"Skipped, since only Python is run: {'; '.join(listing)}."
    return [Finding(code="notebook-skipped", severity="warning", file=name, message=message)]
