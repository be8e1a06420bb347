"""Finds the Python files that a notebook's `%%writefile` cells would make."""

import posixpath
import re
from collections.abc import Mapping

from core.uploads.notebooks import is_notebook
from core.uploads.notebooks.document import NotebookError, read_cells

_WRITES_A_SCRIPT = re.compile(
    r"""
    \s* %%(?:writefile|file) [ \t]+ (?P<appends> (?:-a|--append) [ \t]+ )?
    ["']? (?: [/~][^\n]{0,200}/ | \./ )?  # a folder of its author's machine means nothing here
    (?P<path> (?:[\w-]{1,40}/){0,3} [\w-]{1,40}\.py ) ["']? [ \t]* (?:\n|\Z)
    """,
    re.VERBOSE,
)


def written_beside(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Gives by path the scripts that the notebooks among `files` write, but for names in use."""
    names = set(map(posixpath.basename, files))
    return {
        posixpath.join(posixpath.dirname(notebook), path): content
        for notebook in filter(is_notebook, files)
        for path, content in written_files(files[notebook]).items()
        if posixpath.basename(path) not in names
    }


def written_files(notebook: bytes) -> dict[str, bytes]:
    """Gives each file as the last cell would leave it, by its path from the notebook's folder."""
    try:
        cells = read_cells("", notebook)
    except NotebookError:
        return {}
    texts: dict[str, str] = {}
    for cell in cells:
        if cell.is_code and (magic := _WRITES_A_SCRIPT.match(cell.text)):
            earlier = texts.get(magic["path"], "") if magic["appends"] else ""
            texts[magic["path"]] = earlier + cell.text[magic.end() :].removesuffix("\n") + "\n"
    return {path: text.encode() for path, text in texts.items()}
