"""Which mail waits and which has failed. Every page that speaks of mail asks here."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, exists, func, select, true
from sqlalchemy.orm import Session, aliased

from core.db.base import now
from core.db.notices import Mail, MailConnection, MailType
from core.db.people import Course, Membership, User
from core.db.work import WorkState

FAILURES_SHOWN_FOR = timedelta(days=30)

IS_WAITING = Mail.state.in_([WorkState.QUEUED, WorkState.RUNNING])


@dataclass(frozen=True)
class MailStatus:
    waiting: int
    failed: int
    server_problem: str | None
    """Why the mail that waits cannot go, if the server takes none at all."""
    last_links: dict[int, Mail]
    """The newest mail with a one-time link, by the id of its reader."""


def course_mail_status(db: Session, course: Course) -> MailStatus:
    newest = select(func.max(Mail.id)).where(is_about(course), Mail.kind != MailType.NOTICE)
    links = db.scalars(select(Mail).where(Mail.id.in_(newest.group_by(Mail.user_id))))
    return _status(db, course, {mail.user_id: mail for mail in links if mail.user_id})


def portal_mail_status(db: Session) -> MailStatus:
    """Of all mail, without the last links."""
    return _status(db, None, {})


def _status(db: Session, course: Course | None, last_links: dict[int, Mail]) -> MailStatus:
    waiting = count_mail(db, is_about(course), IS_WAITING)
    failed = count_mail(db, is_about(course), is_open_failure())
    return MailStatus(waiting, failed, mail_server_problem(db) if waiting else None, last_links)


def mail_server_problem(db: Session) -> str | None:
    """Why the server took no mail at all when it was last tried. None if it did."""
    return db.scalar(select(MailConnection.error))


def count_mail(db: Session, *conditions: ColumnElement[bool]) -> int:
    return db.scalar(select(func.count(Mail.id)).where(*conditions)) or 0


def is_about(course: Course | None) -> ColumnElement[bool]:
    """A course's own mail, and the password links that its members asked for. None is all mail."""
    if course is None:
        return true()
    members = (
        select(Membership.user_id)
        .where(Membership.course_id == course.id, ~Membership.is_dropped, Membership.trusts_email)
        .correlate(None)
    )
    is_own_link = Mail.course_id.is_(None) & (Mail.kind != MailType.NOTICE)
    return (Mail.course_id == course.id) | (is_own_link & Mail.user_id.in_(members))


def is_open_failure() -> ColumnElement[bool]:
    """Mail that failed lately, unless it is a link that its reader no longer needs."""
    later = aliased(Mail)
    is_replaced = exists().where(
        later.user_id == Mail.user_id,
        later.id > Mail.id,
        later.kind != MailType.NOTICE,
        (later.address == Mail.address) | later.course_id.is_not_distinct_from(Mail.course_id),
    )
    is_taken_up = Mail.user.has(User.activated_at > Mail.created_at)
    is_needed = (Mail.kind == MailType.NOTICE) | ~(is_replaced | is_taken_up)
    is_recent = Mail.finished_at > now() - FAILURES_SHOWN_FOR
    return (Mail.state == WorkState.FAILED) & is_recent & is_needed
