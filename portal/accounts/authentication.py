"""Checks a typed password against all of an account's, and says what it opens."""

from dataclasses import dataclass

from fastapi import Request
from sqlalchemy.orm import Session

from core.db.people import Scope, User
from portal.accounts import throttle
from portal.accounts.hashing import matches
from portal.accounts.users import candidates
from portal.credentials.scope import memberships_of
from portal.web.exceptions import FormError


@dataclass(frozen=True)
class _Match:
    user: User
    scope: Scope
    is_only_password: bool
    """The account has no password but this one."""


def network_address(request: Request) -> str:
    return request.client.host if request.client else ""


def authenticate(request: Request, db: Session, login: str, password: str) -> User:
    """The person who is signing in, limited to the scope of this password."""
    match = _attempt(db, login, candidates(db, login), password, network_address(request))
    if match is None:
        raise FormError("Those do not match an account.", 401)
    match.user.scope = match.scope
    return match.user


def check_password(request: Request, db: Session, user: User, password: str) -> Scope | None:
    """What the password opens, for somebody who is signed in already. None if it is wrong."""
    match = _attempt(db, user.email or f"#{user.id}", [user], password, network_address(request))
    return match.scope if match else None


def _attempt(
    db: Session, login: str, accounts: list[User], password: str, address: str
) -> _Match | None:
    if not throttle.may_try(db, login, address):
        minutes = throttle.WINDOW.seconds // 60
        raise FormError(f"Too many wrong passwords. Try again in {minutes} minutes.", 429)
    if not accounts:
        matches(password, None)
    for user in accounts:
        if match := _match(db, user, password):
            # Whoever knows one password under this login must not get to guess at another for ever.
            if len(accounts) == 1 and match.is_only_password:
                throttle.forgive_all(db, login, address)
            else:
                throttle.forgive_last(db, login, address)
            return match
    return None


def _match(db: Session, user: User, password: str) -> _Match | None:
    by_course = {each.course_id: each.password_hash for each in memberships_of(db, user)}
    hashes = {each for each in (user.password_hash, *by_course.values()) if each}
    right = {each for each in hashes or [None] if matches(password, each)}
    if not right:
        return None
    course_ids = frozenset(course for course, stored in by_course.items() if stored in right)
    return _Match(user, Scope(user.password_hash in right, course_ids), right == hashes)
