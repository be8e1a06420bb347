"""What a route can ask for: the services, a database session, and who is signed in."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Annotated

from anyio import Semaphore, to_thread
from anyio.lowlevel import RunVar
from fastapi import Depends, HTTPException, Path, Request
from sqlalchemy import event
from sqlalchemy.orm import Session

from core.crowding import asking_for_cores
from core.db.people import User
from core.services import Services
from portal.credentials.sessions import COOKIE, user_of_session
from portal.web.exceptions import NotFoundError

Id = Annotated[int, Path(ge=1, lt=2**31)]

SESSIONS = 12
CROWD = 3
"""With this many sessions open at once, a web server is falling behind."""
_admission: RunVar[Semaphore] = RunVar("admission")


class SignInNeededError(HTTPException):
    """Nobody is signed in, and the request needs somebody.

    It is an `HTTPException`, since FastAPI lets no other out of the reading of a body.
    """

    def __init__(self) -> None:
        super().__init__(401)


def bad_token() -> HTTPException:
    """Makes the API's refusal of a request that has no valid token."""
    advice = "The token is missing, wrong or revoked. Make one on your account page."
    return HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


AppServices = Annotated[Services, Depends(_services)]


@asynccontextmanager
async def database_session(services: Services) -> AsyncIterator[Session]:
    """Opens a database session, once fewer than `SESSIONS` are open.

    Requests queue here, not in threads: those waiting for a connection would take them all.
    """
    if _admission.get(None) is None:
        _admission.set(Semaphore(SESSIONS))
    async with _admission.get():
        is_crowded = SESSIONS - _admission.get().value >= CROWD
        with asking_for_cores(services.settings.data) if is_crowded else nullcontext():
            db = services.session()
            try:
                yield db
            finally:
                await to_thread.run_sync(db.close)


async def _database(request: Request, services: AppServices) -> AsyncIterator[Session]:
    def note_commit(db: Session) -> None:
        if not db.in_nested_transaction():
            request.state.has_committed = True

    async with database_session(services) as db:
        if getattr(request.state, "receipt", None):
            event.listen(db, "after_commit", note_commit)
        yield db


# Closed when the route returns, so that a slow download holds no connection.
Db = Annotated[Session, Depends(_database, scope="function")]


@dataclass(frozen=True)
class UserInHeader:
    """What the error page shows of a user, whose row cannot be read after a rollback."""

    name: str
    is_admin: bool


def note_user(request: Request, user: User | None) -> None:
    """Tells the pages of this request who is signed in."""
    request.state.user = user
    request.state.user_in_header = UserInHeader(user.name, user.is_admin) if user else None


def _visitor(request: Request, db: Db) -> User | None:
    user = user_of_session(db, request.cookies.get(COOKIE, ""))
    note_user(request, user)
    return user


Visitor = Annotated[User | None, Depends(_visitor)]


async def _signed_in(user: Visitor) -> User:
    if user is None:
        raise SignInNeededError
    return user


SignedIn = Annotated[User, Depends(_signed_in)]


async def _admin(user: SignedIn) -> User:
    if not user.is_admin:
        raise NotFoundError
    return user


Admin = Annotated[User, Depends(_admin)]
