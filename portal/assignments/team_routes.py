"""The pages on which staff see teams, and instructors arrange, rename and delete them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from core.course import own_teams, teams
from core.course.changes import lock_marks
from core.course.team_moves import move_student, teams_from_roster
from core.db.assignments import Assignment, Team
from core.db.people import Course, Membership
from core.text.display import counted
from portal.assignments.offers import ASSIGNMENT, ShownAssignment, url_of
from portal.assignments.own_team import shown_invitation
from portal.audit import Topic, named, record
from portal.courses.access import Instructor, Seat, Staff
from portal.courses.students import find_student, members_query, students_of
from portal.marks.preview import MarkPreview, Moved, Preview
from portal.web.context import Db, Id, TypedForm, not_found
from portal.web.forms import FormError, one_line
from portal.web.pages import redirect, render
from portal.web.stamps import Shown, refuse_if_stale

router = APIRouter(prefix=ASSIGNMENT + "/teams")


def _team(db: Db, assignment: ShownAssignment, team_id: Id) -> Team:
    team = db.get(Team, team_id)
    if team is None or team.assignment_id != assignment.id:
        raise not_found()
    return team


OwnTeam = Annotated[Team, Depends(_team)]


@router.get("")
def teams_page(request: Request, db: Db, seat: Staff, assignment: ShownAssignment) -> Response:
    query = select(Team).filter_by(assignment_id=assignment.id).options(selectinload(Team.places))
    found = sorted(db.scalars(query), key=lambda team: teams.name_key(team.name))
    placed = {place.user_id for team in found for place in team.places}
    students = students_of(db, seat.course)
    return render(
        request,
        "assignments/teams.html",
        seat=seat,
        assignment=assignment,
        teams=found,
        enrolled={each.user_id for each in students},
        alone=[each for each in students if each.user_id not in placed],
    )


@router.post("")
def arrange(
    db: Db, seat: Instructor, assignment: ShownAssignment, typed: TypedForm, preview: Preview
) -> Response:
    if typed.get("action") == "roster":
        return _from_roster(db, seat, assignment, preview, give="give" in typed)
    student = find_student(db, seat.course, typed.get("who", ""), with_dropped=True)
    name = one_line(typed["name"], "a team name") if typed.get("name", "").strip() else ""
    return _move(db, seat, assignment, preview, student, name, "give" in typed, "take" in typed)


@router.get("/{team_id}")
def team_page(
    request: Request, db: Db, seat: Staff, assignment: ShownAssignment, team: OwnTeam
) -> Response:
    invitations = own_teams.invitations_from(db, team)
    return render(
        request,
        "assignments/team.html",
        seat=seat,
        assignment=assignment,
        team=team,
        members=_members(db, seat.course, team),
        invitations=[shown_invitation(db, assignment, each) for each in invitations],
        holds_work=teams.holds_work(db, assignment, team),
        shown_name=_shown_name(team),
        shown_members=_shown_members(db, seat.course, team),
    )


@router.post("/{team_id}/members/{member_id}/remove")
def take_out(
    db: Db,
    seat: Instructor,
    assignment: ShownAssignment,
    team: OwnTeam,
    member_id: Id,
    preview: Preview,
) -> Response:
    lock_marks(db, seat.course.id)
    for member in _members(db, seat.course, team):
        if member.user_id == member_id:
            return _move(db, seat, assignment, preview, member, "", give=False, take=False)
    raise FormError(f"That person is no longer in {team.name}.", 409)


@router.post("/{team_id}/rename")
def rename(
    db: Db, seat: Instructor, assignment: ShownAssignment, team: OwnTeam, typed: TypedForm
) -> Response:
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, typed, team, lambda: _shown_name(team))
    before = team.name
    teams.rename_team(db, assignment, team, one_line(typed.get("name", ""), "a team name"))
    done = f"Renamed the team {before} to {team.name}"
    record(db, seat, Topic.COURSES, f"{done}, in {assignment.title}", teams.members_of(db, team))
    db.commit()
    return redirect(url_of(assignment, f"/teams/{team.id}"), f"{done}.")


@router.post("/{team_id}/delete")
def delete(
    db: Db, seat: Instructor, assignment: ShownAssignment, team: OwnTeam, typed: TypedForm
) -> Response:
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, typed, team, lambda: _shown_members(db, seat.course, team))
    done, members = f"Deleted the team {team.name}", teams.members_of(db, team)
    teams.delete_team(db, assignment, team)
    record(db, seat, Topic.COURSES, f"{done}, in {assignment.title}", members)
    db.commit()
    return redirect(url_of(assignment, "/teams"), f"{done}.")


def _move(
    db: Session,
    seat: Seat,
    assignment: Assignment,
    preview: MarkPreview,
    student: Membership,
    name: str,
    give: bool,
    take: bool,
) -> Response:
    back = url_of(assignment, "/teams")
    with preview.of([assignment], f"Move {named(student)} to {name or 'no team'}", back) as moved:
        team = move_student(db, assignment, student, name, give, take)
    where = team.name if team else "no team"
    detail = f"Moved {named(student)} to {where}, in {assignment.title}."
    if give:
        detail += " Gave them its earlier submissions."
    if take:
        detail += " Took from them what earlier teammates sent."
    record(db, seat, Topic.MARKS, f"{detail} {moved.summary}", [student, *moved.user_ids])
    db.commit()
    return redirect(back, f"{student.user.name} is now in {where}. {_outcome(moved)}")


def _from_roster(
    db: Session, seat: Seat, assignment: Assignment, preview: MarkPreview, give: bool
) -> Response:
    back = url_of(assignment, "/teams")
    with preview.of([assignment], "Make teams from the roster", back) as moved:
        placed = teams_from_roster(db, assignment, students_of(db, seat.course), give)
        user_ids = [each.user_id for each in placed]
    done = f"Put {counted(len(placed), 'student')} into their teams from the roster"
    detail = f"{done}, in {assignment.title}. {moved.summary}"
    record(db, seat, Topic.MARKS, detail, [*user_ids, *moved.user_ids])
    db.commit()
    return redirect(back, f"{done}. {_outcome(moved)}")


def _outcome(moved: Moved) -> str:
    return f"{counted(len(moved.changes), 'mark') if moved.changes else 'No mark'} changed."


def _members(db: Session, course: Course, team: Team) -> list[Membership]:
    in_team = Membership.user_id.in_(teams.members_of(db, team))
    return list(db.scalars(members_query(course).where(in_team)))


def _shown_name(team: Team) -> Shown:
    return {"name": team.name}


def _shown_members(db: Session, course: Course, team: Team) -> Shown:
    return {"Members": ", ".join(named(each) for each in _members(db, course, team))}
