"""A student's feedback on one item, and their request for a second look. The caller commits."""

from typing import Any

from sqlalchemy.orm import Session

from core.course import second_looks
from core.course.errors import RuleError
from core.course.feedback_news import feedback_news, note_reading
from core.course.hand_marks import StudentWork
from core.course.rubrics import required_rubric
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.assignments import Item
from core.db.rubrics import Marking
from core.storage.blobs import BlobStore
from portal.marking.code import files_of
from portal.marking.comments import comments_on
from portal.marking.forms import RequestForm
from portal.web.exceptions import FormError, NotFoundError
from portal.written_reports.reading import reading_of


def shown_marking_of(db: Session, visibility: ResultVisibility, item: Item) -> Marking:
    """Finds the marking that a student is shown. Until there is one, their feedback is no page."""
    mark = visibility.mark(item) if item.problem.published else None
    if mark is None or mark.marking_id is None:
        raise NotFoundError
    return db.get_one(Marking, mark.marking_id)


def feedback_page(db: Session, blobs: BlobStore, seat: Seat, item: Item) -> dict[str, Any]:
    """Gathers the variables of `marking/feedback.html`, and notes that it has been read."""
    user_id = seat.user.id
    visibility = ResultVisibility(db, seat)
    marking = shown_marking_of(db, visibility, item)
    news = feedback_news(db, visibility, seat, only=item).get(item.id)
    if news and news.is_new:
        note_reading(db, item, user_id)
    requests = second_looks.requests_about(db, item, [user_id], marking.id)
    rule = second_looks.rule_of(db, item)
    submission, report = marking.submission, marking.report
    return {
        "seat": seat,
        "item": item,
        "mark": visibility.mark(item),
        "rubric": required_rubric(db, item),
        "marking": marking,
        "submission": submission,
        "files": files_of(blobs, submission) if submission else {},
        "reading": reading_of(db, blobs, report) if report else None,
        "comments": comments_on(db, StudentWork(marking.submission_id, marking.report_id)),
        "requests": requests,
        "rule": rule,
        "why_not": second_looks.why_cannot_ask(item, rule, requests),
    }


def ask(db: Session, seat: Seat, item: Item, marking: Marking, wanted: RequestForm) -> None:
    titles = {part.id: part.title for part in required_rubric(db, item).parts}
    if wanted.part and wanted.part not in titles:
        raise FormError("The rubric no longer has that part. Choose another.")
    about = titles[wanted.part] if wanted.part else ""
    second_looks.ask(db, item, seat.user.id, marking.id, about, wanted.reason)


def withdraw(db: Session, seat: Seat, item: Item, request_id: int | None) -> None:
    """Takes back the student's own request, while it has no answer."""
    request = second_looks.locked_request(db, item, request_id or 0)
    if request.user_id != seat.user.id:
        raise RuleError("Only the student who made a request can withdraw it.")
    db.delete(request)
