"""The page that lists a course's submissions."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from core.course.visibility import ResultVisibility
from core.db.grading import Submission
from portal.access.dependencies import Member
from portal.access.offers import offers_to
from portal.history.queries import list_submissions, submission_filters
from portal.web.context import Db
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["course_submissions"])
def submissions_page(
    request: Request,
    db: Db,
    seat: Member,
    before: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
    item: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
) -> Response:
    """Lists everybody's submissions to staff, and their own to a student."""
    conditions = submission_filters(seat.course, None if seat.is_staff else seat.user.id)
    if item:
        conditions.append(Submission.item_id == item)
    history = list_submissions(db, *conditions, before=before)
    offered = {offer.item.id: offer.item for offer in offers_to(db, seat) if offer.item}
    return render(
        request,
        "history/submissions.html",
        seat=seat,
        history=history,
        visibility=ResultVisibility(db, seat),
        item=offered.get(item) if item else None,
    )
