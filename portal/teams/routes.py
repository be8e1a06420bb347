"""The routes by which staff see and arrange teams, and students form their own."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from core.course.own_teams import invitations_from
from core.course.teams import holds_work
from core.db.assignments import Team
from portal.access.dependencies import AssignmentInPath, Instructor, Member, Staff
from portal.access.members import students_of
from portal.preview.dependencies import Preview
from portal.teams import arranging, joining, shown
from portal.teams.forms import ArrangeTeamsForm, OwnTeamForm, RenameTeamForm
from portal.teams.own_team import shown_invitation
from portal.web.context import AppServices, Db, Id
from portal.web.exceptions import NotFoundError
from portal.web.forms import Form
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


def _team(db: Db, assignment: AssignmentInPath, team_id: Id) -> Team:
    team = db.get(Team, team_id)
    if team is None or team.assignment_id != assignment.id:
        raise NotFoundError
    return team


TeamInPath = Annotated[Team, Depends(_team)]


@router.get(PATHS["teams"])
def teams_page(request: Request, db: Db, seat: Staff, assignment: AssignmentInPath) -> Response:
    """Lists an assignment's teams, and the students who are in none."""
    teams = shown.teams_in(db, assignment)
    placed = {place.user_id for team in teams for place in team.places}
    students = students_of(db, seat.course)
    return render(
        request,
        "teams/teams.html",
        seat=seat,
        assignment=assignment,
        teams=teams,
        enrolled={each.user_id for each in students},
        alone=[each for each in students if each.user_id not in placed],
    )


@router.post(PATHS["teams"])
def arrange_teams(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    form: Posted[ArrangeTeamsForm],
    preview: Preview,
) -> Response:
    """Moves a student, or makes teams from the roster."""
    done = arranging.arrange(db, seat, assignment, form.validated(), preview)
    db.commit()
    return redirect(url_for("teams", assignment), done)


@router.get(PATHS["team"])
def team_page(
    request: Request, db: Db, seat: Staff, assignment: AssignmentInPath, team: TeamInPath
) -> Response:
    """Shows a team's members and invitations."""
    invitations = invitations_from(db, team)
    return render(
        request,
        "teams/team.html",
        seat=seat,
        assignment=assignment,
        team=team,
        members=shown.team_members(db, seat.course, team),
        invitations=[shown_invitation(db, assignment, each) for each in invitations],
        holds_work=holds_work(db, assignment, team),
        shown_name=shown.shown_name(team),
        shown_members=shown.shown_members(db, seat.course, team),
    )


@router.post(PATHS["remove_team_member"])
def remove_team_member(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    team: TeamInPath,
    member_id: Id,
    preview: Preview,
) -> Response:
    done = arranging.remove_member(db, seat, assignment, team, member_id, preview)
    db.commit()
    return redirect(url_for("teams", assignment), done)


@router.post(PATHS["rename_team"])
def rename_team(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    team: TeamInPath,
    form: Posted[RenameTeamForm],
) -> Response:
    done = arranging.rename(db, seat, assignment, team, form)
    db.commit()
    return redirect(url_for("team", assignment, team_id=team.id), done)


@router.post(PATHS["delete_team"])
def delete_team(
    db: Db, seat: Instructor, assignment: AssignmentInPath, team: TeamInPath, form: Posted[Form]
) -> Response:
    done = arranging.delete(db, seat, assignment, team, form)
    db.commit()
    return redirect(url_for("teams", assignment), done)


@router.post(PATHS["change_own_team"])
def change_own_team(
    db: Db,
    services: AppServices,
    seat: Member,
    assignment: AssignmentInPath,
    form: Posted[OwnTeamForm],
) -> Response:
    """Lets a student start, join or leave a team, and invite others to it."""
    if seat.is_staff:
        raise NotFoundError
    change = joining.change_own_team(db, services.settings, seat, assignment, form.validated())
    if change.mail:
        services.queue.commit_and_send(db, change.mail)
    else:
        db.commit()
    return redirect(url_for("assignment", assignment), change.message)
