"""Finds the students in a class list, whichever system it came from."""

from codecs import BOM_UTF8

from core.jobs.limits import MB
from core.uploads.errors import UploadError
from core.uploads.file_types import type_by_content
from portal.roster.columns.headers import KEY_FIELDS
from portal.roster.columns.layout import (
    Choices,
    Layout,
    UnclearRosterError,
    find_table,
    usual_width,
)
from portal.roster.files.delimited import decode, text_tables
from portal.roster.files.tables import MAX_BYTES, Table
from portal.roster.students.rows import Roster, RowSorter

_EMPTY = "The roster is empty. Export the class list again."
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ZIP_SIGNATURE = b"PK\x03\x04"


def read_roster(content: bytes, choices: Choices | None = None) -> Roster:
    """Reads the students in a CSV file or a workbook.

    Raises `UnclearRosterError` where other choices could help, and `UploadError` where none can.
    """
    choices = choices or Choices()
    if len(content) > MAX_BYTES:
        raise UploadError(f"The roster is larger than {MAX_BYTES // MB} MB. Import it in parts.")
    if len(content) <= len(BOM_UTF8):
        raise UploadError(_EMPTY)
    if content.startswith(_OLD_OFFICE_SIGNATURE):
        raise UploadError(
            "This is an old Excel file (.xls), or an Office file with a password. "
            "Save it as .xlsx without a password, or as CSV."
        )
    layout = Layout()
    if content.startswith(_ZIP_SIGNATURE):
        from portal.roster.files.workbook import workbook_tables  # openpyxl takes 10 MB

        return _read(workbook_tables(content), choices, layout)
    try:
        text = _decoded(content, choices.encoding, layout)
        return _read(text_tables(text), choices, layout)
    except UploadError as error:
        file_type = type_by_content(content)
        if file_type and not layout.columns:
            message = f"The roster is {file_type.noun}. Save the class list as CSV or as .xlsx."
            raise UploadError(message) from error
        raise


def _read(tables: list[Table], choices: Choices, layout: Layout) -> Roster:
    table = find_table(tables, choices, layout)
    if layout.columns.keys().isdisjoint(KEY_FIELDS):
        # Where no separator cuts the text, an unclosed quote may be why, so each is tried.
        is_uncut = table.separator is not None and usual_width(layout.top) <= 1
        _refuse_unreadable_rows(tables if is_uncut else [table])
        if not layout.top:
            raise UnclearRosterError(_EMPTY, layout)
        raise UnclearRosterError(
            "No header row was found that names an Email or an ID column. "
            "Choose which column holds what.",
            layout,
        )
    sorter = RowSorter(layout, choices.team_prefix)
    for row in table.rows():
        sorter.read(row)
    return sorter.finish()


def _refuse_unreadable_rows(tables: list[Table]) -> None:
    """Reads every row for its errors alone. An unclosed quote may have swallowed the header."""
    for table in tables:
        for _row in table.rows():
            pass


def _decoded(content: bytes, encoding: str | None, layout: Layout) -> str:
    """Decodes a text file, and notes its encoding in `layout`."""
    layout.encoding = encoding
    try:
        text, layout.encoding = decode(content, encoding)
    except UnicodeError as error:
        message = f"The roster cannot be read as {encoding}. Choose another encoding."
        raise UnclearRosterError(message, layout) from error
    if text.count("\0") > len(text) // 4:
        raise UnclearRosterError(
            f"Read as {layout.encoding}, the roster is not text. If it is UTF-16, choose the "
            "encoding utf-16le or utf-16be. Otherwise save it as CSV UTF-8 or as .xlsx.",
            layout,
        )
    layout.encoding_is_ambiguous = not encoding and not layout.encoding.startswith("utf-")
    return text
