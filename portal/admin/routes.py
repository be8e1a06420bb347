"""The admin's pages for accounts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.people import User
from portal.accounts import administration
from portal.accounts.addresses import doubting_courses
from portal.accounts.links import issue_link
from portal.audit.log import Topic, named, record
from portal.credentials.scope import has_password, memberships_of
from portal.search.people import person_matches
from portal.web.context import Admin, Db, Id
from portal.web.exceptions import FormError, NotFoundError
from portal.web.pages import redirect, render, site_url
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm
from portal.web.stamps import refuse_if_stale

router = APIRouter()

SHOWN = 100


def _account(db: Db, _: Admin, user_id: Id) -> User:
    person = db.get(User, user_id)
    if person is None:
        raise NotFoundError
    return person


Account = Annotated[User, Depends(_account)]


def find_accounts(db: Session, search: str) -> list[User]:
    """One more than is shown, if there are that many."""
    query = select(User).where(person_matches(db, search)).order_by(User.name, User.id)
    return list(db.scalars(query.limit(SHOWN + 1)))


@router.get(PATHS["admin_accounts"])
def accounts(request: Request, db: Db, _: Admin, search: str = "") -> Response:
    found = find_accounts(db, search)
    page = {"accounts": found[:SHOWN], "has_more": len(found) > SHOWN, "search": search}
    return render(request, "admin/accounts.html", 200, kept=None, **page)


@router.get(PATHS["admin_account"])
def account(request: Request, db: Db, person: Account) -> Response:
    return _page(request, db, person)


@router.post(PATHS["admin_account"])
def change_account(
    request: Request, db: Db, admin: Admin, person: Account, typed: TypedForm
) -> Response:
    refuse_if_stale(db, typed, person, lambda: administration.shown_of(person))
    was_admin, had_password = person.is_admin, bool(person.password_hash)
    administration.change_account(db, admin, person, typed)
    needs_password = had_password or (person.is_admin and not was_admin)
    if needs_password and not (person.password_hash or person.is_disabled):
        done = "Saved. They need a new password, since somebody else could know the old one."
        return _hand_link(request, db, admin, person, done)
    db.commit()
    return redirect(f"/admin/accounts/{person.id}", "Saved.")


@router.post(PATHS["admin_password_link"])
def new_link(request: Request, db: Db, admin: Admin, person: Account) -> Response:
    if person.is_disabled:
        raise FormError("Enable the account first.")
    return _hand_link(request, db, admin, person)


def _hand_link(request: Request, db: Db, admin: User, person: User, done: str = "") -> Response:
    link = site_url(request) + issue_link(db, person)
    record(db, admin, Topic.ACCOUNTS, f"Made a password link to hand to {named(person)}", [person])
    db.commit()
    return _page(request, db, person, link, done)


def _page(
    request: Request, db: Db, person: User, link: str | None = None, done: str = ""
) -> Response:
    return render(
        request,
        "admin/account.html",
        person=person,
        shown=administration.shown_of(person),
        memberships=memberships_of(db, person),
        doubting=doubting_courses(db, person),
        has_password=has_password,
        link=link,
        done=done,
    )
