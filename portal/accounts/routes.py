"""The page on which people look after their own passwords, tokens and mail."""

from fastapi import APIRouter, Request, Response

from core.db.people import User
from portal.accounts import passwords
from portal.accounts.authentication import check_password
from portal.accounts.hashing import MIN_PASSWORD
from portal.audit.log import Topic, named, record
from portal.credentials import tokens
from portal.credentials.scope import (
    count_locked_courses,
    covers,
    describe_scope,
    memberships_of,
    scope_intersection,
)
from portal.web.cleaning import one_line
from portal.web.context import Db, Id, SignedIn
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render, site_url
from portal.web.paths import PATHS
from portal.web.raw_forms import Typed
from portal.web.session_cookie import sign_browser_in

router = APIRouter()

MAX_TOKENS = 20


@router.get(PATHS["account"])
def account_page(request: Request, db: Db, user: SignedIn) -> Response:
    return _page(request, db, user)


@router.post(PATHS["choose_mail"])
def choose_mail(db: Db, user: SignedIn, wants_mail: Typed = "") -> Response:
    user.wants_mail = bool(wants_mail)
    db.commit()
    choice = "You will" if wants_mail else "You will not"
    return redirect("/account", f"Saved. {choice} be mailed when a result is ready.")


@router.post(PATHS["change_password"])
def change_password(
    request: Request, db: Db, user: SignedIn, current: Typed = "", password: Typed = ""
) -> Response:
    known = check_password(request, db, user, current)
    scope = known and scope_intersection(known, user.scope)
    if scope is None:
        raise FormError("That is not your current password.")
    passwords.change_password(db, user, scope, password)
    detail = f"{named(user)} changed their password for {describe_scope(db, user, scope)}"
    record(db, user, Topic.ACCOUNTS, detail, about=[user])
    response = redirect(
        "/account", "Your password is changed. Other sessions and tokens made with it are ended."
    )
    user.scope = scope
    sign_browser_in(db, user, request, response)
    db.commit()
    return response


@router.post(PATHS["unlock_course"])
def unlock_course(request: Request, db: Db, user: SignedIn, password: Typed = "") -> Response:
    """Adds what another of their passwords opens to this browser's session."""
    scope = check_password(request, db, user, password)
    if scope is None:
        raise FormError("That is none of your passwords. The course's instructor can reset it.")
    if covers(user.scope, scope):
        db.commit()  # the attempt was no wrong guess
        raise FormError("You are signed in with that password already. Give the other course's.")
    response = redirect("/courses", "That password's courses are open too, until you sign out.")
    user.scope = scope
    sign_browser_in(db, user, request, response)
    db.commit()
    return response


@router.post(PATHS["create_token"])
def new_token(request: Request, db: Db, user: SignedIn, name: Typed = "") -> Response:
    if len(tokens.tokens_of(db, user)) >= MAX_TOKENS:
        raise FormError(f"You have {MAX_TOKENS} tokens. Revoke one first.")
    name = one_line(name, "a name")
    token = tokens.issue_token(db, user, name)
    detail = f"{named(user)} made the token “{name}” for {describe_scope(db, user, user.scope)}"
    record(db, user, Topic.ACCOUNTS, detail, about=[user])
    db.commit()
    return _page(request, db, user, token)


@router.post(PATHS["revoke_token"])
def revoke_token(db: Db, user: SignedIn, token_id: Id) -> Response:
    token = next((each for each in tokens.tokens_of(db, user) if each.id == token_id), None)
    if token is None:
        return redirect("/account", "That token has been revoked already.")
    name = token.name
    db.delete(token)
    record(db, user, Topic.ACCOUNTS, f"{named(user)} revoked the token “{name}”", about=[user])
    db.commit()
    return redirect("/account", f"The token “{name}” is revoked.")


def _page(request: Request, db: Db, user: User, token: str | None = None) -> Response:
    has_address = user.email or any(each.email for each in memberships_of(db, user))
    return render(
        request,
        "accounts/account.html",
        shortest=MIN_PASSWORD,
        tokens=tokens.tokens_of(db, user),
        token=token,
        locked=count_locked_courses(db, user),
        can_mail=bool(has_address and request.app.state.services.settings.smtp_url),
        site=site_url(request),
    )
