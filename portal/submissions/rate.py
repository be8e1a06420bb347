"""Limits how often one person may upload. The count is in the database, for all web servers."""

from datetime import timedelta

from sqlalchemy import ScalarSelect, bindparam, func, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.grading import RefusedUpload, Submission, Upload
from core.db.people import User
from core.uploads.errors import UploadError

MAX_PER_MINUTE = 60


def _recent_count(table: type[Submission | Upload | RefusedUpload]) -> ScalarSelect[int]:
    own = select(func.count(table.id)).where(table.user_id == bindparam("user"))
    return own.where(
        table.created_at.between(bindparam("since"), bindparam("until"))
    ).scalar_subquery()


# Built once, because every upload asks for it.
_RECENT = select(_recent_count(Submission), _recent_count(Upload), _recent_count(RefusedUpload))


class TooFastError(UploadError):
    """The sender has reached the limit on uploads in a minute."""


def is_too_fast(db: Session, user: User) -> bool:
    """Whether a person's uploads in the last minute, taken or refused, have reached the limit."""
    minute = timedelta(minutes=1)
    # With an end, or a clock that is set back would make an hour's uploads count.
    own = {"user": user.id, "since": now() - minute, "until": now() + minute}
    return sum(db.execute(_RECENT, own).one()) >= MAX_PER_MINUTE


def check_rate(db: Session, user: User) -> None:
    """Raises if the person may not upload again yet."""
    if is_too_fast(db, user):
        raise TooFastError(f"That is over {MAX_PER_MINUTE} uploads in a minute. Wait a little.")


def count_refusal(db: Session, user: User) -> None:
    """Counts a refused upload towards the limit, and commits.

    At the limit it counts nothing, or somebody who kept trying would never be let in again.
    """
    if not is_too_fast(db, user):
        db.add(RefusedUpload(user_id=user.id))
        db.commit()
