"""Signs somebody in whose session ended under a form, and gives them the form back as it was."""

from anyio import to_thread
from fastapi import APIRouter, Request, Response

from portal.accounts.authentication import authenticate
from portal.web.context import database_session
from portal.web.csrf import OutOfDateError, is_from_our_page
from portal.web.ended_sessions import sign_in_to_go_on
from portal.web.exceptions import FormError
from portal.web.paths import PATHS
from portal.web.raw_forms import Typed, WholeForm
from portal.web.refusals import Refusal, back_to_form, error_page
from portal.web.sent import SentForm, session_cookie_in
from portal.web.session_cookie import set_cookie, sign_browser_in

router = APIRouter()

BACK = "You are signed in again. Nothing is saved yet: check the form, and send it."
PAGE_GONE = "You are signed in again, but the form’s page is gone, or is not yours to see."


@router.post(PATHS["resume_form"])
async def resume(
    request: Request, form: WholeForm, email: Typed = "", password: Typed = ""
) -> Response:
    # A token cannot be asked for: the browser may have no cookie left to derive one from.
    if not is_from_our_page(request, form):
        raise OutOfDateError
    request.state.sent_form = sent = SentForm.from_json(str(form.get("kept", "")))
    signed_in = Response()

    def sign_in() -> None:
        sign_browser_in(db, authenticate(request, db, email, password), request, signed_in)
        db.commit()

    try:
        # A session of its own, since one must not be held while the form's page waits for another.
        async with database_session(request.app.state.services) as db:
            await to_thread.run_sync(sign_in)
    except FormError as error:
        return sign_in_to_go_on(request, sent, Refusal(error.status, str(error)), email)
    cookie = session_cookie_in(signed_in.headers) or ""
    response = await back_to_form(request, sent, Refusal(200, BACK), cookie)
    response = response or error_page(request, Refusal(404, PAGE_GONE))
    set_cookie(request, response, cookie)
    return response
