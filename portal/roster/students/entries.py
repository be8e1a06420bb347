"""Reads one row of a class list as a student, or says why it is none."""

import re
from dataclasses import dataclass

from portal.roster.columns.cells import clean_email, clean_id, is_address, tidy
from portal.roster.columns.course_roles import CourseRoleCategory, classify_course_role, has_left
from portal.roster.columns.headers import GROUP_LISTS, Field, plain, plain_words
from portal.roster.columns.layout import Layout
from portal.roster.files.tables import Row
from portal.roster.files.workbook_cells import NOT_CALCULATED

_MAX_FIELD_LENGTH = 200
NAME_FIELDS = (Field.FIRST_NAME, Field.NAME, Field.LAST_NAME)

_ROUNDED = re.compile(r"\d(?:[.,]\d+E\+?|E\+)\d+", re.IGNORECASE)
_ERROR_VALUE = re.compile(r"#(?:REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|ERROR!|#{3,})")
_SUMMARIES = plain_words("""
    total totals grandtotal totalstudents subtotal sum count average classaverage median
    pointspossible summe gesamt
""")
_RETYPE = "Format the column as text, and enter or export the ids again"


@dataclass(frozen=True)
class Entry:
    """What one row says about a student."""

    id: str | None
    name: str
    email: str | None
    section: str | None = None
    team: str | None = None
    canvas_id: str | None = None
    login_id: str | None = None


class EntryReader:
    """Reads the rows of one file, by its columns."""

    def __init__(self, layout: Layout, team_prefix: str) -> None:
        self._columns = layout.columns
        self._team_prefix = tidy(team_prefix).casefold()
        team = layout.columns.get(Field.TEAM)
        self._lists_groups = team is not None and plain(layout.heading(team)) in GROUP_LISTS
        self._has_student_course_role = any(
            classify_course_role(self.cell(row, Field.COURSE_ROLE)) is CourseRoleCategory.STUDENT
            for row in layout.sample
        )

    def cell(self, row: Row, field: Field) -> str:
        """Gives a row's tidied text for a field, which is empty if the file has no such column."""
        return tidy(row.cell(self._columns[field])) if field in self._columns else ""

    def entry(self, row: Row) -> Entry:
        """Reads a row. Without a name, the start of the address or else the id stands in."""
        student_id = clean_id(self.cell(row, self._id_field(row)))
        email = clean_email(self.cell(row, Field.EMAIL))
        teams = self.teams(row)
        return Entry(
            id=student_id or None,
            name=self.name(row) or email.partition("@")[0] or student_id,
            email=email or None,
            section=self.cell(row, Field.SECTION) or None,
            team=teams[0] if len(teams) == 1 else None,
            canvas_id=clean_id(self.cell(row, Field.CANVAS_ID)) or None,
            login_id=clean_id(self.cell(row, Field.LOGIN)) or None,
        )

    def name(self, row: Row) -> str:
        """Joins the row's name columns into one name, with the first name first."""
        first, name, last = (self.cell(row, field) for field in NAME_FIELDS)
        if Field.CANVAS_ID in self._columns and name.count(",") == 1:  # Canvas writes "Rao, Asha"
            surname, _, given = name.partition(",")
            name = f"{given.strip()} {surname.strip()}".strip()
        # Beside a first or a last name, "Name" may be the other part, or the whole.
        if " " in name:
            if f" {first} " in f" {name} ":
                first = ""
            if f" {last} " in f" {name} ":
                last = ""
        return " ".join(filter(None, (first, name, last)))

    def teams(self, row: Row) -> list[str]:
        """Lists the groups that could be this student's team."""
        cell = self.cell(row, Field.TEAM)
        groups = [each.strip() for each in cell.split(",")] if self._lists_groups else [cell]
        wanted = [each for each in groups if each.casefold().startswith(self._team_prefix)]
        return [each for each in dict.fromkeys(wanted) if each and each != "No groups"]

    def has_left(self, row: Row) -> bool:
        """Whether the row's status says that the student is not in the course."""
        return has_left(self.cell(row, Field.STATUS))

    def why_skipped(self, row: Row, entry: Entry) -> str | None:
        """Says why the row cannot be imported, or returns None if it can."""
        if not entry.id and not entry.email:
            return "No id and no email"
        return (
            self._why_not_a_student(row, entry)
            or self._why_damaged(row)
            or self._why_invalid(row, entry)
        )

    def _id_field(self, row: Row) -> Field:
        """Chooses the field that gives the row's id. A login or Canvas's number may stand in."""
        fields = (Field.ID, Field.LOGIN, Field.CANVAS_ID)
        return next((field for field in fields if self.cell(row, field)), Field.ID)

    def _why_not_a_student(self, row: Row, entry: Entry) -> str | None:
        if Field.CANVAS_ID in self._columns and entry.name == "Test Student":
            return "Canvas's test student"
        if not entry.email and (
            plain(entry.name) in _SUMMARIES or plain(entry.id or "") in _SUMMARIES
        ):
            return "A summary, not a student"
        course_role = self.cell(row, Field.COURSE_ROLE)[:_MAX_FIELD_LENGTH]
        if course_role and not self._is_students_course_role(course_role):
            return f"Not a student: the role is {course_role}"
        if self.has_left(row):
            return f"Not enrolled: the status is {self.cell(row, Field.STATUS)[:_MAX_FIELD_LENGTH]}"
        return None

    def _is_students_course_role(self, course_role: str) -> bool:
        """Whether it is a student's. An unknown one is, unless the file calls others students."""
        category = classify_course_role(course_role)
        if category is CourseRoleCategory.UNKNOWN:
            return not self._has_student_course_role
        return category is CourseRoleCategory.STUDENT

    def _why_damaged(self, row: Row) -> str | None:
        """Says what a spreadsheet has done to the row that cannot be undone, if anything."""
        for field, column in self._columns.items():
            cell = row.cell(column).strip()
            if cell == NOT_CALCULATED:
                return f"{field.label} is a formula with no result. Open the workbook and save it"
            if _ERROR_VALUE.fullmatch(cell):
                return f"{field.label} is the spreadsheet error {cell[:10]}. Correct that cell"
        for field in (self._id_field(row), Field.CANVAS_ID):
            if field not in self._columns:
                continue
            if conversion := row.conversion(self._columns[field]):
                return f"The id may have changed: the spreadsheet {conversion}. {_RETYPE}"
            if _ROUNDED.fullmatch(clean_id(self.cell(row, field))):
                return f"A spreadsheet has rounded the id, and its last digits are lost. {_RETYPE}"
        return None

    def _why_invalid(self, row: Row, entry: Entry) -> str | None:
        if entry.email and not is_address(entry.email):
            return "The email address is not valid"
        if not entry.email and not self.name(row):
            if self._columns.keys().isdisjoint(NAME_FIELDS):
                return "No name column was recognised, and there is no email"
            return "No name and no email"
        if any(len(value or "") > _MAX_FIELD_LENGTH for value in vars(entry).values()):
            return f"A cell is over {_MAX_FIELD_LENGTH} characters"
        return None
