"""Refuses a form that one of our own pages did not send."""

import hmac
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import FormData

from portal.credentials.sessions import COOKIE
from portal.web.hidden_fields import CSRF_TOKEN
from portal.web.sent import SentForm


class OutOfDateError(HTTPException):
    """The form's token belongs to another session than the browser has now, or to none."""

    def __init__(self) -> None:
        super().__init__(403, "This form is out of date. Go back, reload it and try again.")


def csrf_token(cookie: str) -> str:
    """Derives the forms' token from the session's cookie, which no other site can read."""
    return hmac.new(cookie.encode(), b"csrf", "sha256").hexdigest()


async def verify_csrf(request: Request) -> AsyncIterator[None]:
    """Refuses a form without this session's token.

    It also notes what the form held, for a refusal to show again, unless another site wrote it.
    """
    if request.method in ("GET", "HEAD"):
        yield
        return
    async with request.form() as form:  # closes its uploaded files once the route is done
        if is_from_our_page(request, form):
            request.state.sent_form = SentForm.of(request, form)
        if not is_ours(request, form.get(CSRF_TOKEN)):
            raise OutOfDateError
        yield


def is_from_our_page(request: Request, form: FormData) -> bool:
    """Whether one of our pages sent the form, even one of an earlier session."""
    return is_ours(request, form.get(CSRF_TOKEN)) or is_same_origin(request)


def is_ours(request: Request, token: object) -> bool:
    """Whether the token is this session's, and no other site sent the request."""
    cookie = request.cookies.get(COOKIE)
    # A neighbouring subdomain can plant a cookie that it knows, but cannot forge this header.
    from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if from_elsewhere or not cookie or not isinstance(token, str):
        return False
    return hmac.compare_digest(token.encode(), csrf_token(cookie).encode())


def is_same_origin(request: Request) -> bool:
    """Whether the browser vouches that one of our pages sent the request."""
    if site := request.headers.get("sec-fetch-site"):
        return site == "same-origin"
    # Browsers send that header only over HTTPS and to localhost.
    ours = urlsplit(request.app.state.services.settings.public_url or str(request.base_url))
    return request.headers.get("origin") == f"{ours.scheme}://{ours.netloc}"
