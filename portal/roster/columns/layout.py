"""Finds the table in a file, its header row and its columns, as far as nobody has chosen them."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from core.text.display import listed
from core.uploads.errors import UploadError
from portal.roster.columns.cells import holds_address, tidy
from portal.roster.columns.headers import KEY_FIELDS, Field
from portal.roster.columns.recognition import Columns, corrected, named_columns, recognised_columns
from portal.roster.files.tables import Row, Table

# How many rows from the top may be the header.
HEADER_WITHIN = 30
# How many rows are looked at to tell what a column holds.
SAMPLE_ROWS = 200
NO_HEADER = 0
NO_COLUMN = "none"


@dataclass(frozen=True)
class Choices:
    """What the instructor has said about a file. The rest is worked out from it."""

    encoding: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    columns: Mapping[Field, str] = field(default_factory=dict)
    """A column's number from 1, or its header, or NO_COLUMN."""
    team_prefix: str = ""
    """Of a student's groups, only one whose name starts with this is their team."""


@dataclass
class Layout:
    """How a file is read. It is filled in step by step, so that an error can show what is known."""

    encoding: str | None = None
    """None for a workbook."""
    encoding_is_ambiguous: bool = False
    sheets: list[str] = field(default_factory=list)
    other_rosters: list[str] = field(default_factory=list)
    """The sheets that were not read, though they look like class lists too."""
    sheet: str | None = None
    separator: str | None = None
    top: list[Row] = field(default_factory=list)
    """The first rows, with the header."""
    header: Row | None = None
    columns: Columns = field(default_factory=dict)

    @property
    def header_row(self) -> int:
        """The header's row number, or `NO_HEADER`."""
        return self.header.number if self.header else NO_HEADER

    @property
    def sample(self) -> list[Row]:
        """The first rows below the header."""
        return [row for row in self.top if row.number > self.header_row]

    @property
    def width(self) -> int:
        """The number of columns that the first rows fill."""
        return max((row.filled_width() for row in self.top), default=0)

    def heading(self, column: int) -> str:
        """Gives a column's header, which is empty if there is none."""
        return tidy(self.header.cell(column)) if self.header else ""

    def caption(self, column: int) -> str:
        """Gives a column's header or, if it has none, its first value."""
        values = (tidy(row.cell(column)) for row in self.sample)
        return self.heading(column) or next(filter(None, values), "")

    def describe(self, column: int) -> str:
        """Names a column for a message, such as "column 2 (Roll No.)"."""
        caption = self.caption(column)[:40]
        return f"column {column + 1} ({caption})" if caption else f"column {column + 1}"


class UnclearRosterError(UploadError):
    """A file that may be read once the instructor has chosen its encoding, sheet or columns."""

    def __init__(self, message: str, layout: Layout) -> None:
        super().__init__(message)
        self.layout = layout


@dataclass(frozen=True)
class _Candidate:
    """One way to read a file: a table, with one of its rows or none as the header."""

    table: Table
    top: list[Row]
    header: Row | None
    columns: Columns

    @property
    def has_key(self) -> bool:
        """Whether it has a column of ids, addresses or logins."""
        return any(each in self.columns for each in KEY_FIELDS)

    def merit(self) -> tuple[int, ...]:
        """Ranks it among the candidates, by the most telling sign first. The highest is taken.

        Where no header is recognised, the separator that gives the most columns is the best.
        """
        header_row = self.header.number if self.header else NO_HEADER
        return (
            self.has_key,
            not self.table.is_hidden,
            len(self.columns),
            -header_row if self.columns else 0,
            usual_width(self.top),
        )


def find_table(tables: list[Table], choices: Choices, layout: Layout) -> Table:
    """Finds the table that looks most like a class list, and fills in `layout` for it."""
    layout.sheets = [table.sheet for table in tables if table.sheet is not None]
    if choices.sheet is not None:
        tables = [table for table in tables if table.sheet == choices.sheet]
        if not tables:
            sheets = listed([f"“{name}”" for name in layout.sheets]) or "none, since it is text"
            message = f"The roster has no sheet “{choices.sheet}”. It has {sheets}."
            raise UnclearRosterError(message, layout)
    candidates = [_candidate(table, choices.header_row) for table in tables]
    best = max(candidates, key=_Candidate.merit)
    layout.sheet = best.table.sheet
    layout.separator = best.table.separator
    layout.top = best.top
    layout.header = best.header
    layout.other_rosters = [
        each.table.sheet
        for each in candidates
        if each.table.sheet and each.has_key and each is not best
    ]
    if choices.header_row and not best.header and best.top:
        message = f"Row {choices.header_row} is empty or too far down. Choose another header row."
        raise UnclearRosterError(message, layout)
    layout.columns = recognised_columns(best.header.cells if best.header else [], layout.sample)
    chosen = {name: _chosen_column(given, layout) for name, given in choices.columns.items()}
    layout.columns = corrected(layout.columns, chosen)
    return best.table


def usual_width(rows: list[Row]) -> int:
    """Finds the commonest number of cells in a row, and the largest if several are as common."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width), default=0)


def _candidate(table: Table, header_row: int | None) -> _Candidate:
    """Finds the best way to read one table, with the chosen header row if there is one."""
    top: list[Row] = []
    # A wrong separator can make sound quotes look broken. With the right one, the error comes
    # again when the rows are read.
    with suppress(UploadError):
        for row in islice(table.rows(), SAMPLE_ROWS):
            top.append(row)
    if header_row is None:
        possible = top[:HEADER_WITHIN]
    else:
        possible = [row for row in top if row.number == header_row]
    candidates = [_Candidate(table, top, row, named_columns(row.cells)) for row in possible]
    best = max(candidates, key=_Candidate.merit, default=_Candidate(table, top, None, {}))
    if header_row is None and not best.has_key:
        header = _unrecognised_header(top)
        return _Candidate(table, top, header, named_columns(header.cells) if header else {})
    return best


def _unrecognised_header(top: list[Row]) -> Row | None:
    """Takes the first full row for the header, unless it holds what only a student's row would."""
    width = usual_width(top)
    first = next((row for row in top if len(row.cells) >= width), None)
    if first and any(holds_address(cell) or _is_mostly_digits(cell) for cell in first.cells):
        return None
    return first


def _is_mostly_digits(cell: str) -> bool:
    digits = [character for character in cell if character.isdigit()]
    return len(digits) > len(cell.strip()) / 2


def _chosen_column(given: str, layout: Layout) -> int | None:
    """Finds the column that the instructor gave by its number or its header."""
    if given.lower() == NO_COLUMN:
        return None
    width = layout.width
    numbers = [str(column + 1) for column in range(width)]
    headings = [layout.heading(column).casefold() for column in range(width)]
    for names in (numbers, headings):
        if given.casefold() in names:
            return names.index(given.casefold())
    raise UnclearRosterError(f"The roster has no column “{given}”. Choose another.", layout)
