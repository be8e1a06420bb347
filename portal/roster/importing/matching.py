"""Finds the member, or the account, that each row of a roster is about.

Canvas gives ids and a login but no address. Moodle may give only a name and an address.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session, joinedload

from core.db.people import CourseRole, Membership, User
from portal.roster.importing.identity import Identity
from portal.roster.students.entries import Entry
from portal.search.words import words_of

# A shorter id is a place in one class's list, and says nothing about another course.
SHORTEST_SHARED_ID = 5
_ROWS_IN_A_QUERY = 5000
# A name or a handle that more people share tells none of them apart.
_MOST_ALIKE = 20


@dataclass
class Match:
    """Whom one row may be about. It is empty for somebody who is new."""

    member: Membership | None = None
    """The member whom the row's ids lead to."""
    account: User | None = None
    """The account with the row's address, or else one that another course knows in this way."""
    namesake: Membership | None = None
    """A member who shares nothing with the row but the name, and whom no other row is about."""


def match_rows(
    db: Session, members: Sequence[Membership], entries: Mapping[int, Entry]
) -> dict[int, Match]:
    """Finds whom each row is about, by row number. The surest signs are tried first."""
    by_email, elsewhere = _accounts(db, list(entries.values()))
    index = _MemberIndex(members)
    matches = {
        row: Match(index.find(entry), by_email.get(address_of(entry)))
        for row, entry in entries.items()
    }
    for row, member in _pair_up(members, entries, matches, lambda each: each.handles).items():
        matches[row].member = member
    for row, match in matches.items():
        if match.member is None and match.account is None:
            match.account = _known_elsewhere(entries[row], elsewhere)
    for row, member in _pair_up(members, entries, matches, _whole_name).items():
        matches[row].namesake = member
    return matches


def address_of(entry: Entry) -> str:
    """Gives a row's address, or else its login.

    Canvas has no email column, but its login is often the address.
    """
    return entry.email or (entry.login_id or "").lower()


class _MemberIndex:
    """Finds a member by a value that only one person can have."""

    def __init__(self, members: Sequence[Membership]) -> None:
        self._by_canvas_id = {each.canvas_id: each for each in members if each.canvas_id}
        self._by_id = {each.student_id.lower(): each for each in members if each.student_id}
        # Those enrolled with a login for want of an id are still known once a file brings their id.
        self._by_login = {
            each.login_id.lower(): each
            for each in members
            if each.login_id and each.login_id == each.student_id
        }
        self._by_address = {
            address.lower(): each
            for each in members
            for address in (each.student_id, each.login_id, each.roster_email)
            if address and "@" in address
        }

    def find(self, entry: Entry) -> Membership | None:
        # Canvas's own number may be somebody else's student id.
        student_id = entry.id if entry.id and entry.id != entry.canvas_id else ""
        return (
            self._by_canvas_id.get(entry.canvas_id or "")
            or self._by_id.get(student_id.lower())
            or self._by_login.get((entry.login_id or "").lower())
            or self._by_address.get(address_of(entry))
        )


def _whole_name(identity: Identity) -> list[Hashable]:
    return [identity.name] if identity.name else []


def _pair_up(
    members: Sequence[Membership],
    entries: Mapping[int, Entry],
    matches: Mapping[int, Match],
    keys_of: Callable[[Identity], Iterable[Hashable]],
) -> dict[int, Membership]:
    """Pairs the rows and students that are left, where they share a key and only fit each other."""
    taken, open_rows = _matched_so_far(members, matches)
    if not open_rows:
        return {}
    by_key = defaultdict(list)
    for member in members:
        if member.role is CourseRole.STUDENT and member.user_id not in taken:
            known = Identity.of_member(member)
            for key in keys_of(known):
                by_key[key].append((member, known))
    fitting: dict[int, set[Membership]] = {row: set() for row in open_rows}
    for row in open_rows:
        given = Identity.of_entry(entries[row])
        for key in keys_of(given):
            if len(by_key[key]) > _MOST_ALIKE:
                continue
            for member, known in by_key[key]:
                if given.has_name_like(known) and not given.contradicts(known):
                    fitting[row].add(member)
    return _unambiguous(fitting)


def _matched_so_far(
    members: Sequence[Membership], matches: Mapping[int, Match]
) -> tuple[set[int], list[int]]:
    """Gives the user ids of the members who have a row, and the rows that have no member."""
    member_ids = {each.user_id for each in members}
    taken = set()
    open_rows = []
    for row, match in matches.items():
        if match.member:
            taken.add(match.member.user_id)
        elif match.account and match.account.id in member_ids:
            taken.add(match.account.id)
        else:
            open_rows.append(row)
    return taken, open_rows


def _unambiguous(fitting: Mapping[int, set[Membership]]) -> dict[int, Membership]:
    """Keeps each row that fits just one member, if no other row fits that member."""
    claims = Counter(member for found in fitting.values() for member in found)
    only = {row: next(iter(found)) for row, found in fitting.items() if len(found) == 1}
    return {row: member for row, member in only.items() if claims[member] == 1}


def _accounts(
    db: Session, entries: list[Entry]
) -> tuple[dict[str | None, User], dict[str, list[Membership]]]:
    """Finds the accounts with these rows' addresses, and the memberships with their keys."""
    by_email: dict[str | None, User] = {}
    by_key = defaultdict(list)
    for start in range(0, len(entries), _ROWS_IN_A_QUERY):
        some = entries[start : start + _ROWS_IN_A_QUERY]
        users = db.scalars(select(User).where(User.email.in_([address_of(each) for each in some])))
        by_email |= {user.email: user for user in users}
        keys = {key for each in some for key in _shared_keys(each)}
        columns = (Membership.student_id, Membership.login_id)
        query = select(Membership).where(or_(*(func.lower(each).in_(keys) for each in columns)))
        query = query.options(joinedload(Membership.user)).order_by(Membership.id)
        for member in db.scalars(query):
            own_keys = {(member.student_id or "").lower(), (member.login_id or "").lower()}
            for key in own_keys & keys:
                by_key[key].append(member)
    return by_email, by_key


def _shared_keys(entry: Entry) -> list[str]:
    """Lists a row's id and address, as far as they mean the same in another course."""
    keys = []
    if entry.id and len(entry.id) >= SHORTEST_SHARED_ID:
        keys.append(entry.id.lower())
    if "@" in address_of(entry):
        keys.append(address_of(entry))
    return keys


def _known_elsewhere(entry: Entry, by_key: Mapping[str, list[Membership]]) -> User | None:
    """Finds the account that another course knows by the row's id or address.

    Two courses may use one id for two people, so the name must agree, and any address too.
    """
    for key in _shared_keys(entry):
        for member in reversed(by_key.get(key, [])):
            user = member.user
            has_other_address = entry.email and user.email and entry.email != member.roster_email
            if words_of(user.name) == words_of(entry.name) and not has_other_address:
                return user
    return None
