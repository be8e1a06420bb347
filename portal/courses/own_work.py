"""Gathers where one student stands with each problem of a course."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from core.course.admission import Allowance, allowance_of
from core.course.feedback_news import FeedbackNews, feedback_news
from core.course.seat import Seat
from core.course.shown_mark import ShownMark
from core.course.visibility import ResultVisibility
from core.db.grading import Submission
from core.results.report import Verdict
from portal.access.offers import Offer, offers_in
from portal.courses.timetable import Period, Timed
from portal.history.queries import submission_filters
from portal.written_reports.status import ReportStatus, report_statuses


@dataclass(frozen=True)
class OwnWork:
    """What one student has done for one offer, without anything that is withheld from them."""

    offer: Offer
    latest: Submission | None
    leading: Submission | None
    """The submission whose verdict stands for their work."""
    mark: ShownMark | None = None
    allowance: Allowance | None = None
    """Only while the assignment is open."""
    report: ReportStatus | None = None
    feedback: FeedbackNews | None = None


class OwnWorks:
    """One student's work in a course. Their submissions are read once."""

    def __init__(self, db: Session, seat: Seat, visibility: ResultVisibility) -> None:
        self._db = db
        self._seat = seat
        self._visibility = visibility
        query = select(Submission).where(*submission_filters(seat.course, seat.user.id))
        query = query.order_by(Submission.created_at, Submission.id)
        self._submissions: dict[tuple[int, int | None], list[Submission]] = defaultdict(list)
        for each in db.scalars(query.options(selectinload(Submission.runs))):
            self._submissions[each.problem_id, each.item_id].append(each)

    def in_practice(self, offer: Offer) -> OwnWork:
        """Their work on a practice problem, for which the latest that was accepted stands."""
        own = self._submissions[offer.problem.id, None]
        latest = own[-1] if own else None
        accepted = (e for e in reversed(own) if self._visibility.verdict(e) is Verdict.ACCEPTED)
        return OwnWork(offer, latest, next(accepted, latest))

    def in_assignments(self, assignments: list[Timed]) -> dict[int, list[OwnWork]]:
        """By assignment, their work on each of its problems."""
        items = [item for each in assignments for item in each.assignment.items]
        reports = report_statuses(self._db, items, self._seat.user.id)
        news = feedback_news(self._db, self._visibility, self._seat)
        return {
            timed.assignment.id: [
                self._in_assignment(timed, offer, reports, news)
                for offer in offers_in(timed.assignment)
            ]
            for timed in assignments
        }

    def _in_assignment(
        self,
        timed: Timed,
        offer: Offer,
        reports: dict[int, ReportStatus],
        news: dict[int, FeedbackNews],
    ) -> OwnWork:
        item = offer.item
        assert item is not None
        own = self._submissions[item.problem_id, item.id]
        latest = own[-1] if own else None
        mark = self._visibility.mark(item)
        leading = next((each for each in own if mark and each.id == mark.leading_id), latest)
        allowance = None
        if timed.period is Period.OPEN and offer.problem.is_open:
            participation = self._visibility.participation(item.assignment)
            user_id = self._seat.user.id
            allowance = allowance_of(self._db, participation, item, user_id, timed.moment)
        report, feedback = reports.get(item.id), news.get(item.id)
        return OwnWork(offer, latest, leading, mark, allowance, report, feedback)
