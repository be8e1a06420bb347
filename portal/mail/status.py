"""Finds which mail is waiting and which has failed. Every page that speaks of mail asks here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, exists, func, select, true
from sqlalchemy.orm import Session, aliased, joinedload

from core.db.base import now
from core.db.notices import Mail, MailConnection, MailType
from core.db.people import Course, Membership, User
from core.db.work import UNFINISHED, WorkState

FAILURES_SHOWN_FOR = timedelta(days=30)

IS_WAITING = Mail.state.in_(UNFINISHED)


@dataclass(frozen=True)
class MailStatus:
    """How much mail is waiting or has failed, for a notice on another page."""

    waiting: int
    failed: int
    server_problem: str | None
    """Why the waiting mail cannot go, if the server accepts none at all."""
    last_links: dict[int, Mail]
    """The newest mail with a one-time link, by the id of its recipient."""


def course_mail_status(db: Session, course: Course) -> MailStatus:
    """Sums up a course's mail, with the last link that each member was sent."""
    newest = select(func.max(Mail.id)).where(is_about(course), Mail.kind != MailType.NOTICE)
    links = db.scalars(select(Mail).where(Mail.id.in_(newest.group_by(Mail.user_id))))
    return _status(db, course, {mail.user_id: mail for mail in links if mail.user_id})


def portal_mail_status(db: Session) -> MailStatus:
    """Sums up all of the portal's mail, without the last links."""
    return _status(db, None, {})


def _status(db: Session, course: Course | None, last_links: dict[int, Mail]) -> MailStatus:
    waiting = count_mail(db, is_about(course), IS_WAITING)
    failed = count_mail(db, is_about(course), is_open_failure())
    server_problem = mail_server_problem(db) if waiting else None
    return MailStatus(waiting, failed, server_problem, last_links)


def mail_server_problem(db: Session) -> str | None:
    """Says why the server accepted no mail at all when it was last tried. None if it did."""
    return db.scalar(select(MailConnection.error))


def waiting_mail(db: Session, course: Course | None, most: int) -> Sequence[Mail]:
    """Lists the mail that is waiting: first what has been put off, then the rest, oldest first."""
    query = select(Mail).where(is_about(course), IS_WAITING).limit(most)
    query = query.order_by(Mail.error.is_(None), Mail.id)
    return db.scalars(query.options(joinedload(Mail.user), joinedload(Mail.course))).all()


def count_mail(db: Session, *conditions: ColumnElement[bool]) -> int:
    return db.scalar(select(func.count(Mail.id)).where(*conditions)) or 0


def is_about(course: Course | None) -> ColumnElement[bool]:
    """Selects a course's own mail, and the password links that its members asked for.

    With no course, it selects all mail.
    """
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
    """Selects mail that failed lately, unless it is a link that its recipient no longer needs."""
    later = aliased(Mail)
    is_replaced = exists().where(
        later.user_id == Mail.user_id,
        later.id > Mail.id,
        later.kind != MailType.NOTICE,
        (later.address == Mail.address) | later.course_id.is_not_distinct_from(Mail.course_id),
    )
    is_activated_since = Mail.user.has(User.activated_at > Mail.created_at)
    is_needed = (Mail.kind == MailType.NOTICE) | ~(is_replaced | is_activated_since)
    is_recent = Mail.finished_at > now() - FAILURES_SHOWN_FOR
    return (Mail.state == WorkState.FAILED) & is_recent & is_needed
