"""Gathers what the rubric's page and the page of its release show."""

from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.marking_progress import progress_of
from core.course.overrides import count_whole_overrides
from core.course.participation import Participation
from core.course.points import total_of
from core.course.releasing import kept_from
from core.course.rubric_editing import part_counts, tick_counts
from core.course.rubrics import rubric_of, rubrics_of
from core.course.seat import Seat
from core.course.written_reports import report_briefs
from core.db.assignments import Item
from core.db.base import now
from core.db.rubrics import Marking
from core.services import Services
from portal.access.assignments import assignments_of
from portal.marks.unsettled import unsettled_submissions
from portal.rubrics.forms import STARTS, SUBJECTS
from portal.rubrics.releasing import shown_progress
from portal.rubrics.shown import shown_rubric
from portal.search.class_list import enrolled_students


def rubric_page(db: Session, seat: Seat, item: Item) -> dict[str, Any]:
    """Gathers the variables of `rubrics/rubric.html`."""
    rubric = rubric_of(db, item)
    complete = (
        select(func.count()).select_from(Marking).filter_by(item_id=item.id, is_complete=True)
    )
    return {
        "seat": seat,
        "item": item,
        "rubric": rubric,
        "shown": shown_rubric(rubric),
        "automatic": total_of(item) if item.problem.published else None,
        "tick_counts": tick_counts(db, item),
        "part_counts": part_counts(db, item),
        "complete": db.scalar(complete),
        "whole_overrides": count_whole_overrides(db, item),
        "asks_for_report": bool(report_briefs(db, [item])),
        "sources": [] if rubric else _sources(db, seat),
        "starts": STARTS,
        "subjects": SUBJECTS,
    }


def release_page(db: Session, services: Services, seat: Seat, item: Item) -> dict[str, Any]:
    """Gathers the variables of `rubrics/release.html`. `progress` is None without a rubric."""
    participation = Participation(db, item.assignment)
    book = Markbook(db, participation, items=[item])
    page = {"seat": seat, "item": item, "rubric": book.rubric(item), "progress": None}
    if book.rubric(item) is None:
        return page
    students = {each.user_id: each for each in enrolled_students(db, seat.course)}
    progress = progress_of(book, item, students)
    return page | {
        "progress": progress,
        "shown": shown_progress(progress),
        "students": students,
        "kept_from": len(kept_from(db, item, students)),
        "is_open": participation.is_open_to_anybody(now()),
        "unsettled": unsettled_submissions(db, services.blobs, [item]),
        "can_mail": bool(services.settings.smtp_url),
    }


def _sources(db: Session, seat: Seat) -> list[tuple[int, str]]:
    """Lists the course's items that have a rubric to copy, as the options of a select."""
    items = [item for each in assignments_of(db, seat.course) for item in each.items]
    rubrics = rubrics_of(db, items)
    return [
        (item.id, f"{item.label}, out of {rubrics[item.id].out_of:g}")
        for item in items
        if item.id in rubrics
    ]
