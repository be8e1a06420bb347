"""Decides which column of a class list is taken for what. Columns count from 0."""

from collections.abc import Mapping

from portal.roster.columns.cells import holds_address
from portal.roster.columns.course_roles import CourseRoleCategory, classify_course_role
from portal.roster.columns.headers import LOGINS, Field, is_somebody_elses, plain, recognise
from portal.roster.files.tables import Row

Columns = dict[Field, int]

# These may be about anything, so they count as course roles only if one of their values is staff.
_MAYBE_COURSE_ROLES = ("type", "status", "category", "position", "designation", "title")
# One column may serve for several of these.
_IDENTIFIERS = (Field.ID, Field.EMAIL, Field.LOGIN, Field.CANVAS_ID)


def named_columns(headers: list[str]) -> Columns:
    """Finds the columns whose names say what they hold."""
    found = []
    for at, header in enumerate(headers):
        if field_and_rank := recognise(header):
            found.append((field_and_rank, at))
    columns: Columns = {}
    for (field, _rank), at in sorted(found):
        columns.setdefault(field, at)
    return columns


def recognised_columns(headers: list[str], below: list[Row]) -> Columns:
    """Finds the named columns, and those whose first rows show what they hold."""
    columns = named_columns(headers)
    if not columns:
        return columns
    names = [plain(header) for header in headers]
    if "sn" in names and "givenname" in names:  # LDAP's surname; elsewhere a serial number
        columns.setdefault(Field.LAST_NAME, names.index("sn"))
    if _is_canvas(names, below):
        columns[Field.CANVAS_ID] = names.index("id")
    if Field.EMAIL not in columns:
        email_at = _email_column(headers, below, columns)
        if email_at is not None:
            columns[Field.EMAIL] = email_at
    for at, name in enumerate(names):
        if name in _MAYBE_COURSE_ROLES and _lists_staff(at, below):
            columns.setdefault(Field.COURSE_ROLE, at)
    return columns


def corrected(recognised: Columns, chosen: Mapping[Field, int | None]) -> Columns:
    """Applies the instructor's choices to the recognised columns. A choice of None is no column."""
    columns = {field: at for field, at in recognised.items() if field not in chosen}
    for chosen_field, chosen_at in chosen.items():
        for field, at in list(columns.items()):
            can_share = field in _IDENTIFIERS and chosen_field in _IDENTIFIERS
            if at == chosen_at and not can_share:
                del columns[field]
    columns |= {field: at for field, at in chosen.items() if at is not None}
    if Field.FIRST_NAME in columns and Field.LAST_NAME in columns and Field.NAME in columns:
        # The name is there twice. Its parts are surer, unless the whole was asked for.
        spare = [Field.FIRST_NAME, Field.LAST_NAME] if Field.NAME in chosen else [Field.NAME]
        columns = {
            field: at for field, at in columns.items() if field in chosen or field not in spare
        }
    return {field: columns[field] for field in Field if field in columns}


def holds_addresses(column: int, rows: list[Row]) -> bool:
    """Whether most of a column's filled cells are email addresses."""
    values = [row.cell(column) for row in rows if row.cell(column).strip()]
    addresses = [value for value in values if holds_address(value)]
    return len(addresses) > len(values) / 2


def _is_canvas(names: list[str], below: list[Row]) -> bool:
    """Whether this is Canvas's gradebook, in which ID is Canvas's own number for the student."""
    if "id" not in names:
        return False
    if "sisuserid" in names or "sisloginid" in names:
        return True
    has_points_row = any(
        "points possible" in cell.lower() for row in below[:3] for cell in row.cells
    )
    return has_points_row and ("section" in names or "student" in names)


def _email_column(headers: list[str], below: list[Row], columns: Columns) -> int | None:
    """Finds a column of addresses that its name marks as the students' own."""
    is_canvas = Field.CANVAS_ID in columns
    by_mail_name = []
    by_login_name = []
    for at, header in enumerate(headers):
        is_login = plain(header) in LOGINS
        may_hold_addresses = "mail" in plain(header) or (is_login and not is_canvas)
        if not may_hold_addresses or is_somebody_elses(header) or not holds_addresses(at, below):
            continue
        if is_login:
            by_login_name.append(at)
        else:
            by_mail_name.append(at)
    candidates = by_mail_name + by_login_name
    return candidates[0] if candidates else None


def _lists_staff(column: int, rows: list[Row]) -> bool:
    """Whether a column holds the course roles of both students and staff."""
    categories = {classify_course_role(row.cell(column)) for row in rows}
    return {CourseRoleCategory.STUDENT, CourseRoleCategory.NOT_STUDENT} <= categories
