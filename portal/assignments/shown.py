"""What an assignment's page shows to staff, to a student, and to both."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import Session

from core.course.feedback_news import FeedbackNews, feedback_news
from core.course.markbook import Markbook
from core.course.marking_progress import marking_progress
from core.course.participation import Participation
from core.course.points import worth_of
from core.course.regrades import pending_regrades
from core.course.seat import Seat
from core.course.shown_total import shown_total
from core.course.visibility import ResultVisibility
from core.course.written_reports import report_briefs
from core.db.assignments import Assignment, Item
from core.storage.blobs import BlobStore
from portal.marks.charts import charts_of
from portal.marks.leaderboard import Leader, leaderboard
from portal.marks.unsettled import unsettled_submissions
from portal.written_reports.status import report_statuses, students_with_reports


@dataclass(frozen=True)
class ShownLeaderboard:
    """The fastest solutions to one problem."""

    slug: str
    leaders: list[Leader]
    has_visible_dataset: bool
    """Without one, nobody can be ranked."""


def for_staff(
    db: Session, blobs: BlobStore, participation: Participation, items: list[Item]
) -> dict[str, Any]:
    """Gathers how the class is doing, and how far its grading and marking have got."""
    assignment = participation.assignment
    book = Markbook(db, participation)
    return {
        "book": book,
        "charts": charts_of(db, book),
        "unsettled": unsettled_submissions(db, blobs, items),
        "regrades": pending_regrades(db, assignment),
        "marking": marking_progress(db, book),
        "briefs": report_briefs(db, items),
        "report_counts": students_with_reports(db, assignment.course_id, items),
    }


def for_student(
    db: Session, seat: Seat, visibility: ResultVisibility, items: list[Item]
) -> dict[str, Any]:
    """Gathers a student's own marks, reports and feedback, each by item."""
    marks = {item.id: mark for item in items if (mark := visibility.mark(item))}
    marked = [item for item in items if marks[item.id].marking_id]
    news: dict[int, FeedbackNews] = {}
    for item in marked:
        news |= feedback_news(db, visibility, seat, only=item)
    return {
        "marks": marks,
        "total": shown_total(list(marks.values())),
        "report_statuses": report_statuses(db, items, seat.user.id),
        "news": news,
    }


def leaderboards(
    db: Session, participation: Participation, items: list[Item], user_id: int
) -> list[ShownLeaderboard]:
    """Ranks the solutions to each problem, if the assignment has a leaderboard."""
    if not participation.assignment.has_leaderboard:
        return []
    return [
        ShownLeaderboard(
            item.problem.slug,
            leaderboard(db, participation, item, user_id),
            has_visible_dataset=bool(worth_of(item, item.problem.current, with_hidden=False)),
        )
        for item in items
    ]


def withheld_elsewhere(
    visibility: ResultVisibility, participation: Participation, items: list[Item], user_id: int
) -> dict[Item, list[Assignment]]:
    """Finds, by item, the other assignments that hold back hidden results which this one shows."""
    if not items or participation.withholds_hidden(user_id):
        return {}
    found = {}
    for item in items:
        if others := visibility.withholding.withheld_by(item.problem_id, user_id):
            found[item] = others
    return found
