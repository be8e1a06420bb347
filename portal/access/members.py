"""Finds a course's members and students."""

from sqlalchemy import ColumnElement, Select, func, or_, select
from sqlalchemy.orm import Session, contains_eager

from core.db.people import Course, CourseRole, Membership, User
from portal.web.exceptions import FormError


def members_query(course: Course) -> Select[Membership]:
    """Selects all of a course's members by name, with their accounts."""
    query = select(Membership).filter_by(course_id=course.id).join(Membership.user)
    return query.options(contains_eager(Membership.user)).order_by(User.name, User.id)


def students_of(db: Session, course: Course, *conditions: ColumnElement[bool]) -> list[Membership]:
    """Lists the course's students who meet the conditions, without those who were dropped."""
    enrolled = (Membership.role == CourseRole.STUDENT, ~Membership.is_dropped)
    return list(db.scalars(members_query(course).where(*enrolled, *conditions)))


def find_student(
    db: Session, course: Course, email_or_id: str, with_dropped: bool = False
) -> Membership:
    """Finds the one student whom this course knows by that address or id."""
    text = email_or_id.strip().lower().replace("\0", "")
    is_meant = or_(
        Membership.trusts_email & (User.email == text),
        Membership.roster_email == text,
        func.lower(Membership.student_id) == text,
    )
    found = students_of(db, course, is_meant)
    if with_dropped and not found:
        dropped = members_query(course).where(Membership.role == CourseRole.STUDENT, is_meant)
        found = list(db.scalars(dropped))
    if not found:
        raise FormError("No student in this course has that email address or id.")
    if len(found) > 1:
        raise FormError(f"Several students have “{text}”. Give an address or id that only one has.")
    return found[0]
