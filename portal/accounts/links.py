"""One-time links: to create the first admin, and to set a password."""

import secrets
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, exists, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.people import Course, OneTimeLink, Scope, User
from portal.credentials.sessions import hash_token
from portal.web.exceptions import RefusedError
from portal.web.urls import url_for

LIFETIME = timedelta(days=7)


def issue_link(
    db: Session, user: User | None, course: Course | None = None, is_mailed: bool = False
) -> str:
    """Makes a one-time link, and returns its path.

    It sets the account password, or with a course its course password. Without a user it creates
    the first admin. Any earlier link for the same password stops working.
    """
    same_password = {
        "user_id": user.id if user else None,
        "course_id": course.id if course else None,
    }
    # By default each call would look at every loaded row, which is slow when a class is invited.
    earlier = delete(OneTimeLink).filter_by(**same_password)
    db.execute(earlier.execution_options(synchronize_session="fetch"))
    token = secrets.token_urlsafe(32)
    db.add(
        OneTimeLink(
            token_hash=hash_token(token),
            expires_at=now() + LIFETIME,
            is_mailed=is_mailed,
            **same_password,
        )
    )
    return url_for("welcome", token=token)


def issue_setup_link(db: Session) -> str | None:
    """Makes the link that creates the first admin. Once there is one, ends it and gives None."""
    if db.scalar(select(exists().where(User.is_admin))):
        db.execute(delete(OneTimeLink).filter_by(user_id=None))
        return None
    return issue_link(db, None)


def revoke_links(db: Session, user: User, scope: Scope | None = None) -> None:
    """Ends the links that set the passwords in `scope`, or without it all of the user's."""
    links = delete(OneTimeLink).filter_by(user_id=user.id)
    if scope:
        is_in_scope: ColumnElement[bool] = OneTimeLink.course_id.in_(scope.course_ids)
        if scope.has_account_password:
            is_in_scope |= OneTimeLink.course_id.is_(None)
        links = links.where(is_in_scope)
    db.execute(links)


def find_link(db: Session, token: str) -> OneTimeLink:
    """Finds the link that has this token. Refuses one that is unknown, used or expired."""
    with_token = select(OneTimeLink).filter_by(token_hash=hash_token(token))
    link = db.scalar(with_token.where(OneTimeLink.expires_at > now()))
    if link is None:
        raise spent_link()
    return link


def use_up(db: Session, link: OneTimeLink) -> None:
    """Deletes a link that is being used. Of two requests with one link, the second is refused."""
    removal = delete(OneTimeLink).where(OneTimeLink.token_hash == link.token_hash)
    if db.scalar(removal.returning(OneTimeLink.id)) is None:
        raise spent_link()


def spent_link() -> RefusedError:
    """Makes the refusal of a link that does not work any more."""
    return RefusedError("This link has been used or has expired. Ask for a new one.", 410)
