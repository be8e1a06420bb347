"""An upload that waits for its sender to choose roles or read a warning, and is then submitted."""

from datetime import datetime

from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.course.waiting_uploads import time_of_upload
from core.db.grading import Upload
from core.db.locks import lock_rows
from core.services import Services
from core.uploads.errors import UploadError
from core.uploads.selection import Selection, select_among
from portal.access.offers import Offer
from portal.submissions.intake import new_submission, status_for, store_graded
from portal.web.exceptions import FormError, NotFoundError
from problems.stored import stored_manifest


def own_upload(db: Session, seat: Seat, offer: Offer, upload_id: int) -> Upload:
    """Finds an upload that this person sent to this offer."""
    upload = db.get(Upload, upload_id)
    if upload is None or upload.user_id != seat.user.id:
        raise NotFoundError
    item_id = offer.item.id if offer.item else None
    if upload.problem_id != offer.problem.id or upload.item_id != item_id:
        raise NotFoundError
    return upload


def selection_of(services: Services, offer: Offer, upload: Upload) -> Selection:
    """Reads the stored files, and matches them to roles as far as their names allow."""
    manifest = stored_manifest(offer.problem.current.files, services.blobs)
    files = {path: services.blobs.read(blob, path) for path, blob in upload.files.items()}
    return select_among(files, upload.ignored, manifest.upload_rules)


def submit_chosen(
    db: Session,
    services: Services,
    seat: Seat,
    offer: Offer,
    upload: Upload,
    selection: Selection,
    chosen_at: datetime,
) -> int:
    """Commits the upload's submission and returns its id. A second click gets the first one's."""
    blobs, names = store_graded(services, selection)  # the search of the text comes before any lock
    if not lock_rows(db, Upload, id=upload.id, submission_id=None):
        db.rollback()
        assert upload.submission_id is not None  # read again, after the first click's commit
        return upload.submission_id
    uploaded_at = time_of_upload(db, upload, chosen_at)
    try:
        submission = new_submission(db, seat, offer, uploaded_at, blobs, names)
    except UploadError as error:
        raise FormError(str(error), status_for(error)) from error
    submission.unused = selection.unused
    submission.ignored = selection.ignored
    db.flush()
    upload.submission_id = submission.id
    services.queue.commit_and_send(db, submission.run)
    return submission.id
