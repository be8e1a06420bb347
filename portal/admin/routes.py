"""The admin's pages for accounts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy.orm import Session

from core.db.people import User
from portal.accounts.addresses import doubting_courses
from portal.admin import account_changes
from portal.admin.account_search import SHOW_CHOICES, AccountFilter, find_accounts
from portal.admin.dependencies import AccountInPath
from portal.admin.forms import AccountForm
from portal.credentials.scope import has_password, memberships_of
from portal.web.context import Admin, Db
from portal.web.pages import redirect, render, site_url
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["admin_accounts"])
def accounts_page(
    request: Request, db: Db, _: Admin, asked: Annotated[AccountFilter, Depends()]
) -> Response:
    return render(
        request,
        "admin/accounts.html",
        kept=None,
        asked=asked,
        found=find_accounts(db, asked),
        show_choices=SHOW_CHOICES,
    )


@router.get(PATHS["admin_account"])
def account_page(request: Request, db: Db, person: AccountInPath) -> Response:
    return _render_account(request, db, person)


@router.post(PATHS["admin_account"])
def change_account(
    request: Request, db: Db, admin: Admin, person: AccountInPath, form: Posted[AccountForm]
) -> Response:
    """Saves an account. If that leaves it without a password, shows a link for choosing one."""
    needs_password = account_changes.change_account(db, admin, person, form)
    if needs_password:
        path = account_changes.make_password_link(db, admin, person)
        db.commit()
        done = "Saved. They need a new password, since somebody else could know the old one."
        return _render_account(request, db, person, site_url(request) + path, done)
    db.commit()
    return redirect(url_for("admin_account", user_id=person.id), "Saved.")


@router.post(PATHS["admin_password_link"])
def make_password_link(request: Request, db: Db, admin: Admin, person: AccountInPath) -> Response:
    path = account_changes.make_password_link(db, admin, person)
    db.commit()
    return _render_account(request, db, person, site_url(request) + path)


def _render_account(
    request: Request, db: Session, person: User, link: str | None = None, done: str = ""
) -> Response:
    return render(
        request,
        "admin/account.html",
        person=person,
        shown=account_changes.shown_account(person),
        memberships=memberships_of(db, person),
        doubting_courses=doubting_courses(db, person),
        has_password=has_password,
        link=link,
        done=done,
    )
