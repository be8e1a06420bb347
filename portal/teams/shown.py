"""What staff are shown of teams, and the values with which their forms are stamped."""

from sqlalchemy.orm import Session

from core.course import teams
from core.db.assignments import Team
from core.db.people import Course, Membership
from core.text.display import counted
from portal.access.members import members_query
from portal.audit.log import named
from portal.preview.marks import MovedMarks
from portal.web.stamps import ShownValues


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


def marks_changed(moved: MovedMarks) -> str:
    """Says in a sentence how many marks a change of teams moved."""
    if not moved.changes:
        return "No mark changed."
    return f"{counted(len(moved.changes), 'mark')} changed."
