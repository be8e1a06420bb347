"""Gets a one-time link to its owner, by mail or by hand."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.base import now
from core.db.notices import Mail, MailType
from core.db.people import Course, CourseRole, Membership, User
from core.settings import Settings
from core.text.times import with_zone
from portal.accounts.links import LIFETIME, issue_link
from portal.accounts.users import find_user, normal_login
from portal.audit.log import Topic, record
from portal.credentials.sessions import hash_token


def can_be_mailed(settings: Settings, user: User) -> bool:
    """Whether the portal can mail a link to the account's own address."""
    return bool(settings.smtp_url and user.email) and not user.is_disabled


def can_mail_member(settings: Settings, member: Membership) -> bool:
    """Whether a mailed link would let them into this course."""
    if _has_course_address(member):
        return bool(settings.smtp_url)
    return can_be_mailed(settings, member.user) and member.trusts_email


def link_mail(
    db: Session,
    settings: Settings,
    user: User,
    course: Course | None = None,
    kind: MailType = MailType.PASSWORD,
) -> Mail:
    """Queues a mail with a new password link.

    It goes to the account's address, or to the one that only `course` knows them by. The link leads
    to the configured site, never the request's, which a stranger can choose.
    """
    member = None
    if course:
        member = db.scalar(select(Membership).filter_by(course=course, user=user))
    if member and _has_course_address(member):
        address = member.email
        path = issue_link(db, user, course, is_mailed=True)
    else:
        address = user.email
        path = issue_link(db, user, is_mailed=True)
    until = with_zone(now() + LIFETIME, course.time_zone if course else "UTC")
    body = (
        f"Choose a password here. The link works once, until {until}.\n\n"
        f"{settings.public_url}{path}\n\n"
        "If you were not expecting this, ignore it.\n"
    )
    token = path.rpartition("/")[2]
    mail = Mail(
        kind=kind,
        user=user,
        course=course,
        address=address,
        subject="Reset your Mapgrade password" if user.activated_at else "Your Mapgrade account",
        body=body,
        link_hash=hash_token(token),
    )
    db.add(mail)
    return mail


def reset_mails(db: Session, settings: Settings, email: str) -> list[Mail]:
    """Queues a link for each password that the reader of this address may choose."""
    if not settings.smtp_url:
        return []
    user = find_user(db, email)
    mails = []
    if user and can_be_mailed(settings, user):
        mails.append(link_mail(db, settings, user))
    listed = select(Membership).filter_by(roster_email=normal_login(email), is_dropped=False)
    for member in db.scalars(listed).all():
        if _has_course_address(member):
            mails.append(link_mail(db, settings, member.user, member.course))
    for mail in mails:
        detail = f"Somebody who was not signed in asked for a password link to {mail.address}"
        record(db, None, Topic.ACCOUNTS, detail, about=[mail.user] if mail.user else [])
    return mails


def why_no_handout(seat: Seat, member: Membership) -> str | None:
    """Says why this member of staff may not be given a link for `member`. None if they may."""
    user = member.user
    if user.is_disabled:
        return f"The account of {user.name} is disabled. Only an admin can enable it."
    if seat.user.is_admin:
        return None
    if user.is_admin or member.role is not CourseRole.STUDENT:
        return f"Only an admin can make a link for {user.name}, whose password opens a staff role."
    if member.is_dropped:
        return f"{user.name} is dropped from this course. Make them a student again first."
    if user.activated_at and not seat.is_instructor:
        return f"{user.name} has signed in before, so ask an instructor to make the link."
    return None


def handout_link(db: Session, seat: Seat, member: Membership) -> str:
    """Makes a link for staff to pass on, and returns its path.

    Only an admin's link opens more than this course.
    """
    return issue_link(db, member.user, None if seat.user.is_admin else seat.course)


def can_have_course_password(member: Membership) -> bool:
    """Whether they may have a password for this course alone, as only an enrolled student may."""
    user = member.user
    is_student = member.role is CourseRole.STUDENT and not member.is_dropped
    return is_student and not (user.is_admin or user.is_disabled)


def _has_course_address(member: Membership) -> bool:
    """Whether their links go to an address that only this course has, and set its password."""
    return member.email not in (None, member.user.email) and can_have_course_password(member)
