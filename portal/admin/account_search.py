"""Finds accounts for the admin's lists."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.people import User
from portal.search.people import person_matches

ACCOUNTS_SHOWN = 100


def find_accounts(db: Session, search: str) -> list[User]:
    """Finds accounts by name, email or id: one more than is shown, to tell if there are more."""
    query = select(User).where(person_matches(db, search)).order_by(User.name, User.id)
    return list(db.scalars(query.limit(ACCOUNTS_SHOWN + 1)))
