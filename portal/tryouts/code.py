"""A submission's files as boxes to type in, and the files that come of what was typed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from core.jobs.limits import MB
from core.uploads.editing import editable_text, with_lf, with_text
from core.uploads.mend import plain_text
from core.uploads.notebooks import is_notebook
from core.uploads.notebooks.document import NotebookError, read_cells, written_notebook
from core.uploads.unpack import MAX_SCRIPT
from portal.submissions.links import box_id
from portal.web.exceptions import FormError

MAX_BOXES = 400
"""The most in one page. A form with over 1,000 fields is not read."""
MAX_EDITED = 2 * MB


@dataclass(frozen=True)
class Box:
    """The text of a script, or of one cell of a notebook."""

    id: str
    text: str
    cell: int | None = None


@dataclass(frozen=True)
class EditableFile:
    """A file as the editor shows it."""

    name: str
    boxes: list[Box]
    why_not: str | None = None
    """Why it has no box."""
    is_plain: bool = True
    """It has LF line endings and no byte-order mark."""


def editable_files(files: Mapping[str, bytes]) -> list[EditableFile]:
    """Gives each file its boxes, for as long as the page has room."""
    shown = []
    room = MAX_BOXES
    for name, content in files.items():
        file = _editable(name, content)
        if len(file.boxes) > room:
            file = EditableFile(name, [], f"One page can edit only {MAX_BOXES} files and cells.")
        room -= len(file.boxes)
        shown.append(file)
    return shown


def edited_files(
    files: Mapping[str, bytes], typed: Mapping[str, str], made_plain: Collection[str]
) -> dict[str, bytes]:
    """Gives the files that differ once each box holds what was `typed` under its id.

    Those in `made_plain` also get LF line endings, and lose any byte-order mark.
    """
    edits = {}
    for file in editable_files(files):
        content = _with_boxes(file, files[file.name], typed)
        if file.name in made_plain and not file.is_plain:
            content = plain_text(content)
        if content == files[file.name]:
            continue
        if len(content) > MAX_SCRIPT:
            raise FormError(
                f"{file.name} is now larger than {MAX_SCRIPT >> 10} KB, the limit for a file. "
                "Take out any data that is pasted into it."
            )
        edits[file.name] = content
    if sum(map(len, edits.values())) > MAX_EDITED:
        raise FormError(f"The edited files are over {MAX_EDITED // MB} MB together. Upload them.")
    return edits


def _editable(name: str, content: bytes) -> EditableFile:
    if is_notebook(name):
        return _notebook(name, content)
    text = editable_text(content)
    if text is None:
        return EditableFile(name, [], "It is not text in UTF-8, and editing would damage it.")
    return EditableFile(name, [Box(box_id(name), text)], is_plain=plain_text(content) == content)


def _notebook(name: str, content: bytes) -> EditableFile:
    try:
        cells = read_cells(name, content)
    except NotebookError:
        return EditableFile(name, [], "It cannot be read as a notebook.")
    boxes = [
        Box(box_id(name, number), cell.text, number)
        for number, cell in enumerate(cells, 1)
        if cell.is_code and "\0" not in cell.text
    ]
    return EditableFile(name, boxes, None if boxes else "It has no cell of code.")


def _with_boxes(file: EditableFile, content: bytes, typed: Mapping[str, str]) -> bytes:
    texts = {box: with_lf(typed.get(box.id, box.text)) for box in file.boxes}
    changed = {box: text for box, text in texts.items() if text != box.text}
    if not changed:
        return content
    if not is_notebook(file.name):
        return with_text(content, changed[file.boxes[0]])
    by_cell = {box.cell: text for box, text in changed.items()}
    cells = enumerate(read_cells(file.name, content), 1)
    return written_notebook([replace(cell, text=by_cell.get(at, cell.text)) for at, cell in cells])
