"""Signing in and out, and asking for a new password."""

import re

from fastapi import APIRouter, Request, Response

from portal.accounts import throttle
from portal.accounts.authentication import authenticate
from portal.accounts.dependencies import NetworkAddress
from portal.accounts.invitations import reset_mails
from portal.mail.status import mail_server_problem
from portal.sign_in.forms import ForgotPasswordForm, SignInForm
from portal.web.context import AppServices, Db, Visitor
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.session_cookie import sign_browser_in, sign_browser_out
from portal.web.urls import url_for

router = APIRouter()

_HOME = url_for("home")
RESET_QUEUED = (
    "If an account has that address, a link is queued for it. "
    "If none comes within a few minutes, ask your instructor, who can see why."
)


@router.get(PATHS["sign_in"])
def sign_in_page(request: Request, visitor: Visitor, next: str = _HOME) -> Response:
    if visitor:
        return redirect(_own_path(next))
    return render(request, "sign_in/sign_in.html", email="", next=next)


@router.post(PATHS["sign_in"])
def sign_in(
    request: Request, db: Db, network_address: NetworkAddress, form: Posted[SignInForm]
) -> Response:
    login = form.validated()
    try:
        user = authenticate(db, login.email, login.password, network_address)
    except FormError as refusal:
        return render(
            request,
            "sign_in/sign_in.html",
            refusal.status,
            email=login.email,
            next=login.next,
            error=str(refusal),
        )
    response = redirect(_own_path(login.next))
    sign_browser_in(db, user, request, response)
    db.commit()
    return response


@router.get(PATHS["forgot_password"])
def forgot_page(request: Request, db: Db, services: AppServices) -> Response:
    can_mail = bool(services.settings.smtp_url)
    is_mail_stuck = can_mail and mail_server_problem(db) is not None
    return render(request, "sign_in/forgot.html", can_mail=can_mail, is_mail_stuck=is_mail_stuck)


@router.post(PATHS["forgot_password"])
def ask_for_link(
    db: Db, services: AppServices, network_address: NetworkAddress, form: Posted[ForgotPasswordForm]
) -> Response:
    """Mails a password link. The answer is the same whether or not there is such an account."""
    email = form.validated().email
    if throttle.may_try(db, f"reset {email.strip()}", network_address):
        services.queue.commit_and_send(db, *reset_mails(db, services.settings, email))
    return redirect(url_for("forgot_password"), RESET_QUEUED)


@router.post(PATHS["sign_out"])
def sign_out(request: Request, db: Db) -> Response:
    response = redirect(url_for("sign_in"))
    sign_browser_out(db, request, response)
    db.commit()
    return response


def _own_path(target: str) -> str:
    """Gives `target` if it is a path on this site, and otherwise the home page.

    A link to the sign-in page must not be able to lead on to another site.
    """
    return target if re.fullmatch(r"(/[\w.-]+)+", target, re.ASCII) else _HOME
