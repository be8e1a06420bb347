"""What importing a roster would change, worked out before anything is written."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz import fuzz
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.people import Course, CourseRole, Membership, User
from portal.access.members import members_query
from portal.accounts.addresses import record_addresses
from portal.roster.importing.identity import Identity, plain_id
from portal.roster.importing.matching import address_of, match_rows
from portal.roster.students.entries import Entry
from portal.roster.students.rows import Roster, Skipped
from portal.search.words import fold_text

# An entry's field, and the membership's column that it fills.
_COLUMNS = {
    "id": "student_id",
    "section": "section",
    "team": "team",
    "canvas_id": "canvas_id",
    "login_id": "login_id",
}
# Two names that score less than this, out of 100, are not spellings of one name.
_LEAST_NAME_SIMILARITY = 60


class Addition(NamedTuple):
    """A student who is new to the course."""

    entry: Entry
    account: User | None
    """The account that they have already, if any."""


class Update(NamedTuple):
    """A member about whom the file says something new."""

    member: Membership
    changes: dict[str, object]
    """The new values, by the membership's column, or by "name" or "email"."""


class Namesakes(NamedTuple):
    """A row and a student who share only a name."""

    entry: Entry
    member: Membership


@dataclass
class Plan:
    """What importing a roster would do to a course."""

    added: list[Addition] = field(default_factory=list)
    changed: list[Update] = field(default_factory=list)
    unchanged: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    absent: list[Membership] = field(default_factory=list)
    """Students of the course whom the file does not list."""
    namesakes: list[Namesakes] = field(default_factory=list)
    """All of them, whether or not they are taken for one person."""


def plan_import(db: Session, course: Course, roster: Roster, joins_namesakes: bool = False) -> Plan:
    """Works out what an import would add, change and skip, and writes nothing.

    With `joins_namesakes`, a row that shares only its name with a student is taken for them.
    """
    members = db.scalars(members_query(course)).all()
    by_user = {each.user_id: each for each in members}
    plan = Plan(skipped=list(roster.skipped))
    listed: set[int] = set()
    for row, match in match_rows(db, members, roster.students).items():
        entry = roster.students[row]
        account = match.account
        found = match.member
        if match.namesake:
            plan.namesakes.append(Namesakes(entry, match.namesake))
            found = match.namesake if joins_namesakes else None
        member = found
        if member is None and account:
            member = by_user.get(account.id)
        person = member.user if member else account
        reason = _mismatch(entry, found, account) if found else None
        if member and member.role is not CourseRole.STUDENT:
            reason = reason or "On this course's staff, and an import changes no role"
        elif person and person.id in listed:
            reason = reason or "The same person as an earlier row"
        if person:
            listed.add(person.id)
        if reason:
            plan.skipped.append(Skipped(row, entry.name, reason))
        elif member is None:
            plan.added.append(Addition(entry, account))
        elif changes := _changes(member, entry):
            plan.changed.append(Update(member, changes))
        else:
            plan.unchanged += 1
    enrolled = [each for each in members if each.role is CourseRole.STUDENT and not each.is_dropped]
    # A row that is skipped for a typing slip must not get its student dropped.
    plan.absent = [
        each
        for each in enrolled
        if each.user_id not in listed and roster.unread.isdisjoint(_known_by(each))
    ]
    plan.skipped.sort(key=lambda each: each.row)
    return plan


def apply_plan(db: Session, seat: Seat, plan: Plan, drops_absent: bool) -> list[Membership]:
    """Writes a plan's changes, and returns the members that it added. The caller commits."""
    added = []
    addresses = {}
    for entry, account in plan.added:
        user = account or User(
            name=entry.name, email=entry.email, created_in_course_id=seat.course.id
        )
        values = {column: getattr(entry, name) for name, column in _COLUMNS.items()}
        member = Membership(course_id=seat.course.id, user=user, role=CourseRole.STUDENT, **values)
        member.trusts_email = user.email in (None, address_of(entry))
        if entry.email and entry.email != user.email:
            addresses[member] = entry.email
        added.append(member)
    db.add_all(added)
    for member, changes in plan.changed:
        if "student_id" in changes:
            member.former_id = member.student_id
        for column, value in changes.items():
            if column == "email":
                addresses[member] = str(value)
            elif column == "name":
                member.user.name = str(value)
            else:
                setattr(member, column, value)
    if drops_absent:
        for member in plan.absent:
            member.is_dropped = True
    record_addresses(db, seat, addresses)
    return added


def _mismatch(entry: Entry, member: Membership, account: User | None) -> str | None:
    """Says why the row cannot be taken for the member whom its ids lead to, if it cannot."""
    name = member.user.name
    if account and account.id != member.user_id:
        return (
            f"The id is {name}'s, but the email is another account's. "
            "If both are one person, an admin can merge them"
        )
    if account:
        return None
    if entry.email and entry.name != name and member.email not in (None, entry.email):
        return f"The id is {name}'s, who has another name and email"
    if not entry.canvas_id and _is_other_name(entry, member):
        return f"The id is {name}'s, who has another name"
    return None


def _known_by(member: Membership) -> list[str]:
    """Lists the member's id, login, address and name, in lower case."""
    keys = (member.student_id, member.login_id, member.email, member.user.name)
    return [key.lower() for key in keys if key]


def _is_other_name(entry: Entry, member: Membership) -> bool:
    """Whether the row has another person's name, and not a correction or a stand-in."""
    if not Identity.of_entry(entry).name or member.user.name == member.student_id:
        return False
    similarity = fuzz.token_set_ratio(entry.name, member.user.name, processor=fold_text)
    return similarity < _LEAST_NAME_SIMILARITY


def _changes(member: Membership, entry: Entry) -> dict[str, object]:
    """Finds the new values that a row gives a member.

    An empty cell erases nothing, and an account's address is never replaced.
    """
    wanted: dict[str, object] = {column: getattr(entry, name) for name, column in _COLUMNS.items()}
    changes = {key: new for key, new in wanted.items() if new and new != getattr(member, key)}
    if "student_id" in changes and _has_better_id(member, entry):
        del changes["student_id"]
    if member.canvas_id and member.login_id and not entry.canvas_id:
        changes.pop("login_id", None)  # the export to Canvas needs Canvas's own
    if email := _new_address(member, entry):
        changes["email"] = email
    user = member.user
    may_rename = user.created_in_course_id == member.course_id and user.activated_at is None
    if may_rename and entry.name != user.name and Identity.of_entry(entry).name:
        changes["name"] = entry.name
    if member.is_dropped:
        changes["is_dropped"] = False
    return changes


def _has_better_id(member: Membership, entry: Entry) -> bool:
    """Whether the member has a real id, and the row a stand-in or that id without its zeros."""
    known = member.student_id
    given = entry.id or ""
    if known is None or known in (member.login_id, member.canvas_id):
        return False
    has_lost_zeros = plain_id(given) == plain_id(known) and len(given) < len(known)
    return has_lost_zeros or given in (entry.login_id, entry.canvas_id, member.login_id)


def _new_address(member: Membership, entry: Entry) -> str | None:
    """Finds the address that the row gives or confirms, unless the course uses the account's."""
    account_email = member.user.email
    if account_email and member.trusts_email:
        return None
    address = account_email if address_of(entry) == account_email else entry.email
    return None if address == member.email else address
