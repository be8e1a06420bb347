"""Signs a browser in and out, by its session cookie."""

from fastapi import Request, Response
from sqlalchemy.orm import Session

from core.db.people import User
from portal.credentials.sessions import COOKIE, end_session, start_session


def sign_browser_in(db: Session, user: User, request: Request, response: Response) -> None:
    """Starts a session for the user, and sets its cookie. The caller commits."""
    cookie = start_session(db, user, request.cookies.get(COOKIE, ""))
    set_cookie(request, response, cookie)


def sign_browser_out(db: Session, request: Request, response: Response) -> None:
    """Ends the browser's session, and deletes its cookie. The caller commits."""
    end_session(db, request.cookies.get(COOKIE, ""))
    response.delete_cookie(COOKIE)


def set_cookie(request: Request, response: Response, token: str) -> None:
    """Sets the session cookie, for HTTPS only if that is how the portal is reached."""
    public_url = request.app.state.services.settings.public_url or ""
    secure = request.url.scheme == "https" or public_url.startswith("https:")
    response.set_cookie(COOKIE, token, httponly=True, samesite="lax", secure=secure)
