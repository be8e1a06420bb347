"""Middleware that decides whether a request's body is read at all, how much, and for how long.

It does its waiting in the event loop, so a body that stalls holds no thread and no connection to
the database.
"""

from contextlib import AsyncExitStack, suppress
from datetime import timedelta

from anyio import fail_after
from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.db.base import now
from core.jobs.limits import MB
from core.services import Services
from core.storage.remote_blobs import BLOBS
from core.uploads.unpack import MAX_UPLOAD
from portal.web.senders import is_open_to_all, place_in_flight, sender_of

IDLE_SECONDS = 30
SMALL_BODY = 64 << 10
"""No more than the web server buffers anyway. It is all that a stranger may send."""
_SEND_LESS = "Send only the source files. Leave out data, jars and build folders such as target/."


def admit_small_body(request: Request) -> bool:
    """Lets a stranger's body be read after all, provided that it declares itself small."""
    declared = _declared_length(request)
    is_small = declared is not None and declared <= SMALL_BODY
    request.state.is_open_to_all = is_small
    return is_small


def _declared_length(request: Request) -> int | None:
    is_chunked = "transfer-encoding" in request.headers
    return None if is_chunked else int(request.headers.get("content-length", 0))


class BodyGuard:
    """Guards each request's body against strangers, excess and stalling.

    A route may raise `request.state.body_limit` before it reads, and learns `received_at`.
    """

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self.app = app
        self.services = services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        async with AsyncExitStack() as held:
            body = _Body(Request(scope, receive, send), send, self.services, held)
            await self.app(scope, body.receive, body.send)


class _Body:
    """One request's body. Refusals are raised where the application reads, for its own pages."""

    def __init__(
        self, request: Request, send: Send, services: Services, held: AsyncExitStack
    ) -> None:
        self._request = request
        self._send = send
        self._services = services
        self._held = held
        self._declared = _declared_length(request)
        self._is_small = self._declared is not None and self._declared <= SMALL_BODY
        self._is_complete = self._declared == 0
        self._is_admitted = False
        self._has_stalled = False
        self._received = 0
        self._our_delay = timedelta()
        request.state.received_at = now()

    async def receive(self) -> Message:
        if self._is_complete:  # all that can still come is the news that the client has gone
            return await self._request.receive()
        if not self._is_admitted:
            await self._admit()
            self._is_admitted = True
        try:
            message = await self._next_message()
        except TimeoutError:
            self._has_stalled = True
            advice = f"Nothing arrived for {IDLE_SECONDS} seconds, so nothing was stored."
            raise HTTPException(408, f"{advice} Send it again.") from None
        self._received += len(message.get("body", b""))
        self._check_size(self._received)
        # A deadline is not missed because the sender's check had to wait for the database.
        self._request.state.received_at = now() - self._our_delay
        # A large body keeps its place until the answer, since it lies on the disk until then.
        if self._is_complete and self._is_small:
            await self._held.aclose()
        return message

    async def send(self, message: Message) -> None:
        """Passes the answer on, and closes the connection if the body has not ended by then."""
        if self._is_complete:
            await self._send(message)
        elif message["type"] == "http.response.start":
            MutableHeaders(scope=message)["Connection"] = "close"
            await self._send(message)
        elif message["type"] == "http.response.body" and not message.get("more_body"):
            await self._send({**message, "more_body": True})
            await self._held.aclose()
            await self._discard_the_rest()
            await self._send({"type": "http.response.body"})
        else:
            await self._send(message)

    async def _admit(self) -> None:
        request = self._request
        path = request.scope["path"]
        is_open = is_open_to_all(path) or getattr(request.state, "is_open_to_all", False)
        if is_open:
            request.state.body_limit = SMALL_BODY
        if is_open or path.startswith(f"{BLOBS}/"):  # that route checks its secret
            self._check_size(self._declared or 0)
            return
        asked_at = now()
        user = await sender_of(request, self._services)
        self._check_size(self._declared or 0)
        await self._held.enter_async_context(place_in_flight(user, self._is_small))
        self._our_delay = now() - asked_at

    async def _next_message(self) -> Message:
        with fail_after(IDLE_SECONDS):
            message = await self._request.receive()
        self._is_complete = not message.get("more_body")
        return message

    async def _discard_the_rest(self) -> None:
        """Reads the rest of the body and drops it.

        A browser reads the answer only once it has sent everything, so closing would lose it.
        """
        with suppress(TimeoutError):
            while not (self._is_complete or self._has_stalled):
                await self._next_message()

    def _check_size(self, size: int) -> None:
        limit = getattr(self._request.state, "body_limit", MAX_UPLOAD)
        if size <= limit:
            return
        if limit == SMALL_BODY:
            raise HTTPException(413, f"The form is larger than {limit >> 10} KB. Shorten it.")
        advice = _SEND_LESS if limit == MAX_UPLOAD else "Compress it with gzip."
        if self._request.url.path.endswith("/report"):
            advice = "Save the PDF with smaller pictures."
        raise HTTPException(413, f"The upload is larger than {limit // MB:,} MB. {advice}")
