"""“Mend and resubmit”: what the result page says of it, and the button's route."""

from dataclasses import dataclass
from datetime import datetime

from fastapi import APIRouter, Request, Response
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.course.credits import people_of
from core.course.mending import mend_of, mended_submission, why_not_mend
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.teams import hold_uploads
from core.db.base import now
from core.db.grading import Submission
from core.results.report import Report, Verdict
from core.services import Services
from core.uploads.mend import mended
from portal.access.dependencies import SubmissionInPath
from portal.access.offers import Offer, offers_to
from portal.audit.log import Topic, record
from portal.web.context import AppServices, Db
from portal.web.exceptions import FormError, NotFoundError
from portal.web.pages import redirect
from portal.web.paths import PATHS

router = APIRouter()


@dataclass(frozen=True)
class MendOffer:
    mended_id: int | None = None
    """The submission that was made from it, if it has been mended."""
    refusal: str | None = None

    @property
    def is_open(self) -> bool:
        return not (self.mended_id or self.refusal)


def mend_offer(db: Session, seat: Seat, submission: Submission) -> MendOffer | None:
    """None if there is nothing to say of mending to this person."""
    if not _is_mendable(submission):
        return None
    if mended_id := mend_of(db, submission):
        return MendOffer(mended_id=mended_id)
    if seat.user.id not in people_of(submission):
        return None
    return MendOffer(refusal=_refusal(db, seat, submission, now()))


@router.post(PATHS["mend_submission"])
def mend_and_resubmit(
    request: Request, db: Db, services: AppServices, visible: SubmissionInPath
) -> Response:
    seat, rejected = visible
    if seat.user.id not in people_of(rejected):
        raise NotFoundError
    if not _is_mendable(rejected):
        raise FormError("This submission has nothing that can be mended for you.", 409)
    try:
        mended_id = _mend_once(db, services, seat, rejected, request.state.received_at)
    except IntegrityError:  # practice takes no lock, so there the second of two clicks ends here
        db.rollback()
        if (first := mend_of(db, rejected)) is None:
            raise
        mended_id = first
    return redirect(f"/submissions/{mended_id}")


def _mend_once(
    db: Session, services: Services, seat: Seat, rejected: Submission, moment: datetime
) -> int:
    """Commits the mended submission unless a teammate was first, and returns its id."""
    blobs = services.blobs
    scripts = {role: blobs.put(mended(blobs.read(blob))) for role, blob in rejected.scripts.items()}
    if rejected.item:
        hold_uploads(db, rejected.item.assignment, people_of(rejected))
    if mended_id := mend_of(db, rejected):
        return mended_id
    if refusal := _refusal(db, seat, rejected, moment):
        raise FormError(refusal, 409)
    submission = mended_submission(rejected, scripts)
    db.add(submission)
    db.flush()
    _record_if_past_the_deadline(db, seat, submission, moment)
    services.queue.commit_and_send(db, submission.run)
    return submission.id


def _is_mendable(submission: Submission) -> bool:
    run = submission.run
    if run.verdict is not Verdict.REJECTED or not run.report:
        return False
    return Report.model_validate_json(run.report).mendable


def _refusal(db: Session, seat: Seat, rejected: Submission, moment: datetime) -> str | None:
    if Offer(rejected.problem, rejected.item) not in offers_to(db, seat):
        return "This problem is no longer open in the same way."
    if rejected.item is None or seat.is_staff:
        return None
    return why_not_mend(db, rejected.item, rejected, moment)


def _record_if_past_the_deadline(
    db: Session, seat: Seat, submission: Submission, moment: datetime
) -> None:
    """Its time of upload would otherwise hide that a mark came about afterwards."""
    item = submission.item
    if item is None or seat.is_staff:
        return
    terms = Participation(db, item.assignment).terms_for(submission)
    if terms.days_late(moment) or terms.has_ended(moment):
        detail = (
            f"Mended #{submission.mended_from_id} after the deadline, in {item.label}. "
            f"It is now #{submission.id}, and keeps its time of upload."
        )
        record(db, seat, Topic.MARKS, detail, about=people_of(submission))
