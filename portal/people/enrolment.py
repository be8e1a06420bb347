"""Adds a person to a course by hand, changes their course role, or drops them.

The caller commits.
"""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.seat import Seat
from core.db.assignments import Assignment
from core.db.people import CourseRole, Membership, Scope, User
from core.settings import Settings
from portal.access.members import members_query
from portal.accounts.addresses import record_addresses
from portal.accounts.links import revoke_links
from portal.accounts.passwords import remove_course_password
from portal.accounts.users import find_user
from portal.audit.log import Topic, named, record
from portal.credentials.scope import has_password
from portal.people.forms import DROPPED, AddPersonForm, CourseRoleForm
from portal.people.password_links import Outcome, with_link_if_possible
from portal.people.shown import role_or_dropped, shown_course_role
from portal.preview.marks import MarkPreview
from portal.roster.importing.matching import match_rows
from portal.roster.students.entries import Entry
from portal.web.cleaning import one_line
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.stamps import refuse_if_stale

_IN_WORDS = {
    CourseRole.STUDENT: "a student",
    CourseRole.ASSISTANT: "a teaching assistant",
    CourseRole.INSTRUCTOR: "an instructor",
    DROPPED: "dropped",
}


def add_person(db: Session, settings: Settings, seat: Seat, form: AddPersonForm) -> Outcome:
    """Adds somebody to the course, with a password link if they need one."""
    member = _add_member(db, seat, form)
    done = f"{member.user.name} is in the course, and is {_IN_WORDS[role_or_dropped(member)]}."
    if has_password(member):
        return Outcome(done)
    return with_link_if_possible(db, settings, seat, member, done)


def may_change_role(seat: Seat, member: Membership) -> bool:
    """Whether this instructor may change the member's role. Only an admin may change their own."""
    return member.user_id != seat.user.id or seat.user.is_admin


def change_course_role(
    db: Session,
    settings: Settings,
    seat: Seat,
    member: Membership,
    form: FormInput[CourseRoleForm],
    preview: MarkPreview,
    back: str,
) -> Outcome:
    """Gives a member another course role or drops them. Staff without a password get a link.

    `back` is where Cancel leads, if marks would move.
    """
    new = form.validated().role_or_dropped
    if not may_change_role(seat, member):
        raise FormError("Your own role can be changed only by another instructor.")
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, form.typed, member, lambda: shown_course_role(member))
    old = role_or_dropped(member)
    action = f"Make {named(member)} {_IN_WORDS[new]}"
    assignments = _assignments_at_stake(db, member, new)
    lost_password = False
    with preview.of(assignments, action, back) as moved:
        if new == DROPPED:
            _drop(db, member)
        else:
            member.is_dropped = False
            member.role = CourseRole(new)
            lost_password = _end_course_password_of_staff(db, seat, member)
    if old != new:
        detail = f"{named(member)} was {_IN_WORDS[old]}, and is now {_IN_WORDS[new]}."
        if moved.changes:
            detail += f" {moved.summary}"
        record(db, seat, Topic.ROLES, detail, [member])
    done = f"{member.user.name} is now {_IN_WORDS[new]}."
    if lost_password:
        done += " Their password for this course no longer works, since other staff could know it."
    if member.role is CourseRole.STUDENT or member.is_dropped or has_password(member):
        return Outcome(done)
    return with_link_if_possible(db, settings, seat, member, done)


def _add_member(db: Session, seat: Seat, form: AddPersonForm) -> Membership:
    """Adds a member. For one who is in the course without this address, it confirms the address."""
    email = form.email
    account = find_user(db, email) or _account_by_login(db, seat, form)
    in_course = select(Membership).filter_by(course_id=seat.course.id)
    member = db.scalar(in_course.filter_by(user_id=account.id)) if account else None
    if member and member.email != email and (member.email is None or member.user.email == email):
        record_addresses(db, seat, {member: email})
        record(db, seat, Topic.ACCOUNTS, f"Confirmed the address of {named(member)}", [member])
        return member
    if member or db.scalar(in_course.filter_by(roster_email=email)):
        raise FormError(f"{email} is in this course already.")
    user = account or User(
        email=email, name=one_line(form.name, "a name"), created_in_course_id=seat.course.id
    )
    member = Membership(course=seat.course, user=user, role=form.course_role)
    db.add(member)
    if user.email != email:
        record_addresses(db, seat, {member: email})
    detail = f"Added {named(member)} as {_IN_WORDS[form.course_role]}"
    record(db, seat, Topic.ROLES, detail, [member])
    return member


def _account_by_login(db: Session, seat: Seat, form: AddPersonForm) -> User | None:
    """Finds whom a roster's row with this name and address would be about.

    After an import from Canvas, a student has a login but no address.
    """
    members = db.scalars(members_query(seat.course)).all()
    entry = Entry(id=None, name=one_line(form.name, "a name"), email=form.email)
    (match,) = match_rows(db, members, {1: entry}).values()
    if match.member:
        return match.member.user
    # Another course's staff can give any login, so it must not lead to a staff role here.
    return match.account if form.course_role is CourseRole.STUDENT else None


def _assignments_at_stake(db: Session, member: Membership, new: str) -> list[Assignment]:
    """Lists the assignments whose marks may move. Only students have marks, dropped or not."""
    was_student = member.role is CourseRole.STUDENT
    becomes_student = new == CourseRole.STUDENT
    if new == DROPPED or was_student == becomes_student:
        return []
    return list(db.scalars(select(Assignment).filter_by(course_id=member.course_id)))


def _drop(db: Session, member: Membership) -> None:
    member.is_dropped = True
    this_course = Scope(has_account_password=False, course_ids=frozenset([member.course_id]))
    revoke_links(db, member.user, this_course)


def _end_course_password_of_staff(db: Session, seat: Seat, member: Membership) -> bool:
    """Removes a staff member's course password, which others could know. Says if there was one."""
    if member.role is CourseRole.STUDENT or not remove_course_password(db, member):
        return False
    detail = f"Ended the course password of {named(member)}, who joined the staff"
    record(db, seat, Topic.ACCOUNTS, detail, [member])
    return True
