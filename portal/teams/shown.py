"""What staff are shown of teams, and the values with which their forms are stamped."""

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from core.course import teams
from core.db.assignments import Assignment, Team
from core.db.people import Course, Membership
from portal.access.members import members_query
from portal.audit.log import named
from portal.web.stamps import ShownValues


def teams_in(db: Session, assignment: Assignment) -> list[Team]:
    """Lists an assignment's teams by name, with their places loaded."""
    query = select(Team).filter_by(assignment_id=assignment.id).options(selectinload(Team.places))
    return sorted(db.scalars(query), key=lambda team: teams.name_key(team.name))


def team_members(db: Session, course: Course, team: Team) -> list[Membership]:
    """Lists a team's members by name, also those who were dropped."""
    in_team = Membership.user_id.in_(teams.members_of(db, team))
    return list(db.scalars(members_query(course).where(in_team)))


def shown_name(team: Team) -> ShownValues:
    """Gives what the form that renames a team shows."""
    return {"name": team.name}


def shown_members(db: Session, course: Course, team: Team) -> ShownValues:
    """Gives what the form that deletes a team shows."""
    return {"Members": ", ".join(named(each) for each in team_members(db, course, team))}
