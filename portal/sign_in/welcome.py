"""What a one-time link does: it sets a password, or creates the first admin and course."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.grading import ProblemVersion
from core.db.people import CourseRole, Membership, OneTimeLink, Scope, User
from core.storage.blobs import BlobStore
from portal.accounts import links
from portal.accounts.invitations import can_have_course_password
from portal.accounts.passwords import set_course_password, set_password
from portal.audit.log import Topic, named, record
from portal.courses.creation import create_course
from portal.credentials.scope import describe_scope, memberships_of
from portal.sign_in.forms import WelcomeForm
from portal.web.cleaning import email_address, one_line


@dataclass(frozen=True)
class UsedLink:
    """What came of using a link."""

    user: User
    """Whom to sign in, limited to what the new password opens."""
    new_versions: list[ProblemVersion]
    """Of the first course's problems, for a worker to prepare."""


def use_link(db: Session, blobs: BlobStore, link: OneTimeLink, form: WelcomeForm) -> UsedLink:
    """Uses a link up, and does what it is for. The caller commits, or rolls back to keep it."""
    user = link.user
    links.use_up(db, link)
    if user:
        user.scope = _set_password(db, link, user, form.password)
        return UsedLink(user, [])
    admin = _create_first_admin(db, form)
    course, versions = create_course(db, blobs, form.title, form.time_zone)
    seat = Seat(admin, course, CourseRole.INSTRUCTOR)
    record(db, seat, Topic.COURSES, f"Created the course {course.title}")
    return UsedLink(admin, versions)


def login_to_show(db: Session, link: OneTimeLink) -> str | None:
    """Finds the address or id with which the link's owner can sign in next time.

    A course's link shows only what that course knows.
    """
    if link.user is None:
        return None
    if link.course_id is None and link.user.email:
        return link.user.email
    for member in memberships_of(db, link.user):
        if link.course_id in (None, member.course_id):
            login = member.email or member.student_id
            if login:
                return login
    return None


def _set_password(db: Session, link: OneTimeLink, user: User, password: str) -> Scope:
    """Sets the password that the link is for, and returns what it opens."""
    if link.course_id is None:
        scope = set_password(db, user, password, link.is_mailed)
    else:
        member = db.scalar(select(Membership).filter_by(course_id=link.course_id, user=user))
        if member is None or not can_have_course_password(member):
            raise links.spent_link()
        scope = set_course_password(db, member, password)
    way = "a mailed link" if link.is_mailed else "a link that was handed out"
    detail = (
        f"The password of {named(user)} for {describe_scope(db, user, scope)} was set through {way}"
    )
    record(db, user, Topic.ACCOUNTS, detail, about=[user])
    return scope


def _create_first_admin(db: Session, form: WelcomeForm) -> User:
    admin = User(name=one_line(form.name, "a name"), email=email_address(form.email), is_admin=True)
    db.add(admin)
    db.flush()
    set_password(db, admin, form.password)
    record(db, admin, Topic.ACCOUNTS, f"{named(admin)} became the first admin", about=[admin])
    return admin
