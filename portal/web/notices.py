"""Carries a message across a redirect, to be shown once on the page that follows.

It travels in a short-lived cookie, so any web server can show it and no page asks the database.
"""

import hmac
from dataclasses import dataclass
from textwrap import shorten
from urllib.parse import quote, unquote

from fastapi import Request, Response

from portal.credentials.sessions import COOKIE

NOTICE_COOKIE = "mapgrade_notice"
NOTICE_HEADER = "x-mapgrade-notice"
"""How a route's answer hands its message to `FormAnswers`. It never reaches the browser."""
_SECONDS = 60
_MAX_ENCODED = 3500  # browsers drop a cookie of over 4 KB


@dataclass(frozen=True)
class Notice:
    """A message for the top of the next page."""

    tone: str
    """The class that it is shown with: `good` or `warn`."""
    message: str

    def encoded(self) -> str:
        """Encodes it for a header or a cookie, shortened if it would not fit."""
        message = self.message
        while len(text := quote(f"{self.tone} {message}", safe="")) > _MAX_ENCODED:
            message = shorten(message, len(message) * 3 // 4, placeholder=" …")
        return text


def notice_cookie(text: str, session_cookie: str) -> str:
    """Makes the Set-Cookie header for a notice, signed since a subdomain can plant cookies."""
    value = f"{_signature(text, session_cookie)}.{text}"
    return f"{NOTICE_COOKIE}={value}; HttpOnly; Max-Age={_SECONDS}; Path=/; SameSite=lax"


def waiting_notice(request: Request) -> Notice | None:
    """Reads the notice for this page. A fetch in the background leaves it waiting."""
    is_background = "hx-request" in request.headers or "x-requested-with" in request.headers
    if NOTICE_COOKIE not in request.cookies or is_background or request.method != "GET":
        return None
    signature, _, text = request.cookies[NOTICE_COOKIE].partition(".")
    expected = _signature(text, request.cookies.get(COOKIE, ""))
    if not hmac.compare_digest(signature.encode(), expected.encode()):
        return None
    tone, _, message = unquote(text).partition(" ")
    return Notice(tone, message)


def forget_notice(response: Response) -> None:
    """Deletes the notice's cookie, so that it is shown once."""
    response.delete_cookie(NOTICE_COOKIE, httponly=True)


def _signature(text: str, session_cookie: str) -> str:
    return hmac.new(session_cookie.encode(), f"notice {text}".encode(), "sha256").hexdigest()[:32]
