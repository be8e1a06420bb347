"""Adds a person to a course by hand, and changes their place in it."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.assignments import Assignment
from core.db.people import CourseRole, Membership, Scope, User
from portal.access.members import members_query
from portal.accounts.addresses import record_addresses
from portal.accounts.links import revoke_links
from portal.accounts.passwords import remove_course_password
from portal.accounts.users import find_user
from portal.audit.log import Topic, named, record
from portal.roster.entries import Entry
from portal.roster.matching import match_rows
from portal.web.cleaning import email_address, one_line
from portal.web.exceptions import FormError

DROPPED = "dropped"
PLACES = {
    CourseRole.STUDENT: "a student",
    CourseRole.ASSISTANT: "a teaching assistant",
    CourseRole.INSTRUCTOR: "an instructor",
    DROPPED: "dropped",
}


def place_of(member: Membership) -> str:
    """Their role, or "dropped", which keeps all their work."""
    return DROPPED if member.is_dropped else member.role


def add_member(db: Session, seat: Seat, name: str, email: str, role: CourseRole) -> Membership:
    """For a member whose address this course has not given yet, this gives it instead."""
    email = email_address(email)
    account = find_user(db, email) or _account_by_login(db, seat, name, email, role)
    in_course = select(Membership).filter_by(course_id=seat.course.id)
    member = db.scalar(in_course.filter_by(user_id=account.id)) if account else None
    if member and member.email != email and (member.email is None or member.user.email == email):
        record_addresses(db, seat, {member: email})
        record(db, seat, Topic.ACCOUNTS, f"Confirmed the address of {named(member)}", [member])
        return member
    if member or db.scalar(in_course.filter_by(roster_email=email)):
        raise FormError(f"{email} is in this course already.")
    user = account or User(
        email=email, name=one_line(name, "a name"), created_in_course_id=seat.course.id
    )
    member = Membership(course=seat.course, user=user, role=role)
    db.add(member)
    if user.email != email:
        record_addresses(db, seat, {member: email})
    record(db, seat, Topic.ROLES, f"Added {named(member)} as {PLACES[role]}", [member])
    return member


def _account_by_login(
    db: Session, seat: Seat, name: str, email: str, role: CourseRole
) -> User | None:
    """Whom a roster's row with this name and address would be about, as after a Canvas import."""
    members = db.scalars(members_query(seat.course)).all()
    entry = Entry(id=None, name=one_line(name, "a name"), email=email)
    match = match_rows(db, members, {1: entry})[1]
    if match.member:
        return match.member.user
    # Another course's staff can give any login, so it must not lead to a staff role here.
    return match.account if role is CourseRole.STUDENT else None


def check_place(seat: Seat, member: Membership, place: str) -> None:
    if place not in PLACES:
        raise FormError("Choose a role from the list.")
    if member.user_id == seat.user.id and not seat.user.is_admin:
        raise FormError("Your own role can be changed only by another instructor.")


def assignments_at_stake(db: Session, member: Membership, place: str) -> list[Assignment]:
    """Those in which the change may move a mark. Only students have marks, dropped or not."""
    if place == DROPPED or (member.role is CourseRole.STUDENT) == (place == CourseRole.STUDENT):
        return []
    return list(db.scalars(select(Assignment).filter_by(course_id=member.course_id)))


def change_place(db: Session, seat: Seat, member: Membership, place: str) -> bool:
    """Returns whether that took away their course password, which staff could know."""
    member.is_dropped = place == DROPPED
    if member.is_dropped:
        revoke_links(db, member.user, Scope(False, frozenset([member.course_id])))
        return False
    member.role = CourseRole(place)
    if member.role is CourseRole.STUDENT or not remove_course_password(db, member):
        return False
    detail = f"Ended the course password of {named(member)}, who joined the staff"
    record(db, seat, Topic.ACCOUNTS, detail, [member])
    return True
