"""A submission as one person may edit, try and resubmit it."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import Session

from core.course.admission import Allowance, allowance_of
from core.course.credits import people_of
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.tryouts import why_not_try
from core.course.visibility import ResultVisibility
from core.db.base import now
from core.db.grading import Submission
from core.db.tryouts import Tryout
from core.results.tryout import TryoutRequest
from core.services import Services
from core.storage.blobs import DamagedBlobError
from portal.access.offers import Offer, offers_to
from portal.submissions.scripts import names_in_order
from portal.tryouts.code import editable_files, edited_files
from portal.tryouts.forms import EditForm
from portal.tryouts.sample import NoSampleError, Sample, sample_of
from portal.web.exceptions import FormError, RefusedError
from problems.manifest import Manifest
from problems.stored import stored_manifest

WITHDRAWN = "This problem has been withdrawn or moved since the upload."
DAMAGED = "Our copy of a file is damaged. Upload the same files again to repair it."


@dataclass(frozen=True)
class Editable:
    """A submission's files, and what this person may do with them now."""

    submission: Submission
    manifest: Manifest
    """That of the problem's current version, on which tryouts and new submissions run."""
    files: dict[str, bytes]
    is_offered: bool
    allowance: Allowance | None
    """None for practice."""
    sample: Sample | None
    why_not_try: str | None
    """Set if and only if there is no sample."""

    def edits(self, form: EditForm) -> dict[str, bytes]:
        return edited_files(self.files, form.code, form.made_plain)

    def tryout_request(self, form: EditForm) -> TryoutRequest:
        if self.sample is None:
            raise FormError(self.why_not_try or "", 409)
        inputs = self.sample.inputs(form.lines)
        return TryoutRequest(dataset=self.sample.dataset, edits=self.edits(form), inputs=inputs)


def open_editable(db: Session, services: Services, seat: Seat, submission: Submission) -> Editable:
    """Reads a submission's files, and works out whether the person may try them."""
    blobs = services.blobs
    version = submission.problem.current
    manifest = stored_manifest(version.files, blobs)
    try:
        names = names_in_order(blobs, submission, manifest)
        files = {name: blobs.read(submission.scripts[name], name) for name in names}
    except DamagedBlobError as error:
        raise RefusedError(DAMAGED, 409) from error
    item = submission.item
    is_offered = Offer(submission.problem, item) in offers_to(db, seat)
    allowance = None
    if item and is_offered:
        allowance = allowance_of(db, Participation(db, item.assignment), item, seat.user.id, now())
    refusal = None if is_offered else WITHDRAWN
    if allowance and not seat.is_staff:
        refusal = why_not_try(allowance)
    sample = None
    if refusal is None:
        try:
            sample = sample_of(version, manifest, blobs)
        except NoSampleError as error:
            refusal = str(error)
    return Editable(submission, manifest, files, is_offered, allowance, sample, refusal)


def editor_page(
    db: Session, seat: Seat, editable: Editable, tryout: Tryout | None
) -> dict[str, Any]:
    """Gathers the variables of `tryouts/edit.html`. The boxes hold what `tryout` ran."""
    submission = editable.submission
    files = editable.files
    sample = editable.sample
    request = TryoutRequest.model_validate_json(tryout.request or "") if tryout else None
    if request and sample:
        sample = sample.holding(request.inputs)
    report = ResultVisibility(db, seat).report(submission)
    datasets = report.datasets if report else ()
    return {
        "seat": seat,
        "submission": submission,
        "offer": Offer(submission.problem, submission.item),
        "editable": editable,
        "allowance": editable.allowance,
        "is_own": seat.user.id in people_of(submission),
        "files": editable_files(files | (request.edits if request else {})),
        "unplain": [file.name for file in editable_files(files) if not file.is_plain],
        "sample": sample,
        "findings": report.findings if report else (),
        "failure": next((each.failure for each in datasets if each.failure), None),
    }
