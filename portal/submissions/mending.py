"""“Mend and resubmit”, which corrects a script's shebang, line endings and byte-order mark."""

from dataclasses import dataclass
from datetime import datetime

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
from core.uploads.submitted import NO_CODE
from portal.access.offers import Offer, offers_to
from portal.audit.log import Topic, record
from portal.web.exceptions import FormError, NotFoundError
from problems.stored import stored_manifest


@dataclass(frozen=True)
class MendOffer:
    """What a rejected submission's page says about mending it."""

    mended_id: int | None = None
    """The submission that was made from it, if it has been mended."""
    refusal: str | None = None
    """Why it cannot be mended now."""

    @property
    def is_open(self) -> bool:
        """Whether the page shows the button."""
        return not (self.mended_id or self.refusal)


def mend_offer(db: Session, seat: Seat, submission: Submission) -> MendOffer | None:
    """Works out what to tell this person about mending the submission, if anything."""
    if not _is_mendable(submission):
        return None
    if mended_id := mend_of(db, submission):
        return MendOffer(mended_id=mended_id)
    if seat.user.id not in people_of(submission):
        return None
    return MendOffer(refusal=_refusal(db, seat, submission, now()))


def mend_and_resubmit(
    db: Session, services: Services, seat: Seat, rejected: Submission, moment: datetime
) -> int:
    """Commits a mended copy of a submission, and returns its id. A repeat gets the first copy's."""
    if seat.user.id not in people_of(rejected):
        raise NotFoundError
    if not _is_mendable(rejected):
        raise FormError("This submission has nothing that can be mended for you.", 409)
    try:
        return _mend_once(db, services, seat, rejected, moment)
    except IntegrityError:  # practice takes no lock, so there the second of two clicks ends here
        db.rollback()
        if mended_id := mend_of(db, rejected):
            return mended_id
        raise


def _mend_once(
    db: Session, services: Services, seat: Seat, rejected: Submission, moment: datetime
) -> int:
    """Commits the mended submission unless a teammate was first, and returns its id."""
    blobs = services.blobs
    rules = stored_manifest(rejected.problem.current.files, blobs).rules
    scripts = dict(rejected.scripts)
    for name in scripts.keys() - set(NO_CODE):
        scripts[name] = blobs.put(mended(blobs.read(scripts[name]), rules.takes_any_python3))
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
    """Says why this person cannot have the submission mended at that moment, if they cannot."""
    if Offer(rejected.problem, rejected.item) not in offers_to(db, seat):
        return "This problem has been withdrawn or moved since the upload."
    if rejected.item is None or seat.is_staff:
        return None
    return why_not_mend(db, rejected.item, rejected, moment)


def _record_if_past_the_deadline(
    db: Session, seat: Seat, submission: Submission, moment: datetime
) -> None:
    """Records a mend after the deadline in the audit log.

    It keeps its time of upload, which would otherwise hide that a mark came about afterwards.
    """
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
