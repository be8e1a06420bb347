"""Finds accounts by what people type."""

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from core.db.people import Membership, User

MOST_CANDIDATES = 8


def find_user(db: Session, email: str) -> User | None:
    """Finds the account that has this email address."""
    return db.scalar(select(User).where(User.email == normal_login(email)))


def normal_login(typed: str) -> str:
    """Puts a typed address or id into the form in which logins are compared."""
    return typed.strip().lower().replace("\0", "")


def accounts_for_login(db: Session, login: str) -> list[User]:
    """Lists the accounts that a typed address or id may stand for.

    There can be several, since two courses may use the same id.
    """
    owner = find_user(db, login)
    # An id in somebody's roster must not stand in for the address of an account that is in use.
    if owner and owner.activated_at:
        return [] if owner.is_disabled else [owner]
    names = (
        Membership.student_id,
        Membership.former_id,
        Membership.login_id,
        Membership.roster_email,
    )
    is_named = or_(*(func.lower(name) == normal_login(login) for name in names))
    query = select(User).where(
        User.id.in_(select(Membership.user_id).where(is_named)),
        User.activated_at.is_not(None),
        ~User.is_disabled,
    )
    return list(db.scalars(query.order_by(User.id.desc()).limit(MOST_CANDIDATES)))
