"""Accounts, courses, and who is what in which."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, ForeignKey, UniqueConstraint, false, true
from sqlalchemy.orm import Mapped, mapped_column, relationship, validates

from core.db.base import Row, now


@dataclass(frozen=True)
class Scope:
    """The passwords that a session or a token was made with, which decide what it opens."""

    has_account_password: bool = True
    course_ids: frozenset[int] = frozenset()
    """The courses whose course password was given."""

    @property
    def is_empty(self) -> bool:
        return not (self.has_account_password or self.course_ids)


class User(Row):
    """An account, which may belong to several courses."""

    __tablename__ = "users"

    email: Mapped[str | None] = mapped_column(unique=True)
    """In lower case. A roster from Canvas has none."""
    name: Mapped[str]
    password_hash: Mapped[str | None]
    """The account password. It is never set through a link that a course's staff held."""
    is_password_mailed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The account password goes back to a mailed link, so it proves only who reads `email`."""
    activated_at: Mapped[datetime | None]
    """When somebody first took the account up. It stays when a password is taken away."""
    is_admin: Mapped[bool] = mapped_column(default=False)
    is_disabled: Mapped[bool] = mapped_column(default=False)
    wants_mail: Mapped[bool] = mapped_column(default=False)
    created_in_course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))

    # Not stored. It is that of the session or token by which this request found the user.
    scope = Scope()

    def activate(self) -> None:
        """Notes that somebody has taken the account up, unless that is known already."""
        self.activated_at = self.activated_at or now()

    @validates("password_hash")
    def _activate_with_password(self, _: str, password_hash: str | None) -> str | None:
        if password_hash:
            self.activate()
        return password_hash


class Course(Row):
    __tablename__ = "courses"

    title: Mapped[str]
    time_zone: Mapped[str] = mapped_column(default="UTC")


class CourseRole(StrEnum):
    """What a person is in one course. Assistants and instructors are its staff."""

    STUDENT = "student"
    ASSISTANT = "assistant"
    INSTRUCTOR = "instructor"


class Membership(Row):
    """A person's enrolment in a course, with what its roster says of them."""

    __tablename__ = "memberships"
    __table_args__ = (UniqueConstraint("course_id", "user_id"),)

    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    role: Mapped[CourseRole]
    is_dropped: Mapped[bool] = mapped_column(default=False)
    # As the roster gave them.
    student_id: Mapped[str | None] = mapped_column(index=True)
    section: Mapped[str | None]
    team: Mapped[str | None]
    canvas_id: Mapped[str | None]
    login_id: Mapped[str | None]
    former_id: Mapped[str | None]
    """The id that `student_id` replaced. They can still sign in with it."""
    roster_email: Mapped[str | None]
    """An address that this course gave, and that is not the account's."""
    trusts_email: Mapped[bool] = mapped_column(default=True, server_default=true())
    """False if only another course gave the account's address, whose staff may read its mail."""
    password_hash: Mapped[str | None]
    """The course password. It opens this course alone, in place of the account password."""

    course: Mapped[Course] = relationship()
    user: Mapped[User] = relationship()

    @property
    def email(self) -> str | None:
        """The address by which this course knows them, for its pages, mail and exports."""
        return (self.user.email if self.trusts_email else None) or self.roster_email


class Credential(Row):
    """What a request shows in place of a password."""

    __abstract__ = True

    token_hash: Mapped[str] = mapped_column(unique=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), index=True)
    has_account_password: Mapped[bool] = mapped_column(default=True, server_default=true())
    course_ids: Mapped[list[int]] = mapped_column(JSON, default=list, server_default="[]")

    @property
    def scope(self) -> Scope:
        return Scope(self.has_account_password, frozenset(self.course_ids))

    @scope.setter
    def scope(self, scope: Scope) -> None:
        self.has_account_password = scope.has_account_password
        self.course_ids = sorted(scope.course_ids)


class BrowserSession(Credential):
    """A browser that is signed in."""

    __tablename__ = "browser_sessions"

    expires_at: Mapped[datetime]

    user: Mapped[User] = relationship(lazy="joined")


class ApiToken(Credential):
    """A token with which a program uses the API as one person."""

    __tablename__ = "api_tokens"

    name: Mapped[str]
    used_at: Mapped[datetime | None]

    user: Mapped[User] = relationship(lazy="joined")


class OneTimeLink(Row):
    """A link that sets a password once. One that has no account creates the first admin."""

    __tablename__ = "one_time_links"

    token_hash: Mapped[str] = mapped_column(unique=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"), index=True)
    expires_at: Mapped[datetime]
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))
    """The course whose course password it sets. None for the account password."""
    is_mailed: Mapped[bool] = mapped_column(default=False, server_default=false())

    user: Mapped[User | None] = relationship()
    course: Mapped[Course | None] = relationship()


class SignInAttempt(Row):
    """A try at signing in that failed, or has not finished yet."""

    __tablename__ = "sign_in_attempts"

    account_hash: Mapped[str] = mapped_column(index=True)
    address: Mapped[str] = mapped_column(index=True)
