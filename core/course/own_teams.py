"""How students form their own teams: they start one, invite each other, join and leave."""

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from core.course import teams
from core.course.errors import RuleError
from core.course.participation import Participation
from core.db.assignments import Assignment, Team, TeamInvitation, TeamPlace
from core.db.base import now
from core.db.people import CourseRole, Membership, User

SPARE_INVITATIONS = 10
"""How many more invitations a team may have open than it may have members."""
_ONLY_STAFF = "so only staff can change this now."


def why_not_change(db: Session, assignment: Assignment, user_id: int) -> str | None:
    """Why this student can neither start, join nor leave a team, or None if they can."""
    if reason := _why_staff_arrange(db, assignment, user_id):
        return reason
    if team := team_of(db, assignment, user_id):
        if teams.is_locked(db, assignment, team):
            return f"Your team has submitted work, {_ONLY_STAFF}"
    elif teams.has_submitted(db, assignment, user_id):
        return f"You have submitted work, {_ONLY_STAFF}"
    return None


def why_not_join(db: Session, assignment: Assignment, team: Team, user: User) -> str | None:
    """Why this person could not accept an invitation to the team, or None if they could."""
    enrolled = select(Membership.id).filter_by(
        course_id=assignment.course_id, user_id=user.id, role=CourseRole.STUDENT, is_dropped=False
    )
    if user.is_disabled or db.scalar(enrolled) is None:
        return f"{user.name} is no longer a student of this course."
    if place := teams.place_of(db, assignment, user.id):
        which = "this" if place.team_id == team.id else "another"
        return f"{user.name} is in {which} team already."
    if reason := _why_staff_arrange(db, assignment, user.id):
        return reason
    if len(teams.members_of(db, team)) >= assignment.team_size:
        return f"{team.name} is full."
    if teams.is_locked(db, assignment, team):
        return f"{team.name} has submitted work, {_ONLY_STAFF}"
    if teams.has_submitted(db, assignment, user.id):
        return f"{user.name} has submitted work, {_ONLY_STAFF}"
    return None


def team_of(db: Session, assignment: Assignment, user_id: int) -> Team | None:
    place = teams.place_of(db, assignment, user_id)
    return db.get_one(Team, place.team_id) if place else None


def invitations_to(db: Session, assignment: Assignment, user_id: int) -> list[TeamInvitation]:
    """The open invitations that a person has received in this assignment."""
    here = TeamInvitation.team.has(assignment_id=assignment.id)
    query = select(TeamInvitation).where(here).filter_by(user_id=user_id)
    return list(db.scalars(query.order_by(TeamInvitation.id)))


def invitations_from(db: Session, team: Team) -> list[TeamInvitation]:
    """The open invitations that a team has sent."""
    query = select(TeamInvitation).filter_by(team_id=team.id)
    return list(db.scalars(query.order_by(TeamInvitation.id)))


def start_team(db: Session, assignment: Assignment, user_id: int, name: str) -> Team:
    """Makes a team with this student as its first member."""
    teams.hold_uploads(db, assignment, [user_id])
    if teams.place_of(db, assignment, user_id):
        raise RuleError("You are in a team already.")
    _refuse(why_not_change(db, assignment, user_id))
    # A team that everybody left after a rejected upload is still stored, and its name is free.
    for other in teams.teams_like(db, assignment, name):
        if teams.members_of(db, other) or teams.holds_work(db, assignment, other):
            raise RuleError(
                f"Another team is called {other.name}. To join it, ask a member to invite you."
            )
    team = teams.team_named(db, assignment, name)
    team.name = name
    teams.join(db, assignment, team, user_id)
    return team


def leave_team(db: Session, assignment: Assignment, user_id: int) -> None:
    """Takes the student out of their team, unless only staff may do that."""
    teams.hold_uploads(db, assignment, [user_id])
    place = _own_place(db, assignment, user_id)
    _refuse(why_not_change(db, assignment, user_id))
    teams.leave(db, place)


def invite(db: Session, assignment: Assignment, user_id: int, invited: User) -> Team:
    """Invites somebody to this student's team, and returns the team."""
    team = db.get_one(Team, _own_place(db, assignment, user_id).team_id)
    _refuse(why_not_join(db, assignment, team, invited))
    sent = select(func.count(TeamInvitation.id)).filter_by(team_id=team.id)
    if db.scalar(sent.filter_by(user_id=invited.id)):
        raise RuleError(f"{invited.name} is invited already.")
    if (db.scalar(sent) or 0) >= assignment.team_size + SPARE_INVITATIONS:
        raise RuleError("Your team has too many invitations open. Withdraw one first.")
    db.add(TeamInvitation(team_id=team.id, user_id=invited.id))
    return team


def withdraw(db: Session, assignment: Assignment, user_id: int, invited_id: int) -> None:
    """Withdraws an invitation to this student's team, whichever member sent it."""
    team_id = _own_place(db, assignment, user_id).team_id
    sent = delete(TeamInvitation).filter_by(team_id=team_id, user_id=invited_id)
    if db.scalar(sent.returning(TeamInvitation.id)) is None:
        raise RuleError("That invitation was answered or withdrawn already.")


def accept(db: Session, assignment: Assignment, user: User, team_id: int) -> Team:
    """Accepts an invitation, and returns the team that the student has joined."""
    team = _invitation(db, assignment, user.id, team_id).team
    teams.hold_uploads(db, assignment, [user.id], team)
    _refuse(why_not_join(db, assignment, team, user))
    teams.join(db, assignment, team, user.id)
    return team


def decline(db: Session, assignment: Assignment, user_id: int, team_id: int) -> None:
    """Turns an invitation down."""
    db.delete(_invitation(db, assignment, user_id, team_id))


def _why_staff_arrange(db: Session, assignment: Assignment, user_id: int) -> str | None:
    """Why only staff can change this student's team, or None if students can too."""
    if assignment.team_size == 1 or not assignment.students_form_teams:
        return "Only staff can change the teams of this assignment."
    if Participation(db, assignment).terms(user_id).has_closed(now()):
        return f"The assignment has closed, {_ONLY_STAFF}"
    return None


def _own_place(db: Session, assignment: Assignment, user_id: int) -> TeamPlace:
    place = teams.place_of(db, assignment, user_id)
    if place is None:
        raise RuleError("You are in no team.")
    return place


def _invitation(db: Session, assignment: Assignment, user_id: int, team_id: int) -> TeamInvitation:
    for invitation in invitations_to(db, assignment, user_id):
        if invitation.team_id == team_id:
            return invitation
    raise RuleError("That invitation is no longer open.")


def _refuse(reason: str | None) -> None:
    """Raises if there is a reason to."""
    if reason:
        raise RuleError(reason)
