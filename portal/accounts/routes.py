"""The page on which people look after their own passwords, tokens and mail."""

from fastapi import APIRouter, Request, Response
from sqlalchemy.orm import Session

from core.db.people import User
from core.settings import Settings
from portal.accounts import client_wheel, own_account
from portal.accounts.dependencies import NetworkAddress
from portal.accounts.forms import ChangePasswordForm, MailChoiceForm, NewTokenForm, UnlockCourseForm
from portal.accounts.hashing import MIN_PASSWORD
from portal.credentials.scope import count_locked_courses, memberships_of
from portal.credentials.tokens import tokens_of
from portal.web.context import AppServices, Db, Id, SignedIn
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, render, site_url
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.session_cookie import sign_browser_in
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["account"])
def account_page(request: Request, db: Db, services: AppServices, user: SignedIn) -> Response:
    return _render_account(request, db, services.settings, user)


@router.get(PATHS["download_client"])
def download_client(wheel: str) -> Response:
    """Sends the wheel that students install. Anybody may fetch it, since pip cannot sign in."""
    if wheel != client_wheel.file_name():
        raise NotFoundError
    return Response(client_wheel.content(), media_type="application/zip")


@router.post(PATHS["choose_mail"])
def choose_mail(db: Db, user: SignedIn, form: Posted[MailChoiceForm]) -> Response:
    wants_mail = bool(form.validated().wants_mail)
    user.wants_mail = wants_mail
    db.commit()
    choice = "You will" if wants_mail else "You will not"
    return redirect(url_for("account"), f"Saved. {choice} be mailed when a result is ready.")


@router.post(PATHS["change_password"])
def change_password(
    request: Request,
    db: Db,
    user: SignedIn,
    network_address: NetworkAddress,
    form: Posted[ChangePasswordForm],
) -> Response:
    """Changes a password. That ends its sessions, so this browser is given a new one."""
    user.scope = own_account.change_password(db, user, form.validated(), network_address)
    done = "Your password is changed. Other sessions and tokens made with it are ended."
    response = redirect(url_for("account"), done)
    sign_browser_in(db, user, request, response)
    db.commit()
    return response


@router.post(PATHS["unlock_course"])
def unlock_course(
    request: Request,
    db: Db,
    user: SignedIn,
    network_address: NetworkAddress,
    form: Posted[UnlockCourseForm],
) -> Response:
    """Adds what another of their passwords opens to this browser's session."""
    user.scope = own_account.unlock_course(db, user, form.validated(), network_address)
    done = "That password's courses are open too, until you sign out."
    response = redirect(url_for("courses"), done)
    sign_browser_in(db, user, request, response)
    db.commit()
    return response


@router.post(PATHS["create_token"])
def create_token(
    request: Request, db: Db, services: AppServices, user: SignedIn, form: Posted[NewTokenForm]
) -> Response:
    """Makes a token and shows it. There is no redirect, whose message would be stored."""
    token = own_account.create_token(db, user, form.validated())
    db.commit()
    return _render_account(request, db, services.settings, user, token)


@router.post(PATHS["revoke_token"])
def revoke_token(db: Db, user: SignedIn, token_id: Id) -> Response:
    name = own_account.revoke_token(db, user, token_id)
    if name is None:
        return redirect(url_for("account"), "That token has been revoked already.")
    db.commit()
    return redirect(url_for("account"), f"The token “{name}” is revoked.")


def _render_account(
    request: Request, db: Session, settings: Settings, user: User, new_token: str | None = None
) -> Response:
    has_address = bool(user.email) or any(each.email for each in memberships_of(db, user))
    return render(
        request,
        "accounts/account.html",
        shortest=MIN_PASSWORD,
        tokens=tokens_of(db, user),
        new_token=new_token,
        locked_count=count_locked_courses(db, user),
        can_mail=has_address and bool(settings.smtp_url),
        site=site_url(request),
        wheel=url_for("download_client", wheel=client_wheel.file_name()),
    )
