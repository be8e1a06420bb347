"""The admin's pages for merging two accounts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy.orm import Session

from core.db.people import User
from portal.accounts.merging.merge import assignments_of_both, effects, lock_both, merge
from portal.accounts.merging.obstacles import obstacles
from portal.admin.routes import SHOWN, Account, find_accounts
from portal.audit.log import Topic, named, record
from portal.credentials.scope import memberships_of
from portal.preview.dependencies import Preview
from portal.web.context import Admin, Db, Id
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm
from portal.web.stamps import compare_stamp

router = APIRouter()


def _other(db: Db, _: Admin, other_id: Id) -> User:
    other = db.get(User, other_id)
    if other is None:
        raise NotFoundError
    return other


Other = Annotated[User, Depends(_other)]


@router.get(PATHS["choose_account_to_merge"])
def choose_account(request: Request, db: Db, kept: Account, search: str | None = None) -> Response:
    """Begins with those of the same name."""
    search = kept.name if search is None else search
    found = [each for each in find_accounts(db, search) if each.id != kept.id]
    page = {"accounts": found[:SHOWN], "has_more": len(found) >= SHOWN, "search": search}
    return render(request, "admin/accounts.html", 200, kept=kept, **page)


@router.get(PATHS["merge_accounts"])
def merge_page(request: Request, db: Db, kept: Account, other: Other) -> Response:
    return render(
        request,
        "admin/merge.html",
        kept=kept,
        other=other,
        memberships={each.id: memberships_of(db, each) for each in (kept, other)},
        obstacles=obstacles(db, kept, other),
        effects=effects(db, kept, other),
        shown=_shown(db, kept, other),
    )


@router.post(PATHS["merge_accounts"])
def merge_accounts(
    db: Db, admin: Admin, kept: Account, other: Other, typed: TypedForm, preview: Preview
) -> Response:
    both, path = f"{named(other)} into {named(kept)}", f"/admin/accounts/{kept.id}"
    assignments, gone_id = assignments_of_both(db, kept, other), other.id
    with preview.of(assignments, f"Merge {both}", f"{path}/merge/{other.id}") as moved:
        lock_both(db, kept, other)
        compare_stamp(typed, _shown(db, kept, other))
        merge(db, kept, other)
    about = {kept.id, *moved.user_ids} - {gone_id}
    record(db, admin, Topic.ACCOUNTS, f"Merged {both}. {moved.summary}", about)
    db.commit()
    return redirect(path, f"Merged {both}.")


def _shown(db: Session, kept: User, other: User) -> dict[str, str]:
    """Who the two are, as the page showed it."""

    def described(user: User) -> str:
        places = [f"{each.role} in {each.course.title}" for each in memberships_of(db, user)]
        return ", ".join([named(user), *places, *(["admin"] if user.is_admin else [])])

    return {"The account that stays": described(kept), "The account that goes": described(other)}
