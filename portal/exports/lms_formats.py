"""What Canvas and Moodle each need of a file of grades."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, Protocol

from portal.exports.files import looks_like_a_formula
from portal.exports.tables import Column, Row
from portal.search.class_list import Person

MoodleKey = Literal["email", "id"]
MOODLE_KEYS: dict[MoodleKey, str] = {"email": "Email address", "id": "ID number"}


class LmsFormat(Protocol):
    """The rules of one learning management system for a file that it imports."""

    reserved: Sequence[str]
    """The titles that no assignment's column may have."""

    def title(self, wanted: str) -> str:
        """Adapts an assignment's title, so that its column is imported."""

    def header(self, columns: Sequence[Column]) -> list[Row]:
        """Makes the rows that come before the students'."""

    def student_cells(self, student: Person) -> Row:
        """Makes the cells that name a student, which come before the marks."""

    def why_unknown(self, student: Person) -> str | None:
        """Says why the row would not be matched to this student, if it would not."""

    def why_refused(self, points: float, out_of: float) -> str | None:
        """Says why the mark would stop the import, if it would."""


class Canvas:
    """Canvas's format for importing a gradebook."""

    _STUDENT_TITLES = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
    # Canvas takes a column with such a name for one of its own totals, and skips it.
    _TOTALS = re.compile(r"(?i)\b(current|final|override) (score|points|grade|status)")
    reserved: Sequence[str] = (
        *_STUDENT_TITLES,
        "LastName",
        "FirstName",
        "Integration ID",
        "Root Account",
    )

    def __init__(self, canvas_ids: Mapping[int, str | None]) -> None:
        """`canvas_ids` holds each student's id there, as the roster gave it, by account."""
        self._canvas_ids = canvas_ids

    def title(self, wanted: str) -> str:
        return self._TOTALS.sub(r"\1-\2", wanted)

    def header(self, columns: Sequence[Column]) -> list[Row]:
        return [
            [*self._STUDENT_TITLES, *(each.title for each in columns)],
            ["    Points Possible", "", "", "", "", *(each.book.out_of() for each in columns)],
        ]

    def student_cells(self, student: Person) -> Row:
        canvas_id = self._canvas_ids.get(student.user_id)
        is_own_id = student.student_id not in (canvas_id, student.login_id)
        return [
            student.name,
            canvas_id,
            student.student_id if is_own_id else None,
            student.login_id or student.email,
            student.section,
        ]

    def why_unknown(self, student: Person) -> str | None:
        canvas_id = self._canvas_ids.get(student.user_id)
        if canvas_id or student.student_id or student.login_id or student.email:
            return None
        return "No id or email address, so Canvas would go by the name alone"

    def why_refused(self, points: float, out_of: float) -> str | None:
        return None


class Moodle:
    """Moodle's format for importing grades.

    It drops the whole import for one user that it cannot find, or one grade out of range.
    """

    reserved: Sequence[str] = tuple(MOODLE_KEYS.values())

    def __init__(self, students: Sequence[Person], key: MoodleKey | None) -> None:
        self.key: MoodleKey = key or _commoner_key(students)
        """What Moodle will find students by."""
        self._holders = Counter(self._key_of(each) for each in students)

    def title(self, wanted: str) -> str:
        return wanted

    def header(self, columns: Sequence[Column]) -> list[Row]:
        return [[*MOODLE_KEYS.values(), *(each.title for each in columns)]]

    def student_cells(self, student: Person) -> Row:
        return [student.email, student.student_id]

    def why_unknown(self, student: Person) -> str | None:
        value = self._key_of(student)
        label = MOODLE_KEYS[self.key]
        if not value:
            return f"{label}: none, so Moodle could not find them"
        if self._holders[value] > 1:
            return f"{label}: another student has the same"
        if looks_like_a_formula(value):
            return f"{label}: it begins like a formula, so it cannot be written as it is"
        return None

    def why_refused(self, points: float, out_of: float) -> str | None:
        if 0 <= points <= out_of:
            return None
        return f"{points:.10g} is outside 0 to {out_of:.10g}, which Moodle refuses"

    def _key_of(self, student: Person) -> str:
        value = student.email if self.key == "email" else student.student_id
        return (value or "").casefold()


def _commoner_key(students: Sequence[Person]) -> MoodleKey:
    """Picks whichever of an email address and an id more of the students have."""
    emails = sum(1 for each in students if each.email)
    ids = sum(1 for each in students if each.student_id)
    return "id" if ids > emails else "email"
