"""Signing in and out, and asking for a new password."""

import re

from fastapi import APIRouter, Request, Response

from portal.accounts import throttle
from portal.accounts.authentication import authenticate, network_address
from portal.accounts.invitations import reset_mails
from portal.mail.status import mail_server_problem
from portal.web.context import AppServices, Db, Visitor
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import Typed
from portal.web.session_cookie import sign_browser_in, sign_browser_out

router = APIRouter()

RESET_QUEUED = (
    "If an account has that address, a link is queued for it. "
    "If none comes within a few minutes, ask your instructor, who can see why."
)


@router.get(PATHS["sign_in"])
def sign_in_page(request: Request, visitor: Visitor, next: str = "/") -> Response:
    if visitor:
        return redirect(_own_path(next))
    return render(request, "sign_in/sign_in.html", email="", next=next)


@router.post(PATHS["sign_in"])
def sign_in(
    request: Request, db: Db, email: Typed = "", password: Typed = "", next: Typed = "/"
) -> Response:
    try:
        user = authenticate(request, db, email, password)
    except FormError as refusal:
        page = {"email": email, "next": next, "error": str(refusal)}
        return render(request, "sign_in/sign_in.html", refusal.status, **page)
    response = redirect(_own_path(next))
    sign_browser_in(db, user, request, response)
    db.commit()
    return response


@router.get(PATHS["forgot_password"])
def forgot_page(request: Request, db: Db, services: AppServices) -> Response:
    can_mail = bool(services.settings.smtp_url)
    is_mail_stuck = can_mail and mail_server_problem(db) is not None
    return render(request, "sign_in/forgot.html", can_mail=can_mail, is_mail_stuck=is_mail_stuck)


@router.post(PATHS["forgot_password"])
def forgot(request: Request, db: Db, services: AppServices, email: Typed = "") -> Response:
    """The same answer whether or not there is such an account."""
    if throttle.may_try(db, f"reset {email.strip()}", network_address(request)):
        services.queue.commit_and_send(db, *reset_mails(db, services.settings, email))
    return redirect("/forgot", RESET_QUEUED)


@router.post(PATHS["sign_out"])
def sign_out(request: Request, db: Db) -> Response:
    response = redirect("/sign-in")
    sign_browser_out(db, request, response)
    db.commit()
    return response


def _own_path(target: str) -> str:
    """A link to the sign-in page must not be able to lead on to another site."""
    return target if re.fullmatch(r"(/[\w.-]+)+", target, re.ASCII) else "/"
