"""The admin's pages for merging two accounts."""

from fastapi import APIRouter, Request, Response

from portal.accounts.merging.merge import effects
from portal.accounts.merging.obstacles import obstacles
from portal.admin import merging
from portal.admin.account_search import AccountFilter, find_accounts
from portal.admin.dependencies import AccountInPath, OtherAccountInPath
from portal.credentials.scope import memberships_of
from portal.preview.dependencies import Preview
from portal.web.context import Admin, Db
from portal.web.forms import Form
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["choose_account_to_merge"])
def choose_account(
    request: Request, db: Db, kept: AccountInPath, search: str | None = None
) -> Response:
    """Lists accounts to merge into this one. Before any search, those of the same name."""
    asked = AccountFilter(search=kept.name if search is None else search)
    found = find_accounts(db, asked, but=kept)
    return render(request, "admin/accounts.html", kept=kept, asked=asked, found=found)


@router.get(PATHS["merge_accounts"])
def merge_page(
    request: Request, db: Db, kept: AccountInPath, other: OtherAccountInPath
) -> Response:
    """Shows what a merge would do, or what stands in its way."""
    return render(
        request,
        "admin/merge.html",
        kept=kept,
        other=other,
        memberships={each.id: memberships_of(db, each) for each in (kept, other)},
        obstacles=obstacles(db, kept, other),
        effects=effects(db, kept, other),
        shown=merging.shown_accounts(db, kept, other),
    )


@router.post(PATHS["merge_accounts"])
def merge_accounts(
    db: Db,
    admin: Admin,
    kept: AccountInPath,
    other: OtherAccountInPath,
    form: Posted[Form],
    preview: Preview,
) -> Response:
    done = merging.merge_accounts(db, admin, kept, other, form, preview)
    db.commit()
    return redirect(url_for("admin_account", user_id=kept.id), done)
