"""Compares what a roster's row says about a person with what a course knows."""

from dataclasses import dataclass, replace

from core.db.people import Membership
from portal.roster.students.entries import Entry
from portal.search.words import words_of


@dataclass(frozen=True)
class Identity:
    """The names and numbers of a row or a member, in a form that can be compared."""

    name: frozenset[str]
    """Its words, without case or accents. Empty if an id or an address stands in for it."""
    id: str | None
    """None if a login or Canvas's number stands in for it."""
    email: str | None
    canvas_id: str | None
    logins: frozenset[str]
    """Its ids and its login."""

    @classmethod
    def of_entry(cls, entry: Entry) -> "Identity":
        """Takes what a roster's row says about a person."""
        return cls._of(entry.name, entry.id, entry.email, entry.canvas_id, entry.login_id)

    @classmethod
    def of_member(cls, member: Membership) -> "Identity":
        """Takes what a course knows about a member, with the id that they had before."""
        known = cls._of(
            member.user.name, member.student_id, member.email, member.canvas_id, member.login_id
        )
        former = {plain_id(member.former_id)} if member.former_id else set()
        return replace(known, logins=known.logins | former)

    @classmethod
    def _of(
        cls,
        name: str,
        student_id: str | None,
        email: str | None,
        canvas_id: str | None,
        login: str | None,
    ) -> "Identity":
        has_name = name not in (student_id, (email or "").partition("@")[0])
        has_id = student_id not in (canvas_id, login)
        return cls(
            name=frozenset(words_of(name) if has_name else ()),
            id=plain_id(student_id) if student_id and has_id else None,
            email=email,
            canvas_id=canvas_id,
            logins=frozenset(plain_id(each) for each in (student_id, login) if each),
        )

    @property
    def handles(self) -> frozenset[str]:
        """Its ids and logins, and the part of each address before the @, which is often a login."""
        addresses = [self.email or "", *self.logins]
        return self.logins | {each.partition("@")[0] for each in addresses if "@" in each}

    def contradicts(self, other: "Identity") -> bool:
        """Whether anything but the name shows that these are two people."""
        # Two systems may number one person differently, and then the login says so.
        ids_differ = _differ(self.id, other.id) and self.logins.isdisjoint(other.logins)
        return (
            ids_differ
            or _differ(self.email, other.email)
            or _differ(self.canvas_id, other.canvas_id)
        )

    def has_name_like(self, other: "Identity") -> bool:
        """Whether one name is part of the other. A file may leave out a middle name, or all."""
        return self.name <= other.name or other.name <= self.name


def plain_id(text: str) -> str:
    """Gives an id in lower case and without leading zeros, which a spreadsheet may have dropped."""
    return text.lower().lstrip("0") or text


def _differ(one: str | None, other: str | None) -> bool:
    """Whether both are known, and are not the same."""
    return bool(one and other and one != other)
