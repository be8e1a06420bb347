"""API tokens. The database holds only a hash of each."""

import secrets
from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.people import ApiToken, User
from portal.credentials.scope import covers, holder_of
from portal.credentials.sessions import hash_token

PREFIX = "mg_"
_TOKEN = select(ApiToken).filter_by(token_hash=bindparam("hash"))


def issue_token(db: Session, user: User, name: str) -> str:
    """A new token, which opens what the request that makes it does."""
    token = PREFIX + secrets.token_urlsafe(32)
    db.add(ApiToken(token_hash=hash_token(token), user=user, name=name, scope=user.scope))
    return token


def tokens_of(db: Session, user: User) -> list[ApiToken]:
    """Those that this request may see and revoke: none that opens more than it does."""
    own = db.scalars(select(ApiToken).filter_by(user_id=user.id).order_by(ApiToken.id))
    return [token for token in own if covers(user.scope, token.scope)]


def user_of_token(db: Session, token: str) -> User | None:
    found = db.scalar(_TOKEN, {"hash": hash_token(token)})
    # Not on every request, since waiting for a verdict makes several a second.
    if found and (found.used_at is None or found.used_at < now() - timedelta(hours=1)):
        found.used_at = now()
        db.commit()
    return holder_of(found)
