"""What a student's course page tells them of their feedback and their requests."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.course.second_looks import concerns
from core.course.visibility import ResultVisibility
from core.db.assignments import Assignment, Item
from core.db.base import now
from core.db.locks import lock_row
from core.db.marking import FeedbackReading, SecondLook
from core.db.people import User
from core.db.rubrics import Rubric


@dataclass(frozen=True)
class FeedbackNews:
    """The latest that has happened to one item's feedback."""

    text: str
    is_new: bool
    """The student has not opened the feedback since."""


def feedback_news(
    db: Session, visibility: ResultVisibility, seat: Seat, only: Item | None = None
) -> dict[int, FeedbackNews]:
    """By the id of each item whose feedback this student can open, the news of it."""
    released = select(Item, Rubric.released_at).join(Rubric).join(Assignment)
    which = Item.id == only.id if only else Assignment.course_id == seat.course.id
    released = released.where(which, Rubric.released_at.is_not(None))
    shown: dict[int, tuple[int, datetime]] = {}
    for item, released_at in db.execute(released).all():
        if (mark := visibility.mark(item)) and mark.marking_id and released_at:
            shown[item.id] = mark.marking_id, released_at
    if not shown:
        return {}
    own = concerns([seat.user.id], [marking_id for marking_id, _ in shown.values()])
    requests = select(SecondLook.item_id, SecondLook.answered_at).where(own)
    last_answered_at = dict(db.execute(requests.order_by(SecondLook.id)).all())
    readings = select(FeedbackReading.item_id, FeedbackReading.read_at)
    read_at = dict(db.execute(readings.filter_by(user_id=seat.user.id)).all())

    def news_of(item_id: int, text: str, since: datetime) -> FeedbackNews:
        return FeedbackNews(text, is_new=item_id not in read_at or read_at[item_id] < since)

    news = {}
    for item_id, (_, released_at) in shown.items():
        if item_id not in last_answered_at:
            news[item_id] = news_of(item_id, "Feedback is out", released_at)
        elif answered_at := last_answered_at[item_id]:
            news[item_id] = news_of(item_id, "Your request was answered", answered_at)
        else:
            news[item_id] = FeedbackNews("Your request is waiting", is_new=False)
    return news


def note_reading(db: Session, item: Item, user_id: int) -> None:
    """Notes that the student has opened their feedback. The caller commits."""
    lock_row(db, User, user_id)
    own = {"item_id": item.id, "user_id": user_id}
    reading = db.scalar(select(FeedbackReading).filter_by(**own)) or FeedbackReading(**own)
    reading.read_at = now()
    db.add(reading)
