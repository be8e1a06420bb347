"""An assignment's page."""

from fastapi import APIRouter, Request, Response

from core.course.markbook import Markbook
from core.course.points import worth_of
from core.course.regrades import pending_regrades
from core.course.visibility import ResultVisibility
from portal.access.dependencies import AssignmentInPath, Member
from portal.access.offers import offers_in
from portal.marks.charts import charts_of
from portal.marks.leaderboard import leaderboard
from portal.marks.unsettled import unsettled_submissions
from portal.teams.own_team import own_team
from portal.web.context import AppServices, Db
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["assignment"])
def show(
    request: Request, db: Db, services: AppServices, seat: Member, assignment: AssignmentInPath
) -> Response:
    visibility, user_id = ResultVisibility(db, seat), seat.user.id
    participation, offers = visibility.participation(assignment), offers_in(assignment)
    items = [offer.item for offer in offers if offer.item]
    book = Markbook(db, participation) if seat.is_staff else None
    return render(
        request,
        "assignments/assignment.html",
        seat=seat,
        assignment=assignment,
        terms=participation.terms(user_id),
        visibility=visibility,
        withheld_elsewhere={
            item: others
            for item in items
            if not participation.withholds_hidden(user_id)
            and (others := visibility.withholding.withheld_by(item.problem_id, user_id))
        },
        book=book,
        offers=offers,
        own_team=own_team(db, seat, assignment),
        leaders={
            offer.problem.slug: leaderboard(db, participation, offer.item, user_id)
            for offer in offers
            if offer.item and assignment.has_leaderboard
        },
        ranked={
            item.problem.slug
            for item in items
            if worth_of(item, item.problem.current, with_hidden=False)
        },
        unsettled=unsettled_submissions(db, services.blobs, items) if seat.is_staff else [],
        charts=charts_of(db, book) if book else None,
        regrades=pending_regrades(db, assignment) if seat.is_staff else {},
    )
