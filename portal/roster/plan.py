"""What importing a roster would change, worked out before anything is written."""

from dataclasses import dataclass, field

from rapidfuzz import fuzz
from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from core.db.people import Course, Membership, Role, User
from portal.courses.students import members_query
from portal.roster.entries import Entry
from portal.roster.rows import Roster, Skipped

# An entry's field, and the membership's column that it fills.
_COLUMNS = {"id": "student_id"} | {
    name: name for name in ("section", "team", "canvas_id", "login_id")
}
# A shorter id is a place in one class's list, and says nothing about another course.
SHORTEST_SHARED_ID = 5


@dataclass
class Plan:
    added: list[tuple[Entry, User | None]] = field(default_factory=list)
    """With the account that they have already, if any."""
    changed: list[tuple[Membership, dict[str, object]]] = field(default_factory=list)
    unchanged: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    absent: list[Membership] = field(default_factory=list)
    """Students of the course whom the file does not list."""


def plan_import(db: Session, course: Course, roster: Roster) -> Plan:
    members = db.scalars(members_query(course)).all()
    by_id = {each.student_id.lower(): each for each in members if each.student_id}
    by_canvas_id = {each.canvas_id: each for each in members if each.canvas_id}
    # Those enrolled with a login for want of an id are still known once a file brings their id.
    by_login = {
        each.login_id.lower(): each
        for each in members
        if each.login_id and each.login_id == each.student_id
    }
    by_user = {each.user_id: each for each in members}
    by_email, by_id_and_name = _accounts(db, list(roster.students.values()))
    plan, listed = Plan(skipped=list(roster.skipped)), set()
    for row, entry in roster.students.items():
        account = by_email.get(_address(entry))
        with_id = by_canvas_id.get(entry.canvas_id or "") or by_id.get((entry.id or "").lower())
        with_id = with_id or by_login.get((entry.login_id or "").lower())
        member = with_id or (by_user.get(account.id) if account else None)
        if member is None and account is None and entry.email is None:
            account = by_id_and_name.get((entry.id, entry.name))
            member = by_user.get(account.id) if account else None
        person = member.user if member else account
        reason = None
        if with_id and account and account.id != with_id.user_id:
            reason = f"The id is {with_id.user.name}'s, but the email is another account's"
        elif (
            with_id
            and entry.email
            and entry.name != with_id.user.name
            and with_id.user.email not in (None, entry.email)
        ):
            reason = f"The id is {with_id.user.name}'s, who has another name and email"
        elif with_id and not (account or entry.canvas_id) and _is_other_name(entry, with_id):
            reason = f"The id is {with_id.user.name}'s, who has another name"
        elif member and member.role is not Role.STUDENT:
            reason = "On this course's staff, and an import changes no role"
        elif person and person.id in listed:
            reason = "The same person as an earlier row"
        listed.update([person.id] if person else [])
        if reason:
            plan.skipped.append(Skipped(row, entry.name, reason))
        elif member is None:
            plan.added.append((entry, account))
        elif changes := _changes(member, entry):
            plan.changed.append((member, changes))
        else:
            plan.unchanged += 1
    enrolled = [each for each in members if each.role is Role.STUDENT and not each.is_dropped]
    # A row that is skipped for a typing slip must not get its student dropped.
    plan.absent = [
        each
        for each in enrolled
        if each.user_id not in listed and roster.unread.isdisjoint(_known_by(each))
    ]
    plan.skipped.sort(key=lambda each: each.row)
    return plan


def apply_plan(db: Session, course: Course, plan: Plan, drops_absent: bool) -> None:
    for entry, account in plan.added:
        user = account or User(name=entry.name, email=entry.email, created_in_course_id=course.id)
        values = {column: getattr(entry, name) for name, column in _COLUMNS.items()}
        db.add(Membership(course_id=course.id, user=user, role=Role.STUDENT, **values))
    for member, changes in plan.changed:
        for column, value in changes.items():
            setattr(member.user if column == "name" else member, column, value)
    for member in plan.absent if drops_absent else ():
        member.is_dropped = True


def _known_by(member: Membership) -> list[str]:
    return [key.lower() for key in (member.student_id, member.user.email, member.user.name) if key]


def _address(entry: Entry) -> str:
    """Canvas has no email column, but its login is often the address."""
    return entry.email or (entry.login_id or "").lower()


def _is_other_name(entry: Entry, member: Membership) -> bool:
    """Not a correction of the same name, nor a stand-in for a missing one."""
    if _has_no_name(entry) or member.user.name == entry.id:
        return False
    return fuzz.token_set_ratio(entry.name, member.user.name, processor=str.casefold) < 60


def _has_no_name(entry: Entry) -> bool:
    """A student who is listed without a name is called by their id or their address."""
    return entry.name in (entry.id, (entry.email or "").partition("@")[0])


def _accounts(
    db: Session, entries: list[Entry]
) -> tuple[dict[str | None, User], dict[tuple[str | None, str], User]]:
    """Two courses may use one id for two people, so across courses the name must agree as well."""
    by_email: dict[str | None, User] = {}
    by_id_and_name = {}
    for start in range(0, len(entries), 5000):
        some = entries[start : start + 5000]
        users = db.scalars(select(User).where(User.email.in_([_address(each) for each in some])))
        by_email |= {user.email: user for user in users}
        ids = [each.id for each in some if len(each.id or "") >= SHORTEST_SHARED_ID]
        elsewhere = select(Membership).where(Membership.student_id.in_(ids))
        for member in db.scalars(elsewhere.options(joinedload(Membership.user))):
            by_id_and_name[member.student_id, member.user.name] = member.user
    return by_email, by_id_and_name


def _changes(member: Membership, entry: Entry) -> dict[str, object]:
    """An empty cell erases nothing, and an account's email is never touched."""
    wanted: dict[str, object] = {column: getattr(entry, name) for name, column in _COLUMNS.items()}
    changes = {key: new for key, new in wanted.items() if new and new != getattr(member, key)}
    # A login or Canvas's number stands in for a missing id, and must not replace a real one.
    has_real_id = member.student_id not in (None, member.login_id, member.canvas_id)
    if has_real_id and entry.id in (entry.login_id, entry.canvas_id):
        changes.pop("student_id", None)
    user = member.user
    is_ours = user.created_in_course_id == member.course_id and user.password_hash is None
    if is_ours and entry.name != user.name and not _has_no_name(entry):
        changes["name"] = entry.name
    return changes | ({"is_dropped": False} if member.is_dropped else {})
