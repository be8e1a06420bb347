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
    conditions = submission_filters(seat.course, None if seat.is_staff else seat.user.id)
    if item:
        conditions.append(Submission.item_id == item)
    listing = list_submissions(db, *conditions, before=before)
    chosen = next((o.item for o in offers_to(db, seat) if o.item and o.item.id == item), None)
    page = {"history": listing, "visibility": ResultVisibility(db, seat), "item": chosen}
    return render(request, "history/submissions.html", 200, seat=seat, **page)
