"""Grades a submission again after a system error. It keeps its id and its time of upload."""

from sqlalchemy import update
from sqlalchemy.orm import Session

from core.course.admission import has_no_attempt_left
from core.course.seat import Seat
from core.db.grading import Run, Submission
from core.results.report import Verdict
from core.services import Services
from portal.web.exceptions import RefusedError


def needs_a_regrade(seat: Seat, submission: Submission) -> bool:
    """Whether an instructor is retrying somebody else's submission after a system error.

    An instructor is not held to the attempt limit, so in an assignment theirs is a regrade, which
    moves no mark until it is confirmed.
    """
    is_for_another = seat.is_instructor and submission.user_id != seat.user.id
    return is_for_another and submission.run.verdict is Verdict.SYSTEM_ERROR


def grade_again(db: Session, services: Services, submission: Submission) -> None:
    """Commits a new run in place of one that ended in a system error. Any other is left alone."""
    has_failed = submission.run.verdict is Verdict.SYSTEM_ERROR
    if submission.item and has_failed and has_no_attempt_left(db, submission):
        raise RefusedError(
            "This attempt was given back, and has been used since. "
            "Only an instructor can have it graded again.",
            409,
        )
    # Of two clicks, only the first finds the failed run still current.
    failed = update(Run).filter_by(
        id=submission.run.id, is_current=True, verdict=Verdict.SYSTEM_ERROR
    )
    if db.scalar(failed.values(is_current=False).returning(Run.id)) is None:
        return
    run = Run(
        submission_id=submission.id,
        version_id=submission.problem.current.id,
        owner=submission.owner,
        is_current=True,
    )
    db.add(run)
    services.queue.commit_and_send(db, run)
