"""Changes a course's title and time zone."""

from sqlalchemy.orm import Session

from core.course.seat import Seat
from portal.access.assignments import assignments_of
from portal.audit.log import Topic, record
from portal.courses.creation import check_time_zone
from portal.courses.forms import CourseSettingsForm
from portal.courses.shown import shown_settings
from portal.preview.marks import MarkPreview
from portal.web.forms import FormInput
from portal.web.stamps import refuse_if_stale
from portal.web.urls import url_for


def change_settings(
    db: Session, seat: Seat, form: FormInput[CourseSettingsForm], preview: MarkPreview
) -> None:
    """Saves the settings, unless somebody else did while the form was open. The caller commits."""
    course = seat.course
    refuse_if_stale(db, form.typed, course, lambda: shown_settings(course))
    new = form.validated()
    check_time_zone(new.time_zone)
    if new.time_zone != course.time_zone:
        _change_time_zone(db, seat, new.time_zone, preview)
    if new.title != course.title:
        record(db, seat, Topic.COURSES, f"Renamed the course from {course.title} to {new.title}.")
        course.title = new.title


def _change_time_zone(db: Session, seat: Seat, zone: str, preview: MarkPreview) -> None:
    """Changes the time zone. Marks may move, since a late day ends on the course's clock."""
    course = seat.course
    change = f"the time zone from {course.time_zone} to {zone}"
    back = url_for("course", course)
    with preview.of(assignments_of(db, course), f"Change {change}", back) as moved:
        course.time_zone = zone
    record(db, seat, Topic.DEADLINES, f"Changed {change}. {moved.summary}", about=moved.user_ids)
