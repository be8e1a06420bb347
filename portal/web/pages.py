"""Renders templates."""

import secrets
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from portal.credentials.sessions import COOKIE
from portal.web.csrf import csrf_token
from portal.web.notices import NOTICE_HEADER, Notice, forget_notice, waiting_notice
from portal.web.refill import refilled
from portal.web.sent import hidden_fields, sent_form
from portal.web.session_cookie import set_cookie
from portal.web.templating import templates


def site_url(request: Request) -> str:
    """Gives the portal's public address, for a link that is used outside its pages."""
    configured: str | None = request.app.state.services.settings.public_url
    return configured or str(request.base_url).rstrip("/")


def render(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    """Draws a page. If its status refuses a form that is on it, that form keeps its input."""
    cookie = request.cookies.get(COOKIE) or secrets.token_urlsafe(32)
    notice = waiting_notice(request)
    shared = {
        "user": getattr(request.state, "user", None),
        "csrf": hidden_fields(request, csrf_token(cookie)),
        "query": request.query_params,
        "error": None,
        "passed_notice": notice,
    }
    html = templates.get_template(template).render(shared | context)
    if status >= 400 and template != "error.html" and (sent := sent_form(request)):
        html = refilled(html, sent)
    response = HTMLResponse(html, status)
    if cookie != request.cookies.get(COOKIE) and request.method == "GET":
        set_cookie(request, response, cookie)
    if notice:
        forget_notice(response)
    return response


def redirect(path: str, success: str = "", *, warning: str = "") -> Response:
    """Leads to a page, which shows the message once. That is stored, so it must hold no secret."""
    notice = Notice("warn", warning) if warning else Notice("good", success)
    headers = {NOTICE_HEADER: notice.encoded()} if notice.message else None
    return RedirectResponse(path, 303, headers)
