"""Students form their own teams by invitation. Instructors can arrange any."""

from collections import defaultdict

from fastapi import APIRouter, Request, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import selectinload

from core.course.participation import Participation
from core.db.assignments import Assignment, Team, TeamInvitation
from core.db.base import now
from portal.assignments import teams
from portal.assignments.offers import ASSIGNMENT, ShownAssignment, url_of
from portal.assignments.routes import assignment_page
from portal.audit import Topic, record
from portal.courses.access import Instructor, Member, Seat, Staff
from portal.courses.students import find_student, students_of
from portal.web.context import Db, TypedForm, not_found
from portal.web.forms import FormError
from portal.web.pages import redirect, render

router = APIRouter(prefix=ASSIGNMENT)


@router.post("/team")
def change_own_team(
    request: Request, db: Db, seat: Member, assignment: ShownAssignment, typed: TypedForm
) -> Response:
    if seat.is_staff:
        raise not_found()
    try:
        is_closed = Participation(db, assignment).terms(seat.user.id).has_closed(now())
        if assignment.team_size == 1 or not assignment.students_form_teams or is_closed:
            raise FormError("Only staff can change the teams of this assignment.")
        _act(db, seat, assignment, typed)
    except FormError as error:
        db.rollback()
        return assignment_page(request, db, seat, assignment, str(error))
    db.commit()
    return redirect(url_of(assignment))


def _act(db: Db, seat: Seat, assignment: Assignment, typed: dict[str, str]) -> None:
    user_id, action = seat.user.id, typed.get("action")
    place = teams.place_of(db, assignment, user_id)
    invited = {str(each.team_id): each for each in teams.invitations_to(db, assignment, user_id)}
    if action == "decline" and (invitation := invited.get(typed.get("team", ""))):
        db.delete(invitation)
    elif place and action == "invite":
        other = find_student(db, seat.course, typed.get("who", ""))
        asked = {"team_id": place.team_id, "user_id": other.user_id}
        db.execute(delete(TeamInvitation).filter_by(**asked))
        db.add(TeamInvitation(**asked))
    elif place and action == "leave":
        teams.require_no_submissions(db, assignment, user_id, place.team_id)
        teams.leave(db, place)
    elif place:
        raise FormError("You are in a team already.")
    elif action == "accept" and (invitation := invited.get(typed.get("team", ""))):
        teams.require_no_submissions(db, assignment, user_id, None)
        teams.join(db, assignment, invitation.team, user_id)
        teams.require_no_submissions(db, assignment, user_id, invitation.team_id)  # now locked
    elif action == "create":
        teams.require_no_submissions(db, assignment, user_id, None)
        teams.join(
            db, assignment, teams.team_named(db, assignment, typed.get("name", ""), True), user_id
        )
    else:
        raise FormError("That invitation is no longer open.")


@router.get("/teams")
def teams_page(request: Request, db: Db, seat: Staff, assignment: ShownAssignment) -> Response:
    return _page(request, db, seat, assignment)


@router.post("/teams")
def arrange(
    request: Request, db: Db, seat: Instructor, assignment: ShownAssignment, typed: TypedForm
) -> Response:
    try:
        if typed.get("action") == "roster":
            _from_roster(db, seat, assignment)
        else:
            student, name = (
                find_student(db, seat.course, typed.get("who", "")),
                typed.get("name", ""),
            )
            if place := teams.place_of(db, assignment, student.user_id):
                teams.leave(db, place)
            if name.strip():
                teams.join(db, assignment, teams.team_named(db, assignment, name), student.user_id)
            moved = f"{student.user.name} moved to {' '.join(name.split()) or 'no team'}"
            record(db, seat, Topic.MARKS, f"{assignment.title}: {moved}")
    except FormError as error:
        db.rollback()
        return _page(request, db, seat, assignment, str(error))
    db.commit()
    return redirect(url_of(assignment, "/teams"))


def _from_roster(db: Db, seat: Seat, assignment: Assignment) -> None:
    """Those who are in a team stay there."""
    placed, groups = Participation(db, assignment).team_of, defaultdict(list)
    for student in students_of(db, seat.course):
        if student.team and student.user_id not in placed:
            groups[student.team].append(student.user_id)
    if not groups:
        raise FormError(
            "Nobody without a team has one in the roster. Import a Team or Group column."
        )
    for name, members in groups.items():
        team = teams.team_named(db, assignment, name)
        for user_id in members:
            teams.join(db, assignment, team, user_id)
    record(db, seat, Topic.MARKS, f"{assignment.title}: {len(groups)} teams made from the roster")


def _page(
    request: Request, db: Db, seat: Seat, assignment: Assignment, error: str | None = None
) -> Response:
    query = select(Team).filter_by(assignment_id=assignment.id).order_by(Team.name)
    found = db.scalars(query.options(selectinload(Team.places))).all()
    placed = {place.user_id for team in found for place in team.places}
    alone = [each for each in students_of(db, seat.course) if each.user_id not in placed]
    page = {"seat": seat, "assignment": assignment, "teams": found, "alone": alone, "error": error}
    return render(request, "assignments/teams.html", 422 if error else 200, **page)
