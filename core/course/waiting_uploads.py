"""Which time counts for files that wait for their sender to choose roles or read a warning."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.course.terms import TIME_TO_CHOOSE
from core.db.assignments import Item
from core.db.grading import Submission, Upload


def time_of_upload(db: Session, upload: Upload, answered_at: datetime) -> datetime:
    """Gives the upload's own time if the answer is prompt and it is not overtaken."""
    is_prompt = answered_at - upload.created_at < TIME_TO_CHOOSE
    return upload.created_at if is_prompt and not is_overtaken(db, upload) else answered_at


def is_overtaken(db: Session, upload: Upload) -> bool:
    """Whether its sender has since sent another upload to the item, which was no more days late.

    Waiting costs nothing, so many could otherwise be sent in time and picked from afterwards.
    """
    if upload.item_id is None:
        return False
    later: list[datetime] = []
    for table in (Upload, Submission):
        own = select(table.created_at).filter_by(user_id=upload.user_id, item_id=upload.item_id)
        later += db.scalars(own.where(table.created_at > upload.created_at))
    if not later:
        return False
    terms = Participation(db, db.get_one(Item, upload.item_id).assignment).terms(upload.user_id)
    return terms.days_late(min(later)) == terms.days_late(upload.created_at)


def unanswered_uploads(db: Session, user_id: int, moment: datetime) -> dict[int | None, Upload]:
    """By item, the person's last upload that waits, while an answer would still be prompt."""
    own = select(Upload).filter_by(user_id=user_id, submission_id=None).order_by(Upload.created_at)
    recent = db.scalars(own.where(Upload.created_at > moment - TIME_TO_CHOOSE))
    return {each.item_id: each for each in recent}
