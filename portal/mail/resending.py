"""Queues mail again after it has failed."""

from dataclasses import dataclass

from sqlalchemy import select, update
from sqlalchemy.orm import Session, joinedload

from core.course.seat import Seat
from core.db.base import now
from core.db.notices import Mail, MailConnection, MailType
from core.db.people import Course, Membership, User
from core.db.work import WorkState
from core.settings import Settings
from core.text.display import counted
from portal.accounts.invitations import can_mail_member, link_mail
from portal.audit.log import Topic, named, record
from portal.mail.status import is_about, is_open_failure
from portal.web.exceptions import FormError


@dataclass(frozen=True)
class Failure:
    """A mail that could not be sent."""

    mail: Mail
    address: str | None
    """The address that its recipient has by now."""
    obstacle: str | None
    """Why it cannot be sent again. None if it can."""


def failures(
    db: Session, settings: Settings, course: Course | None, only: int | None = None
) -> list[Failure]:
    """Lists the failed mail that staff are shown, newest first. With no course, the portal's."""
    its_member = (Membership.course_id == Mail.course_id) & (Membership.user_id == Mail.user_id)
    query = select(Mail, Membership).outerjoin(Membership, its_member)
    query = query.where(is_about(course), is_open_failure()).order_by(Mail.id.desc())
    if only is not None:
        query = query.where(Mail.id == only)
    found = []
    for mail, member in db.execute(query.options(joinedload(Mail.user), joinedload(Mail.course))):
        recipient = member or mail.user
        address = recipient.email if recipient else None
        found.append(Failure(mail, address, _obstacle(settings, mail, member, address)))
    return found


def resend(db: Session, settings: Settings, by: Seat | User, only: int | None) -> str:
    """Queues the failed mail with the id `only`, or all of it, and says what was done.

    `by` is a seat for a course's mail, and an admin for the portal's. The caller commits.
    """
    course = by.course if isinstance(by, Seat) else None
    recipients = _queue_again(db, settings, failures(db, settings, course, only))
    if not recipients:
        raise FormError("Nothing was queued: that mail is queued already, or cannot be sent again.")
    done = f"Queued {counted(len(recipients), 'failed mail')} again"
    to_whom = f" for {named(recipients[0])}" if len(recipients) == 1 else ""
    record(db, by, Topic.ACCOUNTS, f"{done}{to_whom}", about=recipients)
    return f"{done}."


def end_waits(db: Session) -> None:
    """Makes the mail server, and every mail that was put off, due to be tried at once."""
    for table in (Mail, MailConnection):
        waits = update(table).where(table.state == WorkState.QUEUED, table.due_at > now())
        db.execute(waits.values(due_at=now()))


def _queue_again(db: Session, settings: Settings, failed: list[Failure]) -> list[User]:
    """Queues the mails that can be sent again, and returns the recipient of each.

    A link is never reused: its recipient gets a new mail with a new one.
    """
    recipients = []
    for failure in reversed(failed):
        mail = failure.mail
        if failure.obstacle or not _claim_for_resending(db, mail):
            continue
        assert mail.user
        assert failure.address
        if mail.kind is MailType.NOTICE:
            _queue_notice_again(mail, failure.address)
        else:
            # A single link need not wait behind the invitations to a whole class.
            mail_type = MailType.PASSWORD if len(failed) == 1 else mail.kind
            link_mail(db, settings, mail.user, mail.course, mail_type)
        recipients.append(mail.user)
    return recipients


def _queue_notice_again(mail: Mail, address: str) -> None:
    mail.address = address
    mail.state = WorkState.QUEUED
    mail.error = None
    mail.finished_at = None
    mail.faults = mail.deferrals = 0
    mail.queued_at = mail.due_at = now()


def _obstacle(
    settings: Settings, mail: Mail, member: Membership | None, address: str | None
) -> str | None:
    """Says why a mail cannot be sent again. None if it can."""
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


def _claim_for_resending(db: Session, mail: Mail) -> bool:
    """Claims a failed mail. Of two requests that found the same failure, only one gets True."""
    take = update(Mail).where(Mail.id == mail.id, Mail.claim_number == mail.claim_number)
    return db.scalar(take.values(claim_number=Mail.claim_number + 1).returning(Mail.id)) is not None
