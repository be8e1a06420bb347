"""Draws a page inside the server, as if the browser had asked for it."""

import logging
from dataclasses import dataclass
from urllib.parse import unquote

from anyio import sleep_forever
from fastapi import Request
from starlette.datastructures import Headers
from starlette.types import Message

from portal.credentials.sessions import COOKIE

_CONNECTION = ("type", "asgi", "http_version", "scheme", "client", "server")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class DrawnPage:
    """A page as a browser would have got it."""

    html: str
    cookies: list[str]
    """Its Set-Cookie headers."""


class _NoPageError(Exception):
    """Stops an answer that is a redirect, a refusal or a download before it is gathered."""


async def draw_page(request: Request, address: str, cookie: str) -> DrawnPage | None:
    """Draws the page that the holder of this session cookie gets at an address, if any."""
    path, _, query = address.partition("?")
    headers = {"host": request.headers.get("host", ""), "cookie": f"{COOKIE}={cookie}"}
    scope = {key: request.scope[key] for key in _CONNECTION if key in request.scope}
    scope |= {"method": "GET", "path": unquote(path), "query_string": query.encode()}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    unread: list[Message] = [{"type": "http.request"}]
    blocks: list[bytes] = []
    cookies: list[str] = []

    async def receive() -> Message:
        if not unread:
            await sleep_forever()
        return unread.pop()

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            answer = Headers(raw=message["headers"])
            is_html = answer.get("content-type", "").startswith("text/html")
            if message["status"] != 200 or not is_html or "content-disposition" in answer:
                raise _NoPageError
            cookies.extend(answer.getlist("set-cookie"))
        blocks.append(message.get("body", b""))

    try:
        await request.app(scope, receive, send)
    except _NoPageError:
        return None
    except Exception:  # the caller still has a refusal to deliver, and the text to give back
        log.exception("A form's page could not be drawn again")
        return None
    return DrawnPage(b"".join(blocks).decode(), cookies)
