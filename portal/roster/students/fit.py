"""Tells whether a row's cells stand under the headers that they belong to."""

from enum import Enum, auto

from portal.roster.columns.cells import holds_address, holds_numbered_id
from portal.roster.columns.headers import Field
from portal.roster.columns.layout import Layout, usual_width
from portal.roster.files.delimited import SEPARATORS
from portal.roster.files.tables import Row


class Fit(Enum):
    """How well a row's cells line up with the header."""

    FITS = auto()
    DOUBTFUL = auto()
    """It has too few or too many cells, but its email or id is in the right place."""
    SHIFTED = auto()


class FitCheck:
    """Compares the rows of one file with its header."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._email = layout.columns.get(Field.EMAIL)
        self._id = layout.columns.get(Field.ID, layout.columns.get(Field.LOGIN))
        self._usual_width = usual_width(layout.sample)
        header = layout.header
        self._header_width = len(header.cells) if header else self._usual_width
        # A header may end in empty cells, under which nothing belongs.
        named = header.filled_width() if header else self._usual_width
        self._named_width = max(named, max(layout.columns.values()) + 1)
        self._ids_are_numbered = self._has_numbered_ids()

    def fit(self, row: Row) -> Fit:
        """Judges a row by its number of cells, and by where its address or id stands."""
        is_text = self._layout.separator is not None
        filled = row.filled_width()
        if is_text and filled > max(self._header_width, self._named_width):
            return Fit.SHIFTED
        has_other_length = is_text and len(row.cells) != self._header_width
        if filled <= self._named_width and not has_other_length:
            return Fit.FITS
        if not (self._has_email(row) or self._has_id(row)):
            return Fit.SHIFTED
        # Some programs end every row with a separator, but not the header, or the other way round.
        is_like_the_others = len(row.cells) == self._usual_width
        has_every_named_cell = len(row.cells) >= self._named_width
        if filled <= self._named_width and has_every_named_cell and is_like_the_others:
            return Fit.FITS
        last_read = max((at for at in self._layout.columns.values() if row.cell(at)), default=0)
        # An address in its place shows that no cell before it has moved.
        return Fit.FITS if last_read == self._email else Fit.DOUBTFUL

    def why_shifted(self, row: Row) -> str:
        """Says what is wrong with a shifted row, and how to correct it."""
        separator = self._layout.separator
        if separator is None or len(row.cells) == self._header_width:
            return "Its cells seem shifted: one lies beyond the last header. Move them into place"
        if len(row.cells) < self._header_width:
            return (
                f"It has {len(row.cells)} of the header's {self._header_width} cells. "
                f"If it is a student, keep a {SEPARATORS[separator]} for each empty cell"
            )
        return (
            f"It has {len(row.cells)} cells, but the header has {self._header_width}. "
            f"Put quotation marks around a cell with a {SEPARATORS[separator]} in it"
        )

    def is_like_a_student(self, row: Row) -> bool:
        """Whether a row that is not read as one has a student's cells in a student's places."""
        has_key = self._has_id(row) if self._email is None else self._has_email(row)
        filled = [at for at in self._layout.columns.values() if row.cell(at).strip()]
        return has_key and len(filled) > len(self._layout.columns) / 2

    def holds_several_students(self, row: Row) -> bool:
        """Whether two stray quotation marks have joined several students' lines into this row."""
        lines = (Row(row.number, cells) for cells in row.lines if len(cells) >= self._named_width)
        students = [line for line in lines if self.is_like_a_student(line)]
        return len(students) > 1

    def _has_email(self, row: Row) -> bool:
        return self._email is not None and holds_address(row.cell(self._email))

    def _has_id(self, row: Row) -> bool:
        if self._id is None:
            return False
        if self._ids_are_numbered:
            return holds_numbered_id(row.cell(self._id))
        return len(row.cell(self._id).split()) == 1

    def _has_numbered_ids(self) -> bool:
        """Whether ids have digits, as is assumed unless rows of the right length show otherwise."""
        if self._id is None:
            return False
        rows = [
            row
            for row in self._layout.sample
            if self._named_width <= len(row.cells) <= self._header_width
        ]
        ids = [row.cell(self._id) for row in rows if row.cell(self._id).strip()]
        numbered = [each for each in ids if holds_numbered_id(each)]
        return len(numbered) >= len(ids) / 2
