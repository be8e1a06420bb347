"""What a student is shown of their team, and of invitations."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course import own_teams
from core.course.seat import Seat
from core.db.assignments import Assignment, Team, TeamInvitation
from portal.access.assignments import can_see_assignment


@dataclass(frozen=True)
class ShownInvitation:
    """An invitation to a team, as a page shows it."""

    invitation: TeamInvitation
    assignment: Assignment
    obstacle: str | None
    """Why it cannot be accepted."""


@dataclass(frozen=True)
class OwnTeam:
    """A student's team in one assignment, and what they can do about it."""

    team: Team | None
    invitations: list[ShownInvitation]
    """Those that the team has sent or, without a team, those that the student has received."""
    obstacle: str | None
    """Why the student can change nothing."""


def own_team(db: Session, seat: Seat, assignment: Assignment) -> OwnTeam | None:
    """Gathers what a student is shown of their team. None for staff, and if all work alone."""
    if seat.is_staff or assignment.team_size == 1:
        return None
    team = own_teams.team_of(db, assignment, seat.user.id)
    if team:
        invitations = own_teams.invitations_from(db, team)
    else:
        invitations = own_teams.invitations_to(db, assignment, seat.user.id)
    return OwnTeam(
        team,
        [shown_invitation(db, assignment, each) for each in invitations],
        own_teams.why_not_change(db, assignment, seat.user.id),
    )


def shown_invitation(
    db: Session, assignment: Assignment, invitation: TeamInvitation
) -> ShownInvitation:
    """Adds to an invitation why it cannot be accepted, if it cannot."""
    obstacle = own_teams.why_not_join(db, assignment, invitation.team, invitation.user)
    return ShownInvitation(invitation, assignment, obstacle)


def invitations_to_answer(db: Session, seat: Seat) -> list[ShownInvitation]:
    """Lists the invitations that this person could accept, in any assignment of the course."""
    query = select(TeamInvitation, Assignment).join(TeamInvitation.team)
    query = query.join(Assignment, Assignment.id == Team.assignment_id)
    query = query.where(
        TeamInvitation.user_id == seat.user.id, Assignment.course_id == seat.course.id
    )
    found = [
        shown_invitation(db, assignment, invitation)
        for invitation, assignment in db.execute(query.order_by(TeamInvitation.id)).all()
        if can_see_assignment(seat, assignment)
    ]
    return [each for each in found if each.obstacle is None]
