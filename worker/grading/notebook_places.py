"""Adds the cell to whatever names a line of a notebook."""

from core.results.report import Finding
from core.uploads.notebooks import cell_line
from worker.languages.language import Files


def cell_of(files: Files, name: str | None, line: int | None) -> str | None:
    """Words a line's place as "cell 3, line 2", if the file is a notebook of the submission."""
    if not line or name is None or name not in files:
        return None
    place = cell_line(name, files[name], line)
    return str(place) if place else None


def with_cell(finding: Finding, files: Files) -> Finding:
    return finding.model_copy(update={"cell": cell_of(files, finding.file, finding.line)})
