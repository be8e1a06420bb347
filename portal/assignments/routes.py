"""An assignment's page."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select

from core.course.markbook import Markbook
from core.course.points import worth_of
from core.course.regrades import pending_regrades
from core.course.visibility import ResultVisibility
from core.db.assignments import Assignment, Team, TeamInvitation
from portal.assignments.offers import ASSIGNMENT, ShownAssignment, offers_to
from portal.assignments.teams import invitations_to
from portal.courses.access import Member, Seat
from portal.marks.charts import charts_of
from portal.marks.leaderboard import leaderboard
from portal.marks.loose_ends import loose_ends
from portal.web.context import Db
from portal.web.pages import render

router = APIRouter(prefix=ASSIGNMENT)


@router.get("")
def show(request: Request, db: Db, seat: Member, assignment: ShownAssignment) -> Response:
    return assignment_page(request, db, seat, assignment)


def assignment_page(
    request: Request, db: Db, seat: Seat, assignment: Assignment, error: str | None = None
) -> Response:
    visibility, user_id = ResultVisibility(db, seat), seat.user.id
    participation = visibility.participation(assignment)
    withheld = [
        item.id for item in assignment.items if visibility.withholds_problem(item.problem_id)
    ]
    book = Markbook(db, participation, None if seat.is_staff else [user_id], withheld)
    offers = [offer for offer in offers_to(db, seat) if offer.item in book.items]
    team_id = participation.team_of.get(user_id, 0)
    return render(
        request,
        "assignments/assignment.html",
        422 if error else 200,
        error=error,
        seat=seat,
        assignment=assignment,
        terms=participation.terms(user_id),
        withheld=withheld,
        withheld_elsewhere={
            item: others
            for item in book.items
            if not participation.withholds_hidden(user_id)
            and (others := visibility.withholding.withheld_by(item.problem_id, user_id))
        },
        book=book,
        offers=offers,
        team=db.get(Team, team_id),
        invited=db.scalars(select(TeamInvitation).filter_by(team_id=team_id)).all(),
        invitations=invitations_to(db, assignment, user_id),
        leaders={
            offer.problem.slug: leaderboard(db, participation, offer.item, user_id)
            for offer in offers
            if offer.item and assignment.has_leaderboard
        },
        ranked={
            item.problem.slug
            for item in book.items
            if worth_of(item, item.problem.current, with_hidden=False)
        },
        loose_ends=loose_ends(db, book.items) if seat.is_staff else [],
        charts=charts_of(db, book) if seat.is_staff else None,
        regrades=pending_regrades(db, assignment) if seat.is_staff else {},
    )
