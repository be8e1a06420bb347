"""Answers a form whose session has ended, or has been replaced, without losing its text.

Nothing is stored for a sender who is not signed in. The text goes back to the browser, and only if
one of our own pages wrote it: another site must not get its words into a form, ready to send.
"""

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from portal.credentials.sessions import COOKIE
from portal.web.bodies import SMALL_BODY, admit_small_body
from portal.web.context import SignInNeededError
from portal.web.csrf import OutOfDateError, is_from_our_page, is_same_origin
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.receipts import earlier_answer
from portal.web.refusals import Refusal, refuse
from portal.web.senders import sender_of
from portal.web.sent import SentForm, own_address, path_and_query, sent_form
from portal.web.urls import url_for

ENDED = "Your session had ended, so nothing was saved. Sign in again to go on."
NOT_TAKEN = (
    "Your session had ended, so your upload or form was not taken. Sign in and send it again."
)
REPLACED = (
    "You signed in or out after this page was opened, so nothing was saved. "
    "Check the form, and send it again."
)
_MAX_KEPT = SMALL_BODY - 4096  # it comes back from a stranger, along with an email and a password


async def answer_ended_session(request: Request) -> Response:
    """Asks the sender of a form to sign in, and keeps the form's text if it can."""
    if sent_form(request) is None and (answer := await _read_small_form(request)):
        return answer
    sent = sent_form(request)
    if sent and sent.text:
        return sign_in_to_go_on(request, sent, Refusal(401, ENDED))
    referer = own_address(path_and_query(request.headers.get("referer", "")))
    address = sent.page if sent and sent.page else referer
    page = (address or "").partition("?")[0]
    return redirect(url_for("sign_in", query={"next": page or None}), warning=NOT_TAKEN)


async def answer_out_of_date(request: Request, error: OutOfDateError) -> Response:
    """Answers a form whose token belongs to another session than the browser has."""
    sent = sent_form(request)
    if sent is None:
        return await refuse(request, Refusal(error.status_code, error.detail))
    # The first click of two may be what replaced the session.
    if sent.action == url_for("sign_out") and not await _is_signed_in(request):
        return redirect(url_for("sign_in"))
    if sent.action == url_for("sign_in") and await _is_signed_in(request):
        return redirect(sent.page or url_for("home"), warning="You are signed in already.")
    # No form with a file does that, and its file is closed by now.
    if not sent.had_files and (answer := await earlier_answer(request, await request.form())):
        return answer
    return await refuse(request, Refusal(error.status_code, REPLACED))


def sign_in_to_go_on(
    request: Request, sent: SentForm, refusal: Refusal, email: str = ""
) -> Response:
    """Renders a page that shows the text, and carries it through signing in back to its form."""
    kept = sent.as_json()
    can_go_on = sent.page is not None and len(kept.encode()) <= _MAX_KEPT
    page = {"sent": sent, "kept": kept if can_go_on else None, "error": refusal.message}
    return render(request, "session_ended.html", refusal.status, user=None, email=email, **page)


async def _is_signed_in(request: Request) -> bool:
    try:
        await sender_of(request, request.app.state.services)
    except SignInNeededError:
        return False
    return True


async def _read_small_form(request: Request) -> Response | None:
    """Notes what the form held. Returns its first answer, if this is its second click."""
    could_be_ours = COOKIE in request.cookies or is_same_origin(request)
    if not (could_be_ours and admit_small_body(request)):
        return None
    try:
        async with request.form() as form:
            if not is_from_our_page(request, form):
                return None
            request.state.sent_form = SentForm.of(request, form)
            return await earlier_answer(request, form)
    except (HTTPException, ClientDisconnect, FormError):  # it stalled, or is no form
        return None
