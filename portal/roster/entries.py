"""Reads one row of a class list as a student, or says why it is none."""

import re
from dataclasses import dataclass

from portal.roster.cells import clean_email, clean_id, is_address, tidy
from portal.roster.headers import GROUP_LISTS, Field, plain, plain_words
from portal.roster.layout import Layout
from portal.roster.roles import RoleCategory, classify_role, has_left
from portal.roster.tables import Row
from portal.roster.workbook_cells import NOT_CALCULATED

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
    id: str | None
    name: str
    email: str | None
    section: str | None = None
    team: str | None = None
    canvas_id: str | None = None
    login_id: str | None = None


class EntryReader:
    def __init__(self, layout: Layout, team_prefix: str) -> None:
        self._columns = layout.columns
        self._team_prefix = tidy(team_prefix).casefold()
        team = layout.columns.get(Field.TEAM)
        self.lists_groups = team is not None and plain(layout.heading(team)) in GROUP_LISTS
        self._roles_name_students = any(
            classify_role(self.cell(row, Field.ROLE)) is RoleCategory.STUDENT
            for row in layout.sample
        )

    def cell(self, row: Row, field: Field) -> str:
        return tidy(row.cell(self._columns[field])) if field in self._columns else ""

    def entry(self, row: Row) -> Entry:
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
        first, name, last = (self.cell(row, field) for field in NAME_FIELDS)
        if Field.CANVAS_ID in self._columns and name.count(",") == 1:  # Canvas writes "Rao, Asha"
            surname, _, given = name.partition(",")
            name = f"{given.strip()} {surname.strip()}".strip()
        # Beside a first or a last name, "Name" may be the other part, or the whole.
        if " " in name:
            first, last = ("" if f" {part} " in f" {name} " else part for part in (first, last))
        return " ".join(filter(None, (first, name, last)))

    def teams(self, row: Row) -> list[str]:
        """The groups that could be this student's team."""
        cell = self.cell(row, Field.TEAM)
        groups = [each.strip() for each in cell.split(",")] if self.lists_groups else [cell]
        wanted = [each for each in groups if each.casefold().startswith(self._team_prefix)]
        return [each for each in dict.fromkeys(wanted) if each and each != "No groups"]

    def has_left(self, row: Row) -> bool:
        return has_left(self.cell(row, Field.STATUS))

    def fault(self, row: Row, entry: Entry) -> str | None:
        """Why the row is skipped, if it is."""
        if not entry.id and not entry.email:
            return "No id and no email"
        return self._not_a_student(row, entry) or self._damage(row) or self._lack(row, entry)

    def _id_field(self, row: Row) -> Field:
        fields = (Field.ID, Field.LOGIN, Field.CANVAS_ID)
        return next((field for field in fields if self.cell(row, field)), Field.ID)

    def _not_a_student(self, row: Row, entry: Entry) -> str | None:
        if Field.CANVAS_ID in self._columns and entry.name == "Test Student":
            return "Canvas's test student"
        if not entry.email and (
            plain(entry.name) in _SUMMARIES or plain(entry.id or "") in _SUMMARIES
        ):
            return "A summary, not a student"
        if role := self.cell(row, Field.ROLE)[:_MAX_FIELD_LENGTH]:
            found = classify_role(role)
            if found is RoleCategory.NOT_STUDENT or (
                found is RoleCategory.UNKNOWN and self._roles_name_students
            ):
                return f"Not a student: the role is {role}"
        if self.has_left(row):
            return f"Not enrolled: the status is {self.cell(row, Field.STATUS)[:_MAX_FIELD_LENGTH]}"
        return None

    def _damage(self, row: Row) -> str | None:
        """What a spreadsheet has done to the row that cannot be undone."""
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

    def _lack(self, row: Row, entry: Entry) -> str | None:
        if entry.email and not is_address(entry.email):
            return "The email address is not valid"
        if not entry.email and not self.name(row):
            if self._columns.keys().isdisjoint(NAME_FIELDS):
                return "No name column was recognised, and there is no email"
            return "No name and no email"
        if any(len(value or "") > _MAX_FIELD_LENGTH for value in vars(entry).values()):
            return f"A cell is over {_MAX_FIELD_LENGTH} characters"
        return None
