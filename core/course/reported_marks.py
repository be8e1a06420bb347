"""An assignment's marks as they are reported to another gradebook, where missing work is 0."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook, total
from core.course.terms import TIME_TO_CHOOSE
from core.db.grading import Credit, Run, Submission, Upload
from core.db.work import NOT_DONE
from core.results.report import Verdict


class NoMark(StrEnum):
    """Why a student has no mark to report yet."""

    STILL_OPEN = "no mark yet, and it has not closed for them"
    WAITING = "a submission is waiting to be graded"
    OUR_FAULT = "a submission ended in a system error, and must be graded again"
    UNMARKED = "their work has not been marked by hand yet"


class ReportedMarks:
    """Each student's total to report, or the reason why there is none yet.

    Read in a number of queries that does not depend on the class.
    """

    def __init__(self, db: Session, book: Markbook, moment: datetime) -> None:
        self.book = book
        self._moment = moment
        self._item_ids = [item.id for item in book.items]
        self._ungraded: dict[tuple[int | None, int], NoMark] = {}

        choosing = select(Upload.item_id, Upload.user_id).where(
            Upload.item_id.in_(self._item_ids),
            Upload.submission_id.is_(None),
            Upload.created_at > moment - TIME_TO_CHOOSE,
        )
        for item_id, sender in db.execute(choosing):
            for user_id in book.participation.partners(sender):
                self._ungraded[item_id, user_id] = NoMark.WAITING

        # Nearly all runs are done, so the few others are found first, by the index of their state.
        not_done = Run.state.in_(NOT_DONE)
        ungraded = select(Submission.item_id, Credit.user_id, Run.verdict)
        ungraded = ungraded.join(Submission.credits).join(Submission.runs)
        ungraded = ungraded.where(
            Submission.item_id.in_(self._item_ids),
            Submission.id.in_(select(Run.submission_id).where(not_done).correlate(None)),
            Credit.counts,
            Run.is_current,
            or_(Run.verdict.is_(None), Run.verdict == Verdict.SYSTEM_ERROR),
        )
        for item_id, user_id, verdict in db.execute(ungraded.order_by(Submission.id)):
            self._ungraded[item_id, user_id] = NoMark.OUR_FAULT if verdict else NoMark.WAITING

    def of(self, user_id: int) -> float | NoMark:
        """The student's total. A problem is never counted as 0 while it is ungraded or unmarked."""
        marks = self.book.marks(user_id)
        for item_id, mark in zip(self._item_ids, marks, strict=True):
            has_result = mark.counted or mark.override
            if not has_result and (reason := self._ungraded.get((item_id, user_id))):
                return reason
            if mark.is_unfinished:
                return NoMark.UNMARKED
        if (points := total(marks)) is not None:
            return points
        has_ended = self.book.participation.terms(user_id).has_ended(self._moment)
        return 0.0 if has_ended else NoMark.STILL_OPEN
