"""Gathers what the staff's course page shows: what waits for them, and how far the class is."""

from typing import Any

from sqlalchemy.orm import Session

from core.course.class_progress import class_progress
from core.course.enrolled import enrolled_student_ids
from core.course.rubrics import rubrics_of
from core.course.seat import Seat
from core.course.written_reports import report_briefs
from core.db.base import now
from portal.access.offers import offers_in
from portal.courses import shown
from portal.courses.chores import chores_of
from portal.courses.creation import time_zones
from portal.courses.timetable import by_period, for_the_class


def staff_page(db: Session, seat: Seat) -> dict[str, Any]:
    """Gathers the variables of `courses/staff.html`. Dicts are by item's id."""
    assignments = [for_the_class(each, now()) for each in shown.visible_assignments(db, seat)]
    items = [
        offer.item for each in assignments for offer in offers_in(each.assignment) if offer.item
    ]
    enrolled = enrolled_student_ids(seat.course.id)
    students = set(db.scalars(enrolled))
    progress = class_progress(db, [item.id for item in items], students)
    rubrics = rubrics_of(db, items)
    return {
        "periods": by_period(assignments),
        "offers_in": offers_in,
        "class_size": len(students),
        "progress": progress,
        "rubrics": rubrics,
        "briefs": report_briefs(db, items),
        "chores": chores_of(db, seat, assignments, progress, rubrics),
        "practice": shown.practice_offers(db, seat),
        "drafts": shown.drafts_in(db, seat.course) if seat.is_instructor else [],
        "settings": shown.shown_settings(seat.course),
        "zones": time_zones() if seat.is_instructor else [],
    }
