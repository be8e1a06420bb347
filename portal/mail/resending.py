"""Queues mail again after it has failed."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session, joinedload

from core.db.base import now
from core.db.notices import Mail, MailConnection, MailKind
from core.db.people import Course, Membership
from core.db.work import State
from core.settings import Settings
from portal.accounts.invitations import link_mail
from portal.mail.status import is_about, is_open_failure


def failed_mail(db: Session, course: Course | None, only: int | None = None) -> list[Mail]:
    """The failures that staff are shown, newest first. With no course, those of the portal."""
    query = select(Mail).where(is_about(course), is_open_failure()).order_by(Mail.id.desc())
    if only is not None:
        query = query.where(Mail.id == only)
    return list(db.scalars(query.options(joinedload(Mail.user), joinedload(Mail.course))))


def obstacles(db: Session, settings: Settings, mails: list[Mail]) -> dict[int, str]:
    """Why each mail that cannot be sent again cannot be, by its id."""
    courses = {mail.course_id for mail in mails if mail.course_id}
    places = select(Membership.course_id, Membership.user_id)
    places = places.where(Membership.course_id.in_(courses), Membership.is_dropped)
    dropped = {(course_id, user_id) for course_id, user_id in db.execute(places)}
    found = {}
    for mail in mails:
        if not settings.smtp_url:
            found[mail.id] = "The portal has no mail server now."
        elif mail.user is None or not mail.user.email:
            found[mail.id] = "No account has this address now."
        elif mail.user.is_disabled:
            found[mail.id] = "The account is disabled."
        elif (mail.course_id, mail.user_id) in dropped:
            found[mail.id] = "They have been dropped from the course."
        elif mail.kind is MailKind.NOTICE and not mail.body:
            found[mail.id] = "Its text was not kept."
    return found


def send_again(db: Session, settings: Settings, mails: list[Mail]) -> list[Mail]:
    """Queues those that can be, to the addresses that their readers have now, and returns them.

    A link is never reused: its reader gets a new mail with a new one.
    """
    hindered = obstacles(db, settings, mails)
    queued = []
    for mail in reversed(mails):
        if mail.id in hindered or mail.user is None or not _is_first_to_resend(db, mail):
            continue
        if mail.kind is MailKind.NOTICE:
            mail.address = mail.user.email or mail.address
            mail.state, mail.error, mail.finished_at = State.QUEUED, None, None
            mail.faults = mail.deferrals = 0
            mail.queued_at = mail.due_at = now()
            queued.append(mail)
        else:
            kind = MailKind.PASSWORD if len(mails) == 1 else mail.kind
            queued.append(link_mail(db, settings, mail.user, mail.course, kind))
    return queued


def end_waits(db: Session) -> None:
    """Has the mail server, and every mail that was put off, tried at once."""
    for table in (Mail, MailConnection):
        waits = update(table).where(table.state == State.QUEUED, table.due_at > now())
        db.execute(waits.values(due_at=now()))


def _is_first_to_resend(db: Session, mail: Mail) -> bool:
    """Of two requests that found the same failure, only one gets True."""
    take = update(Mail).where(Mail.id == mail.id, Mail.attempt == mail.attempt)
    return db.scalar(take.values(attempt=Mail.attempt + 1).returning(Mail.id)) is not None
