"""Answers a refused form with its own page, the reason, and everything that was typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus

from anyio import to_thread
from bs4 import Tag
from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from portal.credentials.sessions import COOKIE
from portal.web import refill
from portal.web.pages import render
from portal.web.redrawing import draw_page
from portal.web.sent import SentForm, sent_form
from portal.web.stamps import Change
from portal.web.templating import templates

_TYPED_INTO = "textarea, input:not([type=hidden], [type=checkbox], [type=radio])"


@dataclass(frozen=True)
class Refusal:
    """Why a request was refused, and the status to answer with."""

    status: int
    message: str
    changes: Sequence[Change] = ()
    """What somebody else changed meanwhile, if that is the reason."""


async def refuse(request: Request, refusal: Refusal) -> Response:
    """Answers with the form's page, or the error page if there is no form or its page is gone."""
    sent = sent_form(request)
    cookie = request.cookies.get(COOKIE, "")
    response = await back_to_form(request, sent, refusal, cookie) if sent else None
    return response or error_page(request, refusal)


async def back_to_form(
    request: Request, sent: SentForm, refusal: Refusal, cookie: str
) -> Response | None:
    """Draws the form's page with the refusal and the input. None if that page is gone."""
    drawn = await draw_page(request, sent.page, cookie) if sent.page else None
    if drawn is None:
        return None
    html = await to_thread.run_sync(_with_refusal, drawn.html, sent, refusal)
    response = HTMLResponse(html, refusal.status)
    for header in drawn.cookies:
        response.headers.append("set-cookie", header)
    return response


def error_page(request: Request, refusal: Refusal) -> Response:
    """Renders the error page. It reads nothing from the database, which may be what failed."""
    status = refusal.status
    return render(
        request,
        "error.html",
        status,
        user=getattr(request.state, "user_in_header", None),
        heading="Please correct that" if status == 422 else HTTPStatus(status).phrase.capitalize(),
        message=refusal.message,
        changes=[_described(change, None) for change in refusal.changes],
        sent=sent_form(request),
    )


def _with_refusal(html: str, sent: SentForm, refusal: Refusal) -> str:
    page = refill.parse(html)
    # The browser is now at the address that the form was sent to, not at the page's own.
    for each in page.select("form:not([action])"):
        each["action"] = sent.page or ""
    for reload in page.select("meta[http-equiv=refresh]"):
        reload.decompose()

    form = refill.find_form(page, sent)
    changes = [_described(change, form) for change in refusal.changes]
    if form:
        theirs = {change.name for change in refusal.changes if not change.is_contested}
        refill.fill(page, form, sent, but=theirs)
        if not refusal.changes:
            refill.keep_stamp(form, sent)
        for polling in form.find_parents(attrs={"hx-trigger": True}):
            del polling["hx-get"], polling["hx-trigger"]  # or it would replace the form
    notice = templates.get_template("refusal.html").render(
        message=refusal.message, is_good=refusal.status < 400, changes=changes, sent=sent, form=form
    )
    place = form if form and form.select_one(_TYPED_INTO) else page.main
    (place or page).insert(0, refill.parse(notice))
    return refill.as_html(page)


def _described(change: Change, form: Tag | None) -> dict[str, object]:
    """A change in the words of its form: the field's label, and the text of its choice."""
    label = change.name
    value = change.value
    controls = refill.controls_of(form) if form else []
    control = next((each for each in controls if each["name"] == change.name), None)
    if control and (holder := control.find_parent("label")):
        label = (holder.find("span") or holder).get_text().strip()
    if control and control.get("type") == "checkbox":
        value = "ticked" if value else "not ticked"
    for option in control.select("option") if control else ():
        if option.get("value") == change.value:
            value = option.get_text()
    return {
        "label": label,
        "value": value,
        "is_in_form": control is not None,
        "is_contested": control is not None and change.is_contested,
    }
