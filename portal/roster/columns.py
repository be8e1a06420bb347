"""Decides which column of a class list is taken for what. Columns count from 0."""

from collections.abc import Mapping

from portal.roster.cells import holds_address
from portal.roster.headers import LOGINS, Field, is_somebody_elses, plain, recognise
from portal.roster.roles import RoleCategory, classify_role
from portal.roster.tables import Row

Columns = dict[Field, int]

# These may be about anything, so they count as a role only if one of their values is staff.
_MAYBE_ROLES = ("type", "status", "category", "position", "designation", "title")
# One column may serve for several of these.
_IDENTIFIERS = (Field.ID, Field.EMAIL, Field.LOGIN, Field.CANVAS_ID)


def named_columns(headers: list[str]) -> Columns:
    """The columns whose names say what they hold."""
    found = [(known, at) for at, header in enumerate(headers) if (known := recognise(header))]
    columns: Columns = {}
    for (field, _rank), at in sorted(found):
        columns.setdefault(field, at)
    return columns


def recognised_columns(headers: list[str], below: list[Row]) -> Columns:
    """The named columns, and those that the first rows below show for what they are."""
    columns = named_columns(headers)
    if not columns:
        return columns
    names = [plain(header) for header in headers]
    if "sn" in names and "givenname" in names:  # LDAP's surname; elsewhere a serial number
        columns.setdefault(Field.LAST_NAME, names.index("sn"))
    if _is_canvas(names, below):
        columns[Field.CANVAS_ID] = names.index("id")
    if Field.EMAIL not in columns and (at := _email_column(headers, below, columns)) is not None:
        columns[Field.EMAIL] = at
    for at, name in enumerate(names):
        if name in _MAYBE_ROLES and _lists_staff(at, below):
            columns.setdefault(Field.ROLE, at)
    return columns


def corrected(recognised: Columns, chosen: Mapping[Field, int | None]) -> Columns:
    """The recognised columns under the instructor's choices, where None means no column."""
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
    values = [row.cell(column) for row in rows if row.cell(column).strip()]
    return 2 * sum(map(holds_address, values)) > len(values)


def _is_canvas(names: list[str], below: list[Row]) -> bool:
    """In Canvas's gradebook, ID is Canvas's own number for the student."""
    if "id" not in names:
        return False
    if "sisuserid" in names or "sisloginid" in names:
        return True
    has_points_row = any(
        "points possible" in cell.lower() for row in below[:3] for cell in row.cells
    )
    return has_points_row and ("section" in names or "student" in names)


def _email_column(headers: list[str], below: list[Row], columns: Columns) -> int | None:
    """A column of addresses that its name marks as the students' own."""
    is_canvas = Field.CANVAS_ID in columns
    candidates = [
        at
        for at, header in enumerate(headers)
        if "mail" in plain(header) or (plain(header) in LOGINS and not is_canvas)
        if not is_somebody_elses(header) and holds_addresses(at, below)
    ]
    return min(candidates, key=lambda at: plain(headers[at]) in LOGINS, default=None)


def _lists_staff(column: int, rows: list[Row]) -> bool:
    categories = {classify_role(row.cell(column)) for row in rows}
    return {RoleCategory.STUDENT, RoleCategory.NOT_STUDENT} <= categories
