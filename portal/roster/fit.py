"""Tells whether a row's cells stand under the headers that they belong to."""

from enum import Enum, auto

from portal.roster.cells import holds_address, holds_numbered_id
from portal.roster.delimited import SEPARATORS
from portal.roster.headers import Field
from portal.roster.layout import Layout, usual_width
from portal.roster.tables import Row


class Fit(Enum):
    FITS = auto()
    DOUBTFUL = auto()
    """It has too few or too many cells, but its email or id is in the right place."""
    SHIFTED = auto()


class FitCheck:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._email = layout.columns.get(Field.EMAIL)
        self._id = layout.columns.get(Field.ID, layout.columns.get(Field.LOGIN))
        self._usual = usual_width(layout.sample)
        header = layout.header
        self._width = len(header.cells) if header else self._usual
        # A header may end in empty cells, under which nothing belongs.
        named = header.filled_width() if header else self._usual
        self._named = max(named, max(layout.columns.values()) + 1)
        self._ids_are_numbered = self._has_numbered_ids()

    def fit(self, row: Row) -> Fit:
        is_text = self._layout.separator is not None
        filled = row.filled_width()
        if is_text and filled > max(self._width, self._named):
            return Fit.SHIFTED
        has_other_length = is_text and len(row.cells) != self._width
        if filled <= self._named and not has_other_length:
            return Fit.FITS
        if not (self._has_email(row) or self._has_id(row)):
            return Fit.SHIFTED
        # Some programs end every row with a separator, but not the header, or the other way round.
        if filled <= self._named <= len(row.cells) == self._usual:
            return Fit.FITS
        last_read = max((at for at in self._layout.columns.values() if row.cell(at)), default=0)
        return Fit.FITS if last_read == self._email else Fit.DOUBTFUL

    def why_shifted(self, row: Row) -> str:
        separator = self._layout.separator
        if separator is None or len(row.cells) == self._width:
            return "Its cells seem shifted: one lies beyond the last header. Move them into place"
        if len(row.cells) < self._width:
            return (
                f"It has {len(row.cells)} of the header's {self._width} cells. "
                f"If it is a student, keep a {SEPARATORS[separator]} for each empty cell"
            )
        return (
            f"It has {len(row.cells)} cells, but the header has {self._width}. "
            f"Put quotation marks around a cell with a {SEPARATORS[separator]} in it"
        )

    def is_like_a_student(self, row: Row) -> bool:
        """Whether a row that is not read as one has a student's cells in a student's places."""
        has_key = self._has_id(row) if self._email is None else self._has_email(row)
        filled = sum(bool(row.cell(at).strip()) for at in self._layout.columns.values())
        return has_key and 2 * filled > len(self._layout.columns)

    def holds_several_students(self, row: Row) -> bool:
        """Two stray quotation marks make one valid row out of all the lines between them."""
        lines = (Row(row.number, cells) for cells in row.lines if len(cells) >= self._named)
        return sum(map(self.is_like_a_student, lines)) > 1

    def _has_email(self, row: Row) -> bool:
        return self._email is not None and holds_address(row.cell(self._email))

    def _has_id(self, row: Row) -> bool:
        if self._id is None:
            return False
        if self._ids_are_numbered:
            return holds_numbered_id(row.cell(self._id))
        return len(row.cell(self._id).split()) == 1

    def _has_numbered_ids(self) -> bool:
        """False only where the rows of the right length show that ids are words, like logins."""
        if self._id is None:
            return False
        rows = [row for row in self._layout.sample if self._named <= len(row.cells) <= self._width]
        ids = [row.cell(self._id) for row in rows if row.cell(self._id).strip()]
        return 2 * sum(map(holds_numbered_id, ids)) >= len(ids)
