"""Reads the cells of a `.ipynb` file, and writes the file again without its outputs."""

import json
import re
from dataclasses import dataclass
from typing import Any

from core.jobs.limits import MB
from core.text.display import one_row
from core.uploads.errors import UploadError
from core.uploads.mend import without_bom

MAX_NOTEBOOK = 50 * MB
"""How much is read of one notebook, with its outputs."""
MAX_CELLS = 2000
MAX_LINES = 10_000
# Reading JSON takes up to 100 bytes of memory for each value, however short.
_MAX_VALUES = 500_000
_CLEAR_IT = "Clear its outputs, save it, and send it again."
_TAKE_OUT_DATA = "Take out any data that is pasted into it."
_PICTURE = re.compile(r"data:[\w/+.-]{1,40};base64,[\w+/=]+")
_PYTHON = re.compile(r"py(thon|spark)", re.IGNORECASE)
_CELL_TYPES = ("code", "markdown", "raw", "heading", "html", "plaintext")
_DATABRICKS = "application/vnd.databricks.v1+notebook"


class NotebookError(UploadError):
    """A notebook that cannot be taken."""


class NoPythonError(NotebookError):
    """A notebook that is empty or in another language, so that it cannot be the program."""


@dataclass(frozen=True)
class Cell:
    """One cell, whose lines end with LF."""

    is_code: bool
    text: str


def read_cells(name: str, content: bytes) -> list[Cell]:
    """Reads a notebook of format 3 or 4. Raises if it is broken, or is not in Python."""
    document = _json_in(name, content)
    cells = _member(document, "cells")
    sheets = _member(document, "worksheets")
    if cells is None and isinstance(sheets, list):
        on_sheets = (_member(sheet, "cells") for sheet in sheets)
        cells = [cell for each in on_sheets if isinstance(each, list) for cell in each]
    if not isinstance(cells, list):
        raise NotebookError(f"{name} has no cells, so it is no Jupyter notebook. Save it as one.")
    if len(cells) > MAX_CELLS:
        raise NotebookError(f"{name} has more than {MAX_CELLS:,} cells. Keep only the program's.")
    language = _language_of(_member(document, "metadata"))
    if language and not _PYTHON.search(language):
        raise NoPythonError(
            f"{name} is a notebook in {one_row(language[:40])}, and only those in Python are run. "
            "Send the program as a source file."
        )
    return [_cell(name, number, cell) for number, cell in enumerate(cells, 1)]


def without_outputs(name: str, content: bytes, max_kept: int) -> bytes:
    """Gives a notebook as it is stored: its cells, without outputs, pictures or metadata.

    If that is over `max_kept` bytes, the cells of prose are emptied. Every cell keeps its number.
    """
    if len(content) > MAX_NOTEBOOK:
        raise NotebookError(f"{name} is larger than {MAX_NOTEBOOK // MB} MB. {_CLEAR_IT}")
    cells = read_cells(name, content) if content.strip() else []
    code = [cell.text for cell in cells if cell.is_code and cell.text.strip()]
    if not code:
        raise NoPythonError(f"{name} has no code. Save the notebook, and send it again.")
    if sum(text.count("\n") + 1 for text in code) > MAX_LINES:
        raise NotebookError(f"{name} has more than {MAX_LINES:,} lines of code. {_TAKE_OUT_DATA}")
    for kept in (cells, [cell if cell.is_code else Cell(False, "") for cell in cells]):
        if len(written := written_notebook(kept)) <= max_kept:
            return written
    raise NotebookError(
        f"{name} is larger than {max_kept // 1024} KB even without its outputs. {_TAKE_OUT_DATA}"
    )


def _json_in(name: str, content: bytes) -> Any:
    text = without_bom(content)
    if _has_too_many_values(text):
        raise NotebookError(f"{name} has too much in it to be read. {_CLEAR_IT}")
    try:
        # No number is needed, and a long one takes long to read.
        return json.loads(text.decode(errors="replace"), strict=False, parse_int=len)
    except (ValueError, RecursionError) as error:
        place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise NotebookError(
            f"{name} cannot be read as a notebook: its JSON is broken{place}. "
            "Open it in Jupyter and save it again. If it is a script, end its name in .py."
        ) from error


def _has_too_many_values(text: bytes) -> bool:
    """Counts the marks that begin a value. Those within strings, as in printed lists, do not."""
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    if unescaped.count(b'"') > 2 * _MAX_VALUES:
        return True
    outside_strings = b"".join(unescaped.split(b'"')[::2])
    return sum(map(outside_strings.count, (b"[", b"{", b","))) > _MAX_VALUES


def _member(value: Any, *keys: str) -> Any:
    """Gives a member of nested JSON objects, or None if they are not as expected."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _language_of(metadata: Any) -> str | None:
    named = (
        _member(metadata, _DATABRICKS, "language"),
        _member(metadata, "language_info", "name"),
        _member(metadata, "kernelspec", "language"),
        _member(metadata, "language"),
    )
    languages = [each for each in named if isinstance(each, str) and each.strip()]
    # Some PySpark kernels say "python" in one place only.
    in_python = [each for each in languages if _PYTHON.search(each)]
    return next(iter(in_python or languages), None)


def _cell(name: str, number: int, cell: Any) -> Cell:
    cell_type = _member(cell, "cell_type")
    is_code = cell_type == "code"
    source = _member(cell, "source") or _member(cell, "input") or ""
    pieces = source if isinstance(source, list) else [source]
    if cell_type not in _CELL_TYPES or not all(isinstance(piece, str) for piece in pieces):
        raise NotebookError(f"Cell {number} of {name} is broken. Save it again in Jupyter.")
    text = "".join(pieces).replace("\r\n", "\n").replace("\r", "\n")
    # JSON can hold half of a surrogate pair, which no file can.
    text = text.encode(errors="replace").decode()
    return Cell(is_code, text if is_code else _PICTURE.sub("", text))


def written_notebook(cells: list[Cell]) -> bytes:
    """Writes cells as a notebook is stored."""
    code: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    document = {
        "cells": [
            (code if cell.is_code else {"cell_type": "markdown"})
            | {"metadata": {}, "source": cell.text}
            for cell in cells
        ],
        "metadata": {"language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(document, ensure_ascii=False).encode()
