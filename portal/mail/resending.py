"""Queues mail again after it has failed."""

from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session, joinedload

from core.db.base import now
from core.db.notices import Mail, MailConnection, MailType
from core.db.people import Course, Membership, User
from core.db.work import WorkState
from core.settings import Settings
from portal.accounts.invitations import can_mail_member, link_mail
from portal.mail.status import is_about, is_open_failure


@dataclass(frozen=True)
class Failure:
    mail: Mail
    address: str | None
    """Its reader's address now."""
    obstacle: str | None
    """Why it cannot be sent again. None if it can."""


def failures(
    db: Session, settings: Settings, course: Course | None, only: int | None = None
) -> list[Failure]:
    """The failed mail that staff are shown, newest first. With no course, all of the portal's."""
    its_member = (Membership.course_id == Mail.course_id) & (Membership.user_id == Mail.user_id)
    query = select(Mail, Membership).outerjoin(Membership, its_member)
    query = query.where(is_about(course), is_open_failure()).order_by(Mail.id.desc())
    if only is not None:
        query = query.where(Mail.id == only)
    found = []
    for mail, member in db.execute(query.options(joinedload(Mail.user), joinedload(Mail.course))):
        reader = member or mail.user
        address = reader.email if reader else None
        found.append(Failure(mail, address, _obstacle(settings, mail, member, address)))
    return found


def send_again(db: Session, settings: Settings, failed: list[Failure]) -> list[User]:
    """Queues those that can be sent again, and returns the reader of each.

    A link is never reused: its reader gets a new mail with a new one.
    """
    readers = []
    for failure in reversed(failed):
        mail = failure.mail
        if failure.obstacle or not _is_first_to_resend(db, mail):
            continue
        assert mail.user
        assert failure.address
        if mail.kind is MailType.NOTICE:
            mail.address = failure.address
            mail.state, mail.error, mail.finished_at = WorkState.QUEUED, None, None
            mail.faults = mail.deferrals = 0
            mail.queued_at = mail.due_at = now()
        else:
            kind = MailType.PASSWORD if len(failed) == 1 else mail.kind
            link_mail(db, settings, mail.user, mail.course, kind)
        readers.append(mail.user)
    return readers


def end_waits(db: Session) -> None:
    """Has the mail server, and every mail that was put off, tried at once."""
    for table in (Mail, MailConnection):
        waits = update(table).where(table.state == WorkState.QUEUED, table.due_at > now())
        db.execute(waits.values(due_at=now()))


def _obstacle(
    settings: Settings, mail: Mail, member: Membership | None, address: str | None
) -> str | None:
    if not settings.smtp_url:
        return "The portal has no mail server now."
    if mail.user is None or address is None:
        return "No address is known for them now."
    if mail.user.is_disabled:
        return "The account is disabled."
    if member and member.is_dropped:
        return "They have been dropped from the course."
    if mail.kind is MailType.NOTICE:
        return None if mail.body else "Its text was not kept."
    if member and not can_mail_member(settings, member):
        return "A mailed link would not open this course. An admin can make one that does."
    return None


def _is_first_to_resend(db: Session, mail: Mail) -> bool:
    """Of two requests that found the same failure, only one gets True."""
    take = update(Mail).where(Mail.id == mail.id, Mail.attempt == mail.attempt)
    return db.scalar(take.values(attempt=Mail.attempt + 1).returning(Mail.id)) is not None
