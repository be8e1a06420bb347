"""Sorts the rows of a class list into students and skipped rows."""

from collections import defaultdict
from dataclasses import dataclass, field

from portal.roster.columns.cells import clean_email, clean_id, tidy
from portal.roster.columns.course_roles import CourseRoleCategory, classify_course_role
from portal.roster.columns.headers import KEY_FIELDS, Field, recognise
from portal.roster.columns.layout import Layout, UnclearRosterError
from portal.roster.columns.recognition import named_columns
from portal.roster.files.delimited import unclosed_quote
from portal.roster.files.tables import Row
from portal.roster.students.doubts import Doubt, layout_warnings, row_warnings
from portal.roster.students.entries import NAME_FIELDS, Entry, EntryReader
from portal.roster.students.fit import Fit, FitCheck

_SHOWN_LENGTH = 80


@dataclass(frozen=True)
class Skipped:
    """A row that is not imported, with the start of its text and the reason."""

    row: int
    text: str
    reason: str


@dataclass
class Roster:
    """All that was read from a class list."""

    layout: Layout
    students: dict[int, Entry] = field(default_factory=dict)
    """By row number."""
    skipped: list[Skipped] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    """The ids, addresses and names, in lower case, that skipped rows may be about."""
    warnings: list[str] = field(default_factory=list)


class RowSorter:
    """Builds a `Roster` from a file's rows, which it is given one by one."""

    def __init__(self, layout: Layout, team_prefix: str) -> None:
        self._layout = layout
        self._roster = Roster(layout)
        self._entries = EntryReader(layout, team_prefix)
        self._fit = FitCheck(layout)
        self._row_of_key: dict[str, int] = {}
        self._doubts: dict[Doubt, list[int]] = defaultdict(list)

    def read(self, row: Row) -> None:
        """Takes the next row as a student, or skips it. A title above the header is ignored."""
        if self._fit.holds_several_students(row):
            raise unclosed_quote(row.number)
        if row.number > self._layout.header_row:
            self._read_below_header(row)
        elif row.number < self._layout.header_row and self._fit.is_like_a_student(row):
            self._skip(row, "It is above the header. If it is a student, move the header up")

    def finish(self) -> Roster:
        """Adds the warnings about the file as a whole, and returns the roster."""
        roster = self._roster
        roster.warnings += layout_warnings(self._layout)
        roster.warnings += row_warnings(roster.students, self._doubts)
        return roster

    def _read_below_header(self, row: Row) -> None:
        if self._is_header(row):
            self._skip(row, "The header again")
            return
        fit = self._fit.fit(row)
        if fit is Fit.SHIFTED:
            self._skip(row, self._fit.why_shifted(row))
            # Any cell near the columns that are read may be the student's id or address.
            for column in self._layout.columns.values():
                for cell in row.cells[max(0, column - 2) : column + 3]:
                    self._roster.unread |= {clean_id(cell).lower(), clean_email(cell)}
            return
        entry = self._entries.entry(row)
        keys = [key.lower() for key in (entry.id, entry.email) if key]
        earlier = next((self._row_of_key[key] for key in keys if key in self._row_of_key), None)
        if reason := self._entries.why_skipped(row, entry):
            self._skip(row, reason)
        elif earlier:
            self._skip(row, f"The same id or email as row {earlier}")
        else:
            self._roster.students[row.number] = entry
            self._row_of_key |= dict.fromkeys(keys, row.number)
            self._note_doubts(row, fit)

    def _is_header(self, row: Row) -> bool:
        """Whether a row repeats the header, as in lists that were pasted together.

        Raises `UnclearRosterError` for a second header whose columns are different.
        """
        columns, header = self._layout.columns, self._layout.header
        if header and all(row.cell(at) == header.cell(at) for at in columns.values()):
            return True
        filled = [row.cell(at) for at in columns.values() if row.cell(at)]
        if not filled or not all(map(recognise, filled)):
            return False
        named = named_columns(row.cells)
        if len(named) < 2 or named.keys().isdisjoint(KEY_FIELDS):
            return False
        if header and named != named_columns(header.cells):
            raise UnclearRosterError(
                f"Row {row.number:,} is a second header, with other columns than row "
                f"{header.number:,}. Put each list in a file of its own.",
                self._layout,
            )
        return True

    def _skip(self, row: Row, reason: str) -> None:
        text = tidy(", ".join(filter(None, row.cells))[: 4 * _SHOWN_LENGTH])[:_SHOWN_LENGTH]
        self._roster.skipped.append(Skipped(row.number, text, reason))
        if not self._entries.has_left(row):
            entry = self._entries.entry(row)
            self._roster.unread |= {
                key.lower() for key in (entry.id, entry.email, entry.name) if key
            }

    def _note_doubts(self, row: Row, fit: Fit) -> None:
        course_role = self._entries.cell(row, Field.COURSE_ROLE)
        category = classify_course_role(course_role) if course_role else None
        has_name_column = not self._layout.columns.keys().isdisjoint(NAME_FIELDS)
        applies = {
            Doubt.CELL_COUNT: fit is Fit.DOUBTFUL,
            Doubt.SEVERAL_GROUPS: len(self._entries.teams(row)) > 1,
            Doubt.UNKNOWN_COURSE_ROLE: category is CourseRoleCategory.UNKNOWN,
            Doubt.NO_NAME: has_name_column and not self._entries.name(row),
            Doubt.HIDDEN: row.is_hidden,
        }
        for doubt, does_apply in applies.items():
            if does_apply:
                self._doubts[doubt].append(row.number)
