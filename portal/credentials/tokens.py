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
    """Makes a token that opens the same courses as the request that asks for it."""
    token = PREFIX + secrets.token_urlsafe(32)
    db.add(ApiToken(token_hash=hash_token(token), user=user, name=name, scope=user.scope))
    return token


def tokens_of(db: Session, user: User) -> list[ApiToken]:
    """Lists the user's tokens that this request may see and revoke.

    A token that opens more than the request does is left out.
    """
    own = db.scalars(select(ApiToken).filter_by(user_id=user.id).order_by(ApiToken.id))
    return [token for token in own if covers(user.scope, token.scope)]


def user_of_token(db: Session, token: str) -> User | None:
    """Finds whose token this is, limited to its scope, and notes when it was used."""
    found = db.scalar(_TOKEN, {"hash": hash_token(token)})
    # At most once an hour, since waiting for a verdict makes several a second.
    if found and (found.used_at is None or found.used_at < now() - timedelta(hours=1)):
        found.used_at = now()
        db.commit()
    return holder_of(found)
