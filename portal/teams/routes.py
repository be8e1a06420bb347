"""The routes by which staff see and arrange teams, and students form their own."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from core.db.assignments import Assignment, Team
from portal.access.dependencies import AssignmentInPath, Instructor, Member, Staff
from portal.preview.dependencies import Preview
from portal.teams import arranging, joining, picking
from portal.teams.forms import ArrangeTeamsForm, OwnTeamForm, PickForm, RenameTeamForm
from portal.teams.team_list import TeamFilter, team_list_values
from portal.teams.team_page import team_values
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
Asked = Annotated[TeamFilter, Depends()]
"""The list's filter, which every address of staff's carries, so that actions lead back to it."""


@router.get(PATHS["teams"])
def teams_page(
    request: Request, db: Db, seat: Staff, assignment: AssignmentInPath, asked: Asked
) -> Response:
    """Lists an assignment's teams with their marks, and the students who are in none."""
    return render(request, "teams/teams.html", seat=seat, **team_list_values(db, assignment, asked))


@router.post(PATHS["teams"])
def arrange_teams(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    asked: Asked,
    form: Posted[ArrangeTeamsForm],
    preview: Preview,
) -> Response:
    """Moves a student, or makes teams from the roster."""
    back = _list_url(assignment, asked)
    done = arranging.arrange(db, seat, assignment, form.validated(), preview, back)
    db.commit()
    return redirect(back, done)


@router.post(PATHS["place_in_team"])
def place_in_team(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    asked: Asked,
    form: Posted[PickForm],
    preview: Preview,
) -> Response:
    """Puts the students who were picked into a team."""
    back = _list_url(assignment, asked)
    done = picking.place_picked(db, seat, assignment, form.validated(), preview, back)
    db.commit()
    return redirect(back, done)


@router.get(PATHS["team"])
def team_page(
    request: Request,
    db: Db,
    seat: Staff,
    assignment: AssignmentInPath,
    team: TeamInPath,
    asked: Asked,
    before: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
) -> Response:
    """Shows a team's members with their marks, its invitations and its submissions."""
    values = team_values(db, seat, assignment, team, before)
    return render(request, "teams/team.html", seat=seat, asked=asked, **values)


@router.post(PATHS["remove_team_member"])
def remove_team_member(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    team: TeamInPath,
    member_id: Id,
    asked: Asked,
    preview: Preview,
) -> Response:
    back = _list_url(assignment, asked)
    done = arranging.remove_member(db, seat, assignment, team, member_id, preview, back)
    db.commit()
    return redirect(back, done)


@router.post(PATHS["rename_team"])
def rename_team(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    team: TeamInPath,
    asked: Asked,
    form: Posted[RenameTeamForm],
) -> Response:
    done = arranging.rename(db, seat, assignment, team, form)
    db.commit()
    return redirect(url_for("team", assignment, team_id=team.id, query=asked.query()), done)


@router.post(PATHS["delete_team"])
def delete_team(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    team: TeamInPath,
    asked: Asked,
    form: Posted[Form],
) -> Response:
    done = arranging.delete(db, seat, assignment, team, form)
    db.commit()
    return redirect(_list_url(assignment, asked), done)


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


def _list_url(assignment: Assignment, asked: TeamFilter) -> str:
    return url_for("teams", assignment, query=asked.query())
