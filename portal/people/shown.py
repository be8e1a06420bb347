"""What the People page lists, and the values with which its forms are stamped."""

from sqlalchemy.orm import Session

from core.db.people import Course, Membership, User
from portal.access.members import members_query
from portal.people.forms import DROPPED
from portal.search.people import person_matches
from portal.web.stamps import ShownValues


def find_members(db: Session, course: Course, search: str, limit: int) -> list[Membership]:
    """Lists the first members who match a search, by course role and then by name."""
    query = members_query(course).where(person_matches(db, search, course))
    query = query.order_by(None).order_by(Membership.role, User.name)
    return list(db.scalars(query.limit(limit)))


def role_or_dropped(member: Membership) -> str:
    """Gives a member's course role, or "dropped" if they are."""
    return DROPPED if member.is_dropped else member.role


def shown_course_role(member: Membership) -> ShownValues:
    """Gives what the form that changes a member's course role shows."""
    return {"place": role_or_dropped(member)}
