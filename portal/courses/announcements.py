"""Lists, posts and removes a course's announcements. The caller commits."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, joinedload

from core.course.seat import Seat
from core.db.notices import Announcement
from core.db.people import Course

_MOST_SHOWN = 20


def latest(db: Session, course: Course) -> list[Announcement]:
    """Lists the announcements that the course's page shows, newest first."""
    query = select(Announcement).filter_by(course_id=course.id).order_by(Announcement.id.desc())
    return list(db.scalars(query.limit(_MOST_SHOWN).options(joinedload(Announcement.author))))


def post(db: Session, seat: Seat, text: str) -> None:
    """Adds an announcement in this person's name."""
    db.add(Announcement(course_id=seat.course.id, author_id=seat.user.id, text=text))


def remove(db: Session, course: Course, announcement_id: int) -> None:
    """Deletes one of the course's announcements. It is no error if that is gone already."""
    db.execute(delete(Announcement).filter_by(id=announcement_id, course_id=course.id))
