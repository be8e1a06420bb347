"""Joins a notebook's code cells into one script, and remembers where each line came from."""

import re
from dataclasses import dataclass
from functools import lru_cache

from core.text.display import one_row
from core.uploads.notebooks.document import NotebookError, read_cells
from core.uploads.notebooks.magics import plain_python

_MAX_QUOTED = 60
_ANNOTATIONS = re.compile(r"from __future__ import .*\bannotations\b")


@dataclass(frozen=True)
class CellLine:
    """A line of a notebook. Cells count from 1, those of prose too, as editors count them."""

    cell: int
    line: int

    def __str__(self) -> str:
        return f"cell {self.cell}, line {self.line}"


@dataclass(frozen=True)
class Skipped:
    """A magic or a shell line, or a cell that one begins."""

    place: str
    """Such as "cell 3, line 2", or "all of cell 3"."""
    text: str

    def __str__(self) -> str:
        text = one_row(self.text.replace("`", "'"))
        quoted = text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}…"
        return f"`{quoted}` ({self.place})"


@dataclass(frozen=True)
class NotebookCode:
    """A notebook as a script."""

    source: str = ""
    places: tuple[CellLine, ...] = ()
    """One for each line of the source."""
    written: tuple[str, ...] = ()
    """Each line of the source as its author wrote it."""
    skipped: tuple[Skipped, ...] = ()


@lru_cache(maxsize=8)
def notebook_code(content: bytes) -> NotebookCode:
    """Reads a notebook's code. One that cannot be read has none."""
    try:
        cells = read_cells("", content)
    except NotebookError:
        return NotebookCode()
    is_from_colab = any("google.colab" in cell.text for cell in cells)
    lines: list[str] = []
    places: list[CellLine] = []
    written: list[str] = []
    skipped = []
    for number, cell in enumerate(cells, 1):
        if not cell.is_code or not cell.text.strip():
            continue
        text = cell.text.rstrip("\n")
        before = len(lines)
        for statement in plain_python(text, is_from_colab):
            if statement.skipped:
                start = CellLine(number, len(lines) - before + 1)
                place = f"all of cell {number}" if statement.is_whole_cell else str(start)
                skipped.append(Skipped(place, statement.skipped))
            lines += statement.code.split("\n")
        written += text.split("\n")
        places += [CellLine(number, line) for line in range(1, len(lines) - before + 1)]
    _postpone_annotations(lines, written, places)
    source = "".join(f"{line}\n" for line in lines)
    return NotebookCode(source, tuple(places), tuple(written), tuple(skipped))


def _postpone_annotations(lines: list[str], written: list[str], places: list[CellLine]) -> None:
    """Moves to the top the one import from `__future__` that Python 3 does not do without."""
    for index, line in enumerate(written):
        if _ANNOTATIONS.match(line) and not lines[index]:
            lines.insert(0, "from __future__ import annotations")
            written.insert(0, line)
            places.insert(0, places[index])
            return
