"""Signs somebody in whose session ended under a form, and gives them the form back as it was."""

from anyio import to_thread
from fastapi import APIRouter, Request, Response
from sqlalchemy.orm import Session

from portal.accounts.authentication import authenticate
from portal.accounts.dependencies import NetworkAddress
from portal.credentials.sessions import COOKIE, start_session
from portal.sign_in.forms import ResumeForm
from portal.web.context import AppServices, database_session
from portal.web.csrf import OutOfDateError, is_from_our_page
from portal.web.ended_sessions import sign_in_to_go_on
from portal.web.exceptions import FormError
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.refusals import Refusal, back_to_form, error_page
from portal.web.sent import SentForm
from portal.web.session_cookie import set_cookie

router = APIRouter()

BACK = "You are signed in again. Nothing is saved yet: check the form, and send it."
PAGE_GONE = "You are signed in again, but the form’s page is gone, or is not yours to see."


@router.post(PATHS["resume_form"])
async def resume_form(
    request: Request,
    services: AppServices,
    network_address: NetworkAddress,
    form: Posted[ResumeForm],
) -> Response:
    """Signs somebody in, and draws the page of the form that they had sent, filled in."""
    login = form.validated()
    # A token cannot be asked for: the browser may have no cookie left to derive one from.
    if not is_from_our_page(request, await request.form()):
        raise OutOfDateError
    kept = SentForm.from_json(login.kept)
    request.state.sent_form = kept
    try:
        # A session of its own, since one must not be held while the form's page waits for another.
        async with database_session(services) as db:
            cookie = await to_thread.run_sync(_sign_in, request, db, login, network_address)
    except FormError as error:
        return sign_in_to_go_on(request, kept, Refusal(error.status, str(error)), login.email)
    response = await back_to_form(request, kept, Refusal(200, BACK), cookie)
    if response is None:
        response = error_page(request, Refusal(404, PAGE_GONE))
    set_cookie(request, response, cookie)
    return response


def _sign_in(request: Request, db: Session, login: ResumeForm, network_address: str) -> str:
    """Checks the password and starts a session. Returns its cookie."""
    user = authenticate(db, login.email, login.password, network_address)
    cookie = start_session(db, user, request.cookies.get(COOKIE, ""))
    db.commit()
    return cookie
