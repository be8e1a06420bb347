"""Whether somebody may submit now. Both the upload and the page before it ask here."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, SQLColumnExpression, and_, case, func, select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.course.terms import Terms
from core.course.withholding import Withholding
from core.db.assignments import Item, PauseLift, Team
from core.db.base import now
from core.db.grading import Run, Submission
from core.db.locks import lock_row, lock_rows
from core.db.people import CourseRole, Membership
from core.results.report import Verdict
from core.text.times import with_zone

FREE_VERDICTS = (Verdict.REJECTED, Verdict.SYSTEM_ERROR)
"""A submission with one of these verdicts costs no attempt."""
LIMIT_VERDICTS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)
"""Too many of these in a row pause a student."""


@dataclass(frozen=True)
class Allowance:
    """What one person may submit to one item at one moment."""

    terms: Terms
    moment: datetime
    team_id: int | None
    partners: list[int]
    """Those whom an upload would be for, with its sender."""
    attempts_left: int | None
    """None where attempts are not limited."""
    cools_until: datetime | None
    """The end of the wait between two attempts, while it lasts."""
    paused_until: datetime | None
    """The end of a pause for too many limit verdicts in a row, while it lasts."""
    is_one_from_a_pause: bool

    @property
    def refusal(self) -> str | None:
        """Why an upload would be refused, or None if it would be taken."""
        terms = self.terms
        zone = terms.zone.key
        moment = self.moment
        if not terms.has_opened(moment):
            return "This assignment has not opened yet."
        if terms.closes_at and terms.has_closed(moment):
            return f"This assignment closed on {with_zone(terms.closes_at, zone)}."
        if not terms.in_a_window(moment):
            later = [start for start, _ in terms.windows if start > moment]
            again = (
                f"The next opens on {with_zone(min(later), zone)}." if later else "None is left."
            )
            return f"Submissions are taken only within set windows. {again}"
        if self.attempts_left == 0:
            return "You have used all your attempts at this problem."
        if self.paused_until:
            return (
                "Too many submissions in a row met a time, memory or output limit, so you are "
                f"paused until {with_zone(self.paused_until, zone)}."
            )
        if self.cools_until:
            return f"You can submit again after {with_zone(self.cools_until, zone)}."
        return None


def shown_verdict(withheld: Collection[int]) -> SQLColumnExpression[Verdict | None]:
    """The verdict as a column: the visible one for items in `withheld`, else the whole one."""
    if not withheld:
        return Run.verdict
    return case((Submission.item_id.in_(withheld), Run.visible_verdict), else_=Run.verdict)


def lock_attempts(db: Session, item: Item, user_id: int) -> Participation:
    """Locks a person's attempts, and returns the assignment's teams and extensions.

    Until the commit, nobody else can submit for this person or team, or change who is in it.
    """
    lock_rows(db, Membership, course_id=item.assignment.course_id, user_id=user_id)
    participation = Participation(db, item.assignment)
    if team_id := participation.team_of.get(user_id):
        lock_row(db, Team, team_id)
    return participation


def has_no_attempt_left(db: Session, submission: Submission) -> bool:
    """Whether the student who sent this submission has no attempt left at its item.

    A system error gives its attempt back, so ask this before grading such a submission again. It
    locks the attempts as `lock_attempts` does.
    """
    item = submission.item
    if item is None or item.assignment.attempt_limit is None:
        return False
    own = {"course_id": item.assignment.course_id, "user_id": submission.user_id}
    if db.scalar(select(Membership.role).filter_by(**own)) is not CourseRole.STUDENT:
        return False
    participation = lock_attempts(db, item, submission.user_id)
    return allowance_of(db, participation, item, submission.user_id, now()).attempts_left == 0


def allowance_of(
    db: Session, participation: Participation, item: Item, user_id: int, moment: datetime
) -> Allowance:
    """Works out a person's terms, remaining attempts, cool-down and pause at this moment."""
    assignment = participation.assignment
    attempt_times = []
    if assignment.attempt_limit is not None or assignment.cool_down_minutes:
        attempt_times = _attempt_times(db, participation, item, user_id)

    cools_until = None
    if attempt_times and assignment.cool_down_minutes:
        cools_until = max(attempt_times) + timedelta(minutes=assignment.cool_down_minutes)
    streak, paused_until = _limit_streak(db, participation, user_id)
    limit = assignment.attempt_limit
    return Allowance(
        terms=participation.terms(user_id),
        moment=moment,
        team_id=participation.team_of.get(user_id),
        partners=participation.partners(user_id),
        attempts_left=None if limit is None else max(0, limit - len(attempt_times)),
        cools_until=cools_until if cools_until and cools_until > moment else None,
        paused_until=paused_until if paused_until and paused_until > moment else None,
        is_one_from_a_pause=streak + 1 == assignment.pause_after,
    )


def _attempts_of(participation: Participation, user_id: int) -> ColumnElement[bool]:
    """A condition on submissions and runs: those that use up this person's attempts.

    One that is still being graded holds its attempt, and gives it back if it turns out free.
    """
    is_not_free = Run.verdict.is_(None) | Run.verdict.not_in(FREE_VERDICTS)
    return and_(Run.is_current, is_not_free, participation.attempts_of(user_id))


def _attempt_times(
    db: Session, participation: Participation, item: Item, user_id: int
) -> list[datetime]:
    query = select(Submission.created_at).join(Run)
    return list(
        db.scalars(query.where(Submission.item_id == item.id, _attempts_of(participation, user_id)))
    )


def _shown_verdicts(
    db: Session, participation: Participation, user_id: int
) -> list[tuple[datetime, Verdict | None]]:
    """The time and verdict of each of the person's attempts in the assignment, in order.

    These are the verdicts that they are shown, since a pause must not tell of a withheld one.
    """
    items = participation.assignment.items
    withholding = Withholding(db, participation.assignment.course_id)
    withheld = [item.id for item in items if withholding.withholds(item.problem_id, user_id)]
    query = select(Submission.created_at, shown_verdict(withheld)).join(Run).order_by(Submission.id)
    is_in_assignment = Submission.item_id.in_([item.id for item in items])
    rows = db.execute(query.where(is_in_assignment, _attempts_of(participation, user_id)))
    return [(uploaded_at, verdict) for uploaded_at, verdict in rows]


def _limit_streak(
    db: Session, participation: Participation, user_id: int
) -> tuple[int, datetime | None]:
    """The limit verdicts in a row since the last pause, and when that pause ends."""
    assignment = participation.assignment
    if assignment.pause_after is None:
        return 0, None
    lifts = select(func.max(PauseLift.created_at)).filter_by(assignment_id=assignment.id)
    lifted_at = db.scalar(lifts.where(PauseLift.user_id.in_(participation.partners(user_id))))
    streak = 0
    until = None
    for uploaded_at, verdict in _shown_verdicts(db, participation, user_id):
        if verdict and (lifted_at is None or uploaded_at > lifted_at):
            streak = streak + 1 if verdict in LIMIT_VERDICTS else 0
            if streak == assignment.pause_after:
                streak = 0
                until = uploaded_at + timedelta(minutes=assignment.pause_minutes)
    return streak, until
