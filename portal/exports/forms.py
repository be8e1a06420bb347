"""The choice of an export. It changes nothing, so its form is sent as a query string."""

from pydantic import BaseModel, Field

from portal.exports.lms_formats import MoodleKey


class ExportChoice(BaseModel):
    """What staff ask an export of marks to hold."""

    format: str = "marks.csv"
    """The name of the file. A download has it in its path instead."""
    assignment: list[int] = []
    ticked: bool = False
    """The page's form was sent, so an empty `assignment` means none, and not the usual ones."""
    key: MoodleKey | None = None
    """What Moodle finds students by."""
    without: str = Field("", max_length=2000)
    """The emails or ids of students whom the other system does not have."""

    @property
    def names_assignments(self) -> bool:
        """Whether staff picked the assignments themselves."""
        return self.ticked or bool(self.assignment)
