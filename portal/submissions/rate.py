"""Limits how often one person may upload. The count is in the database, for all web servers."""

from datetime import timedelta

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.grading import RefusedUpload, Submission, Upload
from core.db.people import User
from core.uploads.errors import UploadError

MAX_PER_MINUTE = 60
_RECENT = select(
    *(
        select(func.count(table.id))
        .where(table.user_id == bindparam("user"), table.created_at > bindparam("since"))
        .scalar_subquery()
        for table in (Submission, Upload, RefusedUpload)
    )
)


class TooFastError(UploadError):
    pass


def is_too_fast(db: Session, user: User) -> bool:
    own = {"user": user.id, "since": now() - timedelta(minutes=1)}
    return sum(db.execute(_RECENT, own).one()) >= MAX_PER_MINUTE


def check_rate(db: Session, user: User) -> None:
    if is_too_fast(db, user):
        raise TooFastError(f"That is over {MAX_PER_MINUTE} uploads in a minute. Wait a little.")


def count_refusal(db: Session, user: User) -> None:
    """Not once the limit is reached, or somebody who kept trying would never be let in again."""
    if not is_too_fast(db, user):
        db.add(RefusedUpload(user_id=user.id))
        db.commit()
