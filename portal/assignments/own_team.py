"""What a student is shown and told of their team, and of invitations."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course import own_teams
from core.course.seat import Seat
from core.db.assignments import Assignment, Team, TeamInvitation
from core.db.base import now
from core.db.notices import Mail
from core.db.people import Membership
from core.settings import Settings
from portal.assignments.offers import is_shown, url_of


@dataclass(frozen=True)
class ShownInvitation:
    invitation: TeamInvitation
    assignment: Assignment
    obstacle: str | None
    """Why it cannot be accepted."""


@dataclass(frozen=True)
class OwnTeam:
    team: Team | None
    invitations: list[ShownInvitation]
    """Those that the team has sent or, without a team, those that the student has received."""
    obstacle: str | None
    """Why the student can change nothing."""


def own_team(db: Session, seat: Seat, assignment: Assignment) -> OwnTeam | None:
    """None for staff, and where everyone works alone."""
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
    obstacle = own_teams.why_not_join(db, assignment, invitation.team, invitation.user)
    return ShownInvitation(invitation, assignment, obstacle)


def invitations_to_answer(db: Session, seat: Seat) -> list[ShownInvitation]:
    """Those that this person could accept now, in any assignment of the course."""
    query = select(TeamInvitation, Assignment).join(TeamInvitation.team)
    query = query.join(Assignment, Assignment.id == Team.assignment_id)
    query = query.where(
        TeamInvitation.user_id == seat.user.id, Assignment.course_id == seat.course.id
    )
    found = [
        shown_invitation(db, assignment, invitation)
        for invitation, assignment in db.execute(query.order_by(TeamInvitation.id)).all()
        if is_shown(seat, assignment)
    ]
    return [each for each in found if each.obstacle is None]


def invitation_mail(
    db: Session, settings: Settings, by: Seat, assignment: Assignment, team: Team, to: Membership
) -> Mail | None:
    """The mail about a new invitation, for a student who wants mail.

    There is one a day from each classmate, so that withdrawing and inviting cannot flood anybody.
    """
    if not (settings.smtp_url and to.user.wants_mail and to.email):
        return None
    subject = f"{by.user.name} invites you to a team for {assignment.title}"
    earlier = select(Mail.id).filter_by(user_id=to.user_id, course_id=by.course.id, subject=subject)
    if db.scalar(earlier.where(Mail.created_at > now() - timedelta(days=1)).limit(1)):
        return None
    return Mail(
        user_id=to.user_id,
        course_id=by.course.id,
        address=to.email,
        subject=subject,
        body=f"The team is called {team.name}. Join it or decline here:\n"
        f"{settings.public_url}{url_of(assignment)}\n",
    )
