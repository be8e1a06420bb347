"""What only admins can do."""

from typing import Any

from fastapi import APIRouter, Request, Response
from sqlalchemy import delete, or_, select

from core.db.people import BrowserSession, User
from portal.accounts.invitations import void_exposed_password
from portal.accounts.links import issue_link, revoke_links
from portal.accounts.tokens import revoke_tokens
from portal.accounts.users import find_user
from portal.audit import Topic, record
from portal.web.context import Admin, Db, Id, TypedForm, not_found
from portal.web.forms import FormError, email_address, one_line
from portal.web.pages import redirect, render, site_of

router = APIRouter(prefix="/admin")

SHOWN = 100


@router.get("/accounts")
def accounts(request: Request, db: Db, _: Admin, search: str = "") -> Response:
    text = search.strip().replace("\0", "")
    fits = or_(*(column.icontains(text, autoescape=True) for column in (User.name, User.email)))
    found = db.scalars(select(User).where(fits).order_by(User.name).limit(SHOWN + 1)).all()
    page = {"accounts": found[:SHOWN], "has_more": len(found) > SHOWN, "search": search}
    return render(request, "admin/accounts.html", 200, **page)


@router.get("/accounts/{user_id}")
def account(request: Request, db: Db, _: Admin, user_id: Id) -> Response:
    return _page(request, _account(db, user_id))


@router.post("/accounts/{user_id}")
def change_account(
    request: Request, db: Db, admin: Admin, user_id: Id, typed: TypedForm
) -> Response:
    person = _account(db, user_id)
    try:
        wanted = _wanted(db, admin, person, typed)
    except FormError as error:
        return _page(request, person, error=str(error))
    changes = {key: new for key, new in wanted.items() if new != getattr(person, key)}
    for key, new in changes.items():
        topic = Topic.ROLES if key == "is_admin" else Topic.ACCOUNTS
        record(db, admin, topic, f"{person.name}: {key} {getattr(person, key)} → {new}")
        setattr(person, key, new)
    if changes.keys() - {"name"}:
        revoke_links(db, person)
    if person.is_admin and person.is_password_exposed and not person.is_disabled:
        void_exposed_password(db, person)
        return hand_link(request, db, admin, user_id)
    if person.is_disabled:
        db.execute(delete(BrowserSession).filter_by(user_id=person.id))
        revoke_tokens(db, person)
    db.commit()
    return redirect(f"/admin/accounts/{person.id}?saved")


@router.post("/accounts/{user_id}/link")
def hand_link(request: Request, db: Db, admin: Admin, user_id: Id) -> Response:
    person = _account(db, user_id)
    if person.is_disabled:
        return _page(request, person, error="Enable the account first.")
    link = site_of(request) + issue_link(db, person)
    record(db, admin, Topic.ACCOUNTS, f"A link for {person.name} was handed out")
    db.commit()
    return _page(request, person, link)


def _account(db: Db, user_id: int) -> User:
    person = db.get(User, user_id)
    if person is None:
        raise not_found()
    return person


def _wanted(db: Db, admin: User, person: User, typed: dict[str, str]) -> dict[str, Any]:
    email = email_address(typed["email"]) if typed.get("email", "").strip() else person.email
    if email and find_user(db, email) not in (None, person):
        raise FormError("Another account has that email address.")
    flags = {key: key in typed for key in ("is_admin", "is_disabled")}
    if person.id == admin.id and (flags["is_disabled"] or not flags["is_admin"]):
        raise FormError(
            "Only another admin can disable you or take your role, so one always remains."
        )
    return {"name": one_line(typed.get("name", ""), "a name"), "email": email} | flags


def _page(
    request: Request, person: User, link: str | None = None, error: str | None = None
) -> Response:
    return render(
        request, "admin/account.html", 422 if error else 200, person=person, link=link, error=error
    )
