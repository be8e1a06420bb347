"""Finds accounts for the admin's lists."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select, true
from sqlalchemy.orm import Session, joinedload

from core.db.people import CourseRole, Membership, User
from portal.search.lists import ListFilter, Page, page_of
from portal.search.people import person_matches

ACCOUNTS_SHOWN = 100

_STAFF = select(Membership.user_id).where(
    Membership.role != CourseRole.STUDENT, ~Membership.is_dropped
)
_SORTS: dict[str, tuple[str, ColumnElement[bool]]] = {
    "admins": ("Admins", User.is_admin.is_(True)),
    "staff": ("Staff of a course", User.id.in_(_STAFF)),
    "waiting": ("Not activated", User.activated_at.is_(None)),
    "disabled": ("Disabled", User.is_disabled.is_(True)),
    "unenrolled": ("In no course", User.id.not_in(select(Membership.user_id))),
}
SHOW_CHOICES = [("", "All"), *((name, label) for name, (label, _) in _SORTS.items())]


@dataclass(frozen=True)
class AccountFilter(ListFilter):
    """What the list of accounts is narrowed to."""

    show: str = ""
    """One of `SHOW_CHOICES`."""


@dataclass(frozen=True)
class FoundAccounts:
    """One page of accounts."""

    page: Page[int]
    """Of their ids."""
    accounts: list[User]
    memberships: dict[int, list[Membership]]
    """By account, newest course first."""


def find_accounts(db: Session, asked: AccountFilter, but: User | None = None) -> FoundAccounts:
    """Finds accounts by name, email or id, and loads those of the page that was asked for."""
    _, is_of_sort = _SORTS.get(asked.show, ("", true()))
    order = (User.name, User.id)
    matching = select(User.id).where(person_matches(db, asked.search), is_of_sort)
    if but:
        matching = matching.where(User.id != but.id)
    page = page_of(db.scalars(matching.order_by(*order)).all(), asked.page, ACCOUNTS_SHOWN)
    accounts = list(db.scalars(select(User).where(User.id.in_(page.rows)).order_by(*order)))
    theirs = select(Membership).where(Membership.user_id.in_(page.rows))
    theirs = theirs.options(joinedload(Membership.course)).order_by(Membership.course_id.desc())
    memberships = defaultdict(list)
    for member in db.scalars(theirs):
        memberships[member.user_id].append(member)
    return FoundAccounts(page, accounts, memberships)
