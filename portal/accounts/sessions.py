"""Server-side sessions. The database holds only a hash of each cookie."""

import hashlib
import secrets
from datetime import timedelta

from fastapi import Request, Response
from sqlalchemy import bindparam, delete, or_, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.people import BrowserSession, User
from portal.accounts.scope import holder_of, joined

COOKIE = "mapgrade_session"
LIFETIME = timedelta(days=14)
_LIVE = select(BrowserSession).where(
    BrowserSession.token_hash == bindparam("hash"), BrowserSession.expires_at > bindparam("now")
)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def user_of_session(db: Session, cookie: str) -> User | None:
    return holder_of(_find_session(db, cookie))


def sign_in(db: Session, user: User, request: Request, response: Response) -> None:
    """Starts a session that opens `user.scope`, and what their session in this browser did.

    Always under a new cookie, since somebody else may have planted the old one.
    """
    db.flush()
    scope = user.scope
    earlier = _find_session(db, request.cookies.get(COOKIE, ""))
    if earlier and earlier.user_id == user.id:
        scope = joined(scope, earlier.scope)
    end_session(db, request)
    token = secrets.token_urlsafe(32)
    expires_at = now() + LIFETIME
    db.add(BrowserSession(token_hash=hashed(token), user=user, scope=scope, expires_at=expires_at))
    set_cookie(request, response, token)


def _find_session(db: Session, cookie: str) -> BrowserSession | None:
    return db.scalar(_LIVE, {"hash": hashed(cookie), "now": now()})


def end_session(db: Session, request: Request) -> None:
    this_one = BrowserSession.token_hash == hashed(request.cookies.get(COOKIE, ""))
    db.execute(delete(BrowserSession).where(or_(this_one, BrowserSession.expires_at < now())))


def set_cookie(request: Request, response: Response, token: str) -> None:
    public_url = request.app.state.services.settings.public_url or ""
    secure = request.url.scheme == "https" or public_url.startswith("https:")
    response.set_cookie(COOKIE, token, httponly=True, samesite="lax", secure=secure)
