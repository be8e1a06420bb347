"""Queues tryouts within each person's share, and finds them again."""

from datetime import timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.base import now
from core.db.grading import Submission
from core.db.lanes import live_workers, paused_lanes, slots_of
from core.db.locks import lock_row
from core.db.people import User
from core.db.runtimes import able_workers, runtime_of
from core.db.tryouts import TRYOUTS_KEPT, Tryout
from core.db.work import Lane, WorkState
from core.results.tryout import TryoutRequest
from core.services import Services
from portal.web.exceptions import FormError

MAX_PER_MINUTE = 12
MAX_MINUTES_PER_HOUR = 15
"""Of a slot's time."""
ANSWERS_KEPT = 5
"""How many of a person's latest tryouts keep their code, input and answer."""


def queue_tryout(
    db: Session, services: Services, seat: Seat, submission: Submission, request: TryoutRequest
) -> Tryout:
    """Commits a tryout in place of any that the person has waiting. A repeat gets the first."""
    owner = _owner(seat)
    stored = request.model_dump_json()
    version = submission.problem.current
    lock_row(db, User, seat.user.id)
    own = select(Tryout).filter_by(owner=owner).order_by(Tryout.id.desc())
    latest = db.scalar(own.limit(1))
    is_same = latest and (latest.submission_id, latest.request) == (submission.id, stored)
    if latest and is_same and not latest.is_finished:
        db.commit()
        return latest
    db.execute(delete(Tryout).filter_by(owner=owner, state=WorkState.QUEUED))
    earlier = list(db.scalars(own.execution_options(populate_existing=True)))
    if refusal := _why_not_yet(earlier):
        db.rollback()
        raise FormError(refusal, 429)
    forgotten = [each.id for each in earlier[ANSWERS_KEPT - 1 :]]
    db.execute(update(Tryout).where(Tryout.id.in_(forgotten)).values(request=None, answer=None))
    tryout = Tryout(owner=owner, submission=submission, version=version, request=stored)
    db.add(tryout)
    services.queue.commit_and_send(db, tryout)
    return tryout


def own_tryout(db: Session, seat: Seat, submission: Submission, tryout_id: int) -> Tryout | None:
    """Finds a tryout that this person started, unless it has been forgotten."""
    own = select(Tryout).filter_by(id=tryout_id, owner=_owner(seat), submission_id=submission.id)
    return db.scalar(own.where(Tryout.request.is_not(None)))


def is_stopped(db: Session, services: Services, tryout: Tryout) -> bool:
    """Whether the lane is paused, or has no worker that could run this tryout."""
    workers = able_workers(live_workers(db, services.settings), runtime_of(tryout.version))
    return not slots_of(workers)[Lane.TRYOUT] or Lane.TRYOUT in paused_lanes(db)


def _owner(seat: Seat) -> str:
    return f"user:{seat.user.id}"


def _why_not_yet(earlier: list[Tryout]) -> str | None:
    if any(each.state is WorkState.RUNNING for each in earlier):
        return "Your last tryout is still running. Try again when it has ended."
    moment = now()
    if (
        sum(abs(moment - each.created_at) < timedelta(minutes=1) for each in earlier)
        >= MAX_PER_MINUTE
    ):
        return f"That is over {MAX_PER_MINUTE} tryouts in a minute. Wait a little."
    seconds = sum(each.seconds for each in earlier if each.created_at > moment - TRYOUTS_KEPT)
    if seconds >= 60 * MAX_MINUTES_PER_HOUR:
        return (
            f"Your tryouts have run for {MAX_MINUTES_PER_HOUR} minutes in the last hour. "
            "Wait a while. You can still submit."
        )
    return None
