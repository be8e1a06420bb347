"""What is told to people, and what is recorded about them."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.db.base import Row, now
from core.db.people import Course, User
from core.db.work import Lane, Work


class Announcement(Row):
    """A message from staff to everyone in a course."""

    __tablename__ = "announcements"

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    author_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    text: Mapped[str]

    author: Mapped[User] = relationship(lazy="joined")


class AuditEntry(Row):
    """One line of the audit log: who did what."""

    __tablename__ = "audit_entries"

    actor_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    """None if nobody was signed in, as for a command on the server."""
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))
    topic: Mapped[str] = mapped_column(index=True)
    detail: Mapped[str]

    actor: Mapped[User | None] = relationship(lazy="joined")
    course: Mapped[Course | None] = relationship(lazy="joined")
    subjects: Mapped[list["AuditSubject"]] = relationship()


class AuditSubject(Row):
    """A person whom an audit entry is about."""

    __tablename__ = "audit_subjects"

    entry_id: Mapped[int] = mapped_column(ForeignKey("audit_entries.id"), index=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)

    user: Mapped[User] = relationship()


class MailType(StrEnum):
    """What a mail is for. Waiting mail is sent in this order."""

    PASSWORD = "password"
    """A one-time link that was asked for singly, so somebody is waiting for it."""
    NOTICE = "notice"
    """It holds no link: a result, for one."""
    INVITATION = "invitation"
    """A one-time link that went to a whole class."""


class Mail(Work):
    """One mail to one address.

    It is done once the mail server has accepted it. Until then `error` says what went wrong.
    """

    __tablename__ = "mail"
    task_name = "mail"
    usual_lane = Lane.MAIL

    kind: Mapped[MailType] = mapped_column(default=MailType.NOTICE)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))
    """None for a password link that its reader asked for."""
    address: Mapped[str]
    subject: Mapped[str]
    body: Mapped[str]
    """Emptied once it is sent. If it holds a one-time link, also once it has failed."""
    link_hash: Mapped[str | None]
    """The `token_hash` of the one-time link that it holds."""
    queued_at: Mapped[datetime] = mapped_column(default=now)
    """When it was made, or when staff last had it sent again."""
    deferrals: Mapped[int] = mapped_column(default=0)
    """How often it has been put off since then."""

    user: Mapped[User | None] = relationship()
    course: Mapped[Course | None] = relationship()


class MailConnection(Work):
    """The one row whose lease lets a worker talk to the mail server.

    Nobody may take it before `due_at`. While the server takes no mail at all, `error` says why and
    `faults` counts the tries.
    """

    __tablename__ = "mail_connection"
    task_name = "mail_connection"
    usual_lane = Lane.MAIL
