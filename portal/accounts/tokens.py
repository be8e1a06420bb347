"""API tokens. The database holds only a hash of each."""

import secrets
from datetime import timedelta

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.people import ApiToken, User
from portal.accounts.sessions import hashed

PREFIX = "mg_"
_TOKEN = select(ApiToken).filter_by(token_hash=bindparam("hash"))


def issue_token(db: Session, user: User, name: str) -> str:
    token = PREFIX + secrets.token_urlsafe(32)
    db.add(ApiToken(token_hash=hashed(token), user=user, name=name))
    return token


def tokens_of(db: Session, user: User) -> list[ApiToken]:
    return list(db.scalars(select(ApiToken).filter_by(user_id=user.id).order_by(ApiToken.id)))


def revoke_tokens(db: Session, user: User, only: int | None = None) -> None:
    own = delete(ApiToken).filter_by(user_id=user.id)
    db.execute(own if only is None else own.filter_by(id=only))


def user_of_token(db: Session, token: str) -> User | None:
    found = db.scalar(_TOKEN, {"hash": hashed(token)})
    # Not on every request, since waiting for a verdict makes several a second.
    if found and (found.used_at is None or found.used_at < now() - timedelta(hours=1)):
        found.used_at = now()
        db.commit()
    return found.user if found and not found.user.is_disabled else None
