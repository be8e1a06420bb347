"""Picks the one thing that a student had best do next. It goes only by what they are shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum

from sqlalchemy.orm import Session

from core.course import own_teams
from core.course.mending import why_not_mend
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.course.waiting_uploads import unanswered_uploads
from core.db.base import now
from core.results.report import Verdict
from portal.courses.own_work import OwnWork
from portal.courses.timetable import Period, Timed
from portal.web.urls import url_for

SOON = timedelta(days=3)
"""Work that is due within this time comes before reading feedback."""
_NOT_FAILING = (None, Verdict.ACCEPTED, Verdict.CHECKS_PASSED)


class Urgency(IntEnum):
    """The lowest comes first. Among equals, the earlier assignment does."""

    ONE_CLICK = 0
    """Work that is done, and counts for nothing until a button is pressed."""
    DUE_SOON = 1
    FEEDBACK = 2
    DUE_LATER = 3


@dataclass(frozen=True)
class NextStep:
    """Something to do, with the reason, and the words and address of its button."""

    urgency: Urgency
    timed: Timed
    reason: str
    action: str
    address: str


class StepFinder:
    """Finds a student's next step in one course."""

    def __init__(self, db: Session, seat: Seat, visibility: ResultVisibility) -> None:
        self._db = db
        self._user_id = seat.user.id
        self._visibility = visibility
        self._unanswered = unanswered_uploads(db, seat.user.id, now())

    def next_step(
        self, assignments: Sequence[Timed], works: Mapping[int, list[OwnWork]]
    ) -> NextStep | None:
        """Gives the most useful step, or None if there is nothing to do."""
        steps = [step for each in assignments for step in self._in(each, works[each.assignment.id])]
        return min(steps, key=lambda step: (step.urgency, step.timed.order), default=None)

    def _in(self, timed: Timed, works: list[OwnWork]) -> Iterator[NextStep]:
        """Lists an assignment's steps, in the order in which to take them."""
        deadline = timed.next_deadline
        is_soon = timed.is_overdue or (deadline is not None and deadline - timed.moment < SOON)
        urgency = Urgency.DUE_SOON if is_soon else Urgency.DUE_LATER
        can_earn = timed.period is Period.OPEN and timed.terms.percent_off(timed.moment) < 100
        if can_earn and works and self._needs_a_team(timed):
            reason = "You are in no team. Once you submit alone, only staff can put you in one."
            address = url_for("assignment", timed.assignment)
            yield NextStep(urgency, timed, reason, "Join or start a team", address)
        for work in works:
            if step := self._one_click(timed, work):
                yield NextStep(Urgency.ONE_CLICK, timed, *step)
            if can_earn and (step := self._work_to_do(work)):
                yield NextStep(urgency, timed, *step)
            if work.feedback and work.feedback.is_new:
                reason = f"{work.feedback.text} for {work.offer.problem.current.title}."
                address = url_for("feedback", work.offer.item)
                yield NextStep(Urgency.FEEDBACK, timed, reason, "Read the feedback", address)

    def _needs_a_team(self, timed: Timed) -> bool:
        assignment = timed.assignment
        has_team = self._user_id in self._visibility.participation(assignment).team_of
        if assignment.team_size == 1 or has_team:
            return False
        return own_teams.why_not_change(self._db, assignment, self._user_id) is None

    def _one_click(self, timed: Timed, work: OwnWork) -> tuple[str, str, str] | None:
        """Finds a last upload to answer for, mend or grade again, even after the deadline."""
        latest, item = work.latest, work.offer.item
        if item is None or not work.offer.problem.is_open:
            return None
        upload = f"Your last upload to {item.problem.current.title}"
        waiting = self._unanswered.get(item.id)
        if waiting and (latest is None or latest.created_at < waiting.created_at):
            address = work.offer.url("choose_roles", upload_id=waiting.id)
            return f"{upload} is not submitted: it waits for your answer.", "Answer", address
        if latest is None:
            return None
        address = url_for("submission", latest)
        verdict = self._visibility.verdict(latest)
        if verdict is Verdict.SYSTEM_ERROR:
            return f"{upload} met a fault of ours, and is not graded.", "Grade it again", address
        report = self._visibility.report(latest) if verdict is Verdict.REJECTED else None
        if report and report.mendable and not why_not_mend(self._db, item, latest, timed.moment):
            reason = f"{upload} was rejected. One click mends it, and it keeps its time."
            return reason, "Mend it", address
        return None

    def _work_to_do(self, work: OwnWork) -> tuple[str, str, str] | None:
        """Finds what a problem of an open assignment still needs."""
        is_set_by_staff = work.mark is not None and work.mark.override_reason is not None
        if work.allowance is None or is_set_by_staff:
            return None
        if work.allowance.attempts_left != 0 and (step := self._code_to_write(work)):
            return step
        if work.report and work.report.is_missing:
            reason = f"{work.offer.problem.current.title} asks for a report, and has none from you."
            return reason, "Hand in the report", f"{work.offer.url()}#report"
        return None

    def _code_to_write(self, work: OwnWork) -> tuple[str, str, str] | None:
        title = work.offer.problem.current.title
        if work.latest is None or work.leading is None:
            return f"You have not started {title}.", "Open the problem", work.offer.url()
        last_verdict = self._visibility.verdict(work.latest)
        if last_verdict is None or self._visibility.verdict(work.leading) in _NOT_FAILING:
            return None
        if last_verdict is Verdict.REJECTED:
            reason = f"Your last upload to {title} was rejected, which cost no attempt."
        elif last_verdict in _NOT_FAILING:  # it is right, but too late to be the one that counts
            return None
        elif work.latest.run.visible_verdict in _NOT_FAILING:
            reason = f"{title} fails on hidden data."
        else:
            reason = (
                f"{title} fails on visible data: {self._visibility.label(work.latest).lower()}."
            )
        return reason, "See what went wrong", url_for("submission", work.latest)
