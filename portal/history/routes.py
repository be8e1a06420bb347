"""The page that lists a course's submissions."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BeforeValidator
from sqlalchemy import select

from core.course.visibility import ResultVisibility
from core.db.grading import Credit, Submission
from portal.access.dependencies import Member
from portal.access.offers import offers_to
from portal.history.counted import counted_among
from portal.history.queries import list_submissions, submission_filters
from portal.search.class_list import class_list, narrowed
from portal.web.context import Db
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()

# The filter's form sends an empty value for "all".
MaybeId = Annotated[int | None, Query(ge=1, lt=2**31), BeforeValidator(lambda sent: sent or None)]


@router.get(PATHS["course_submissions"])
def submissions_page(
    request: Request,
    db: Db,
    seat: Member,
    before: MaybeId = None,
    after: MaybeId = None,
    item: MaybeId = None,
    problem: MaybeId = None,
    who: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    """Lists everybody's submissions to staff, and their own to a student."""
    conditions = submission_filters(seat.course, None if seat.is_staff else seat.user.id)
    if item:
        conditions.append(Submission.item_id == item)
    if problem:
        conditions.append(Submission.problem_id == problem)
    who = who.strip() if seat.is_staff else ""
    if who:
        people = [each.user_id for each in narrowed(class_list(db, seat.course), who)]
        credited = select(Credit.submission_id).where(Credit.counts, Credit.user_id.in_(people))
        sent = select(Submission.id).where(Submission.user_id.in_(people)).correlate(None)
        conditions.append(Submission.id.in_(sent.union(credited)))  # an OR could use no index
    history = list_submissions(db, *conditions, before=before, after=after)
    offered = {offer.item.id: offer.item for offer in offers_to(db, seat) if offer.item}
    visibility = ResultVisibility(db, seat)
    return render(
        request,
        "history/submissions.html",
        seat=seat,
        history=history,
        counted=counted_among(db, seat, visibility, history.submissions),
        visibility=visibility,
        items=offered.values(),
        item=offered.get(item) if item else None,
        filters={"item": item, "problem": problem, "who": who or None},
    )
