"""Server-side sessions. The database holds only a hash of each cookie."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import bindparam, delete, or_, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.people import BrowserSession, User
from portal.credentials.scope import holder_of, scope_union

COOKIE = "mapgrade_session"
LIFETIME = timedelta(days=14)
_LIVE = select(BrowserSession).where(
    BrowserSession.token_hash == bindparam("hash"), BrowserSession.expires_at > bindparam("now")
)


def hash_token(token: str) -> str:
    """Hashes a cookie, an API token or a link's token, as the database holds it."""
    return hashlib.sha256(token.encode()).hexdigest()


def user_of_session(db: Session, cookie: str) -> User | None:
    """Finds who is signed in with this cookie, limited to the session's scope."""
    return holder_of(_find_session(db, cookie))


def start_session(db: Session, user: User, old_cookie: str) -> str:
    """Starts a session that opens `user.scope`, and what their session in this browser did.

    Returns its cookie. That is always a new one, since somebody else may have planted the old one.
    """
    db.flush()
    scope = user.scope
    earlier = _find_session(db, old_cookie)
    if earlier and earlier.user_id == user.id:
        scope = scope_union(scope, earlier.scope)
    end_session(db, old_cookie)
    token = secrets.token_urlsafe(32)
    expires_at = now() + LIFETIME
    db.add(
        BrowserSession(token_hash=hash_token(token), user=user, scope=scope, expires_at=expires_at)
    )
    return token


def _find_session(db: Session, cookie: str) -> BrowserSession | None:
    return db.scalar(_LIVE, {"hash": hash_token(cookie), "now": now()})


def end_session(db: Session, cookie: str) -> None:
    """Deletes this cookie's session, and all that have expired."""
    this_one = BrowserSession.token_hash == hash_token(cookie)
    db.execute(delete(BrowserSession).where(or_(this_one, BrowserSession.expires_at < now())))
