"""The page behind a one-time link, which sets a password or creates the first admin."""

from fastapi import APIRouter, Request, Response
from sqlalchemy.orm import Session

from portal.accounts.hashing import MIN_PASSWORD
from portal.accounts.links import find_link
from portal.courses.creation import time_zones
from portal.sign_in.forms import WelcomeForm
from portal.sign_in.welcome import login_to_show, use_link
from portal.web.context import AppServices, Db
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.session_cookie import sign_browser_in
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["welcome"])
def welcome_page(request: Request, db: Db, token: str) -> Response:
    return _render_welcome(request, db, token)


@router.post(PATHS["welcome"])
def welcome(
    request: Request, db: Db, services: AppServices, token: str, form: Posted[WelcomeForm]
) -> Response:
    """Uses the link, and signs its owner in. After a mistake in the form, the link still works."""
    chosen = form.validated()
    link = find_link(db, token)
    try:
        used = use_link(db, services.blobs, link, chosen)
    except FormError as error:
        db.rollback()
        return _render_welcome(request, db, token, str(error))
    response = redirect(url_for("home"), "Your password is set, and you are signed in.")
    sign_browser_in(db, used.user, request, response)
    services.queue.commit_and_send(db, *used.new_versions)
    return response


def _render_welcome(
    request: Request, db: Session, token: str, error: str | None = None
) -> Response:
    link = find_link(db, token)
    return render(
        request,
        "sign_in/welcome.html",
        422 if error else 200,
        invited=link.user,
        course=link.course,
        login=login_to_show(db, link),
        zones=time_zones(),
        shortest=MIN_PASSWORD,
        error=error,
    )
