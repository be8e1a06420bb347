"""Middleware that sees each answer to a form on its way out."""

import logging

from fastapi import Request
from sqlalchemy.exc import SQLAlchemyError
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from portal.credentials.sessions import COOKIE
from portal.web.notices import NOTICE_HEADER, notice_cookie
from portal.web.receipts import Answer, settle
from portal.web.sent import session_cookie_in

log = logging.getLogger(__name__)


class FormAnswers:
    """Settles the form's receipt, and turns its message into a cookie for the next page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope)

        async def send_settled(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if notice := headers.get(NOTICE_HEADER):
                    del headers[NOTICE_HEADER]
                    session = session_cookie_in(headers) or request.cookies.get(COOKIE, "")
                    headers.append("set-cookie", notice_cookie(notice, session))
                await _settle(request, Answer(message["status"], headers.get("location"), notice))
            await send(message)

        try:
            await self.app(scope, receive, send_settled)
        except Exception:
            await _settle(request, Answer(500))
            raise


async def _settle(request: Request, answer: Answer) -> None:
    if getattr(request.state, "receipt", None) is None:
        return
    try:
        await settle(request, answer)
    except SQLAlchemyError:  # what the route did stands, so its answer must still go out
        log.exception("The receipt of a form could not be settled")
    request.state.receipt = None
