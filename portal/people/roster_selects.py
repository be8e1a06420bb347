"""The drop-down lists with which an instructor corrects how a roster's file is read."""

from dataclasses import dataclass

from portal.people.forms import RosterPreviewForm
from portal.roster.columns.cells import tidy
from portal.roster.columns.headers import Field
from portal.roster.columns.layout import HEADER_WITHIN, NO_COLUMN, NO_HEADER, Choices, Layout
from portal.roster.files.delimited import ENCODINGS

_LONGEST_OPTION = 50


@dataclass(frozen=True)
class Select:
    """One drop-down list, with the value that is selected in it."""

    label: str
    name: str
    options: list[tuple[str, str]]
    """Each value, with its text."""
    chosen: str


def choices_from(form: RosterPreviewForm) -> Choices:
    """Reads what was chosen in the lists. What is empty is left to be worked out from the file."""
    is_row_number = form.header_row.isdecimal() and len(form.header_row) < 10
    return Choices(
        encoding=form.encoding if form.encoding in ENCODINGS else None,
        sheet=form.sheet or None,
        header_row=int(form.header_row) if is_row_number else None,
        columns={field: form.columns[field] for field in Field if form.columns.get(field)},
        team_prefix=form.team_prefix,
    )


def file_selects(layout: Layout, choices: Choices) -> list[Select]:
    """Builds the lists for the encoding, the sheet and the header row, where the file has those."""
    selects = []
    if layout.encoding:
        options = {name: f"{name} ({used_for})" for name, used_for in ENCODINGS.items()}
        options.setdefault(layout.encoding, layout.encoding)
        selects.append(_select("Encoding", "encoding", options, layout.encoding, choices.encoding))
    if len(layout.sheets) > 1:
        options = {name: name for name in layout.sheets}
        selects.append(_select("Sheet", "sheet", options, layout.sheet or "", choices.sheet))
    if layout.top:
        options = {str(NO_HEADER): "None: every row is a student"}
        for row in layout.top[:HEADER_WITHIN]:
            options[str(row.number)] = _short(f"Row {row.number}: {', '.join(row.cells)}")
        chosen = None if choices.header_row is None else str(choices.header_row)
        selects.append(_select("Header row", "header_row", options, str(layout.header_row), chosen))
    return selects


def column_selects(layout: Layout, choices: Choices) -> list[Select]:
    """Builds a list of the file's columns for each field."""
    if not layout.top:
        return []
    options = {NO_COLUMN: "None"}
    for column in range(layout.width):
        options[str(column + 1)] = _short(f"{column + 1}: {layout.caption(column)}")
    selects = []
    for field in Field:
        used = str(layout.columns[field] + 1) if field in layout.columns else NO_COLUMN
        chosen = choices.columns.get(field)
        selects.append(_select(field.label, f"column_{field}", options, used, chosen))
    return selects


def _select(
    label: str, name: str, options: dict[str, str], used: str, chosen: str | None
) -> Select:
    """Builds a list in which the instructor's choice is selected, or else the value that was used.

    A value that was worked out is sent back as empty, so that it follows a new sheet or header.
    """
    if chosen is not None and chosen in options:
        return Select(label, name, list(options.items()), chosen)
    values = [("" if value == used else value, text) for value, text in options.items()]
    return Select(label, name, values, "")


def _short(text: str) -> str:
    line = tidy(text[: 4 * _LONGEST_OPTION])
    return line if len(line) <= _LONGEST_OPTION else f"{line[: _LONGEST_OPTION - 1]}…"
