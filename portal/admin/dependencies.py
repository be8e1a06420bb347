"""The accounts that an admin's address names. Anybody but an admin is told that none exists."""

from typing import Annotated

from fastapi import Depends

from core.db.people import User
from portal.web.context import Admin, Db, Id
from portal.web.exceptions import NotFoundError


def _account(db: Db, _: Admin, user_id: Id) -> User:
    person = db.get(User, user_id)
    if person is None:
        raise NotFoundError
    return person


def _other_account(db: Db, admin: Admin, other_id: Id) -> User:
    return _account(db, admin, other_id)


AccountInPath = Annotated[User, Depends(_account)]
OtherAccountInPath = Annotated[User, Depends(_other_account)]
"""The account that a merge deletes."""
