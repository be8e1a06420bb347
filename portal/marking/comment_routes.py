"""The routes for markers' comments."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from core.db.assignments import Item
from core.db.marking import Comment
from core.db.people import Membership
from portal.access.dependencies import Staff, StudentInPath
from portal.marking import comments
from portal.marking.dependencies import FromScript, ItemToMark
from portal.marking.forms import CommentChangeForm, CommentForm
from portal.web.context import AppServices, Db, Id
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()

_SUGGESTIONS = 6


@router.get(PATHS["earlier_comments"])
def suggest_comments(
    request: Request, db: Db, item: ItemToMark, search: Annotated[str, Query(max_length=200)] = ""
) -> Response:
    """Lists the earlier comments that hold the words which a marker has typed."""
    found = comments.earlier_comments(db, item, search, _SUGGESTIONS)
    return render(request, "marking/suggestions.html", found=found)


@router.post(PATHS["add_comment"])
def add_comment(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Staff,
    item: ItemToMark,
    student: StudentInPath,
    form: Posted[CommentForm],
    from_script: FromScript,
) -> Response:
    """Adds a comment on some lines, or on the report."""
    comment = comments.add_comment(db, services.blobs, seat, item, student, form.validated())
    db.commit()
    return _answer(request, item, student, comment, from_script)


@router.post(PATHS["change_comment"])
def change_comment(
    request: Request,
    db: Db,
    seat: Staff,
    item: ItemToMark,
    student: StudentInPath,
    comment_id: Id,
    form: Posted[CommentChangeForm],
    from_script: FromScript,
) -> Response:
    """Rewrites or deletes a comment."""
    comment = comments.change_comment(db, seat, item, comment_id, form)
    db.commit()
    return _answer(request, item, student, comment, from_script)


def _answer(
    request: Request, item: Item, student: Membership, comment: Comment | None, from_script: bool
) -> Response:
    if from_script:
        template = "marking/saved_comment.html"
        return render(request, template, item=item, student=student, comment=comment)
    fragment = f"comment-{comment.id}" if comment else ""
    address = url_for("mark_student", item, user_id=student.user_id, fragment=fragment)
    return redirect(address, "The comment is saved." if comment else "The comment is deleted.")
