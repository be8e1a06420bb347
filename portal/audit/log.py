"""Records who changed what, and whom the change was about."""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy.orm import Session, object_session

from core.course.seat import Seat
from core.db.notices import AuditEntry, AuditSubject
from core.db.people import Membership, User


class Topic(StrEnum):
    """What an entry is about. The log can be filtered by it."""

    MARKS = "marks"
    DEADLINES = "deadlines"
    COURSES = "courses"
    ROLES = "roles"
    PROBLEMS = "problems"
    ACCOUNTS = "accounts"
    SIMILARITY = "similarity"
    SERVER = "server"


def record(
    db: Session,
    by: Seat | User | None,
    topic: Topic,
    detail: str,
    about: Iterable[User | Membership | int] = (),
) -> None:
    """Adds an entry to the audit log, which is kept when the caller commits.

    `by` is a seat for a change within a course, and None if nobody is signed in. `detail`
    is a plain sentence that gives people as `named` does. `about` lists the people whom the change
    touches, or the ids of their accounts, so that a search for one of them finds the entry.
    """
    db.flush()  # a new account or course gets its id
    actor = by.user if isinstance(by, Seat) else by
    course_id = by.course.id if isinstance(by, Seat) else None
    user_ids = sorted({_user_id(person) for person in about})
    db.add(
        AuditEntry(
            actor_id=actor.id if actor else None,
            course_id=course_id,
            topic=topic,
            detail=detail,
            subjects=[AuditSubject(user_id=user_id) for user_id in user_ids],
        )
    )


def named(person: User | Membership) -> str:
    """Names a person, with what tells them from a namesake: the email, or else an id."""
    user = person.user if isinstance(person, Membership) else person
    if db := object_session(person):
        db.flush()  # a new row gets its id and its defaults
    if person.email:
        return f"{user.name} ({person.email})"
    if isinstance(person, Membership) and person.student_id:
        return f"{user.name} (id {person.student_id})"
    return f"{user.name} (account {user.id})"


def _user_id(person: User | Membership | int) -> int:
    if isinstance(person, Membership):
        return person.user_id
    return person.id if isinstance(person, User) else person
