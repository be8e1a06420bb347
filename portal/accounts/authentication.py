"""Checks a typed password against all of an account's, and says what it opens."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.db.people import Scope, User
from portal.accounts import throttle
from portal.accounts.hashing import matches
from portal.accounts.users import accounts_for_login
from portal.credentials.scope import memberships_of
from portal.web.exceptions import FormError


@dataclass(frozen=True)
class _Match:
    """A password that was right: whose it is, and what it opens."""

    user: User
    scope: Scope
    is_only_password: bool
    """The account has no password but this one."""


def authenticate(db: Session, login: str, password: str, network_address: str) -> User:
    """Finds the person who is signing in, limited to what this password opens."""
    match = _attempt(db, login, accounts_for_login(db, login), password, network_address)
    if match is None:
        raise FormError("That email or id and password do not match an account.", 401)
    match.user.scope = match.scope
    return match.user


def check_password(db: Session, user: User, password: str, network_address: str) -> Scope | None:
    """Finds what a password opens, for somebody who is signed in already. None if it is wrong."""
    match = _attempt(db, _counted_name(user), [user], password, network_address)
    return match.scope if match else None


def _attempt(
    db: Session, login: str, accounts: list[User], password: str, network_address: str
) -> _Match | None:
    """Tries a password on each account in turn, as one attempt that the throttle counts."""
    # Staff can give a student any number of ids, which must not each bring fresh guesses.
    names = [_counted_name(each) for each in accounts] or [login]
    if not all(throttle.may_try(db, name, network_address) for name in names):
        minutes = throttle.WINDOW.seconds // 60
        raise FormError(f"Too many wrong passwords. Try again in {minutes} minutes.", 429)
    if not accounts:
        matches(password, None)  # so that the answer takes as long as for a real account
    for user in accounts:
        if match := _match(db, user, password):
            # Whoever knows one password under this login must not get to guess at another for ever.
            is_only_one = len(accounts) == 1 and match.is_only_password
            forgive = throttle.forgive_all if is_only_one else throttle.forgive_last
            for name in names:
                forgive(db, name, network_address)
            return match
    return None


def _counted_name(user: User) -> str:
    """Gives the name under which the throttle counts guesses at an account."""
    return user.email or f"#{user.id}"


def _match(db: Session, user: User, password: str) -> _Match | None:
    """Checks a password against the account password and each course password."""
    by_course = {each.course_id: each.password_hash for each in memberships_of(db, user)}
    hashes = {each for each in (user.password_hash, *by_course.values()) if each}
    # Every hash is checked, and an account without one takes as long as an account with one.
    to_check: Collection[str | None] = hashes or [None]
    right = {each for each in to_check if matches(password, each)}
    if not right:
        return None
    course_ids = frozenset(course for course, stored in by_course.items() if stored in right)
    scope = Scope(user.password_hash in right, course_ids)
    return _Match(user, scope, is_only_password=right == hashes)
