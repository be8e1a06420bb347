"""Signing in and out, and asking for a new password."""

import re

from fastapi import APIRouter, Request, Response

from portal.accounts import sessions, throttle
from portal.accounts.authentication import authenticate, network_address
from portal.accounts.invitations import reset_mails
from portal.mail.status import mail_server_problem
from portal.web.context import Db, ServicesOf, Visitor
from portal.web.forms import FormError, Typed
from portal.web.pages import redirect, render

router = APIRouter()

RESET_QUEUED = (
    "If an account has that address, a link is queued for it. "
    "If none comes within a few minutes, ask your instructor, who can see why."
)


@router.get("/sign-in")
def sign_in_page(request: Request, visitor: Visitor, next: str = "/") -> Response:
    if visitor:
        return redirect(_own_path(next))
    return render(request, "accounts/sign_in.html", email="", next=next)


@router.post("/sign-in")
def sign_in(
    request: Request, db: Db, email: Typed = "", password: Typed = "", next: Typed = "/"
) -> Response:
    try:
        user = authenticate(request, db, email, password)
    except FormError as refusal:
        page = {"email": email, "next": next, "error": str(refusal)}
        return render(request, "accounts/sign_in.html", refusal.status, **page)
    response = redirect(_own_path(next))
    sessions.sign_in(db, user, request, response)
    db.commit()
    return response


@router.get("/forgot")
def forgot_page(request: Request, db: Db, services: ServicesOf) -> Response:
    can_mail = bool(services.settings.smtp_url)
    is_mail_stuck = can_mail and mail_server_problem(db) is not None
    return render(request, "accounts/forgot.html", can_mail=can_mail, is_mail_stuck=is_mail_stuck)


@router.post("/forgot")
def forgot(request: Request, db: Db, services: ServicesOf, email: Typed = "") -> Response:
    """The same answer whether or not there is such an account."""
    if throttle.may_try(db, f"reset {email.strip()}", network_address(request)):
        services.queue.commit_and_send(db, *reset_mails(db, services.settings, email))
    return redirect("/forgot", RESET_QUEUED)


@router.post("/sign-out")
def sign_out(request: Request, db: Db) -> Response:
    sessions.end_session(db, request)
    db.commit()
    response = redirect("/sign-in")
    response.delete_cookie(sessions.COOKIE)
    return response


def _own_path(target: str) -> str:
    """A link to the sign-in page must not be able to lead on to another site."""
    return target if re.fullmatch(r"(/[\w.-]+)+", target, re.ASCII) else "/"
