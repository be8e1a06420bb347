"""Finds out who sends a request before its body is read, and bounds their bodies in flight."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from anyio import Semaphore, move_on_after, to_thread
from anyio.lowlevel import RunVar
from fastapi import HTTPException, Request
from fastapi.security.utils import get_authorization_scheme_param

from core.api import API
from core.db.people import User
from core.services import Services
from portal.credentials.sessions import COOKIE, user_of_session
from portal.credentials.tokens import user_of_token
from portal.web.context import SignInNeededError, bad_token, database_session, note_user
from portal.web.paths import PATHS
from portal.web.urls import url_for

MAX_IN_FLIGHT = 4
"""For each person on each web server: this many large bodies, and as many small ones."""
WAIT_SECONDS = 2

_OPEN_TO_ALL = [url_for(name) for name in ("sign_in", "sign_out", "forgot_password", "resume_form")]
_ONE_TIME_LINKS = PATHS["welcome"].removesuffix("{token}")
_places: RunVar[WeakValueDictionary[tuple[int, bool], "_Places"]] = RunVar("places")


class _Places:
    """One person's places for bodies of one size. It is forgotten when no request refers to it."""

    def __init__(self) -> None:
        self.free = Semaphore(MAX_IN_FLIGHT)


def is_open_to_all(path: str) -> bool:
    """Whether this is one of the few forms that are sent before signing in."""
    return path in _OPEN_TO_ALL or path.startswith(_ONE_TIME_LINKS)


async def sender_of(request: Request, services: Services) -> User:
    """Finds who sends a request: by token for the API, by cookie for a page. Raises if nobody."""
    is_for_api = request.scope["path"].startswith(f"{API}/")
    async with database_session(services) as db:
        if is_for_api:
            scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
            is_bearer = scheme.lower() == "bearer"
            user = await to_thread.run_sync(user_of_token, db, token) if is_bearer else None
        else:
            user = await to_thread.run_sync(user_of_session, db, request.cookies.get(COOKIE, ""))
    if user is None:
        raise bad_token() if is_for_api else SignInNeededError()
    note_user(request, user)
    return user


@asynccontextmanager
async def place_in_flight(user: User, is_small: bool) -> AsyncIterator[None]:
    """Holds one of a person's places, or raises if none comes free in a moment.

    Small bodies have places of their own, so that long uploads do not keep their sender's forms
    from working.
    """
    if _places.get(None) is None:
        _places.set(WeakValueDictionary())
    places = _places.get().setdefault((user.id, is_small), _Places())
    with move_on_after(WAIT_SECONDS) as wait:
        await places.free.acquire()
    if wait.cancelled_caught:
        advice = f"You have {MAX_IN_FLIGHT} uploads under way. Send this one when they have ended."
        raise HTTPException(429, advice)
    try:
        yield
    finally:
        places.free.release()
