"""Renders templates."""

import re
import secrets
import shlex
from datetime import datetime
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from core.db.base import now
from core.results.diff_view import view_of
from core.results.similarity import percent
from core.text import display
from core.text.times import in_words, with_zone
from portal.accounts.sessions import COOKIE, set_cookie
from portal.problems.statement import statement_html
from portal.web.csrf import csrf_token
from portal.web.notices import NOTICE_HEADER, Notice, forget_notice, waiting_notice
from portal.web.refill import refilled
from portal.web.sent import hidden_fields, sent_form
from portal.web.stamps import stamp
from portal.web.times import as_typed


def moment(when: datetime, zone: str) -> Markup:
    return Markup('<time datetime="{}">{}</time>').format(when.isoformat(), in_words(when, zone))


def points(value: float | None) -> str:
    return "–" if value is None else f"{value:.10g}"


def site_of(request: Request) -> str:
    configured: str | None = request.app.state.services.settings.public_url
    return configured or str(request.base_url).rstrip("/")


def with_code(message: str) -> Markup:
    """A message, with what stands between backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


templates = Environment(
    loader=PackageLoader("portal"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters.update(
    moment=moment,
    deadline=with_zone,
    as_typed=as_typed,
    points=points,
    score_percent=percent,
    pair=lambda value: (value, value),
    with_code=with_code,
    counted=display.counted,
    duration=display.duration,
    listed=display.listed,
    markdown=statement_html,
    shell_word=shlex.quote,
    visible=display.visible,
    diff_view=view_of,
    grouped="{:,}".format,
    plain="{:g}".format,
)
templates.globals.update(now=now, form_stamp=stamp)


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
