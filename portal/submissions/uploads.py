"""Takes an upload, and asks which file is which when their names do not say."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import update

from core.course.seat import Seat
from core.course.terms import TIME_TO_CHOOSE
from core.db.grading import Submission, Upload
from core.services import Services
from core.uploads.errors import UploadError
from core.uploads.selection import Selection, select_among
from portal.access.dependencies import Member, OfferInPath
from portal.access.offers import Offer
from portal.problems.pages import render_problem
from portal.submissions.idempotency import key_of_form, new_form_key
from portal.submissions.intake import Incoming, new_submission, status_for, take_upload
from portal.web.context import AppServices, Db, Id
from portal.web.exceptions import FormError, NotFoundError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm, WholeForm, uploaded_files
from portal.web.templating import templates
from problems.stored import stored_manifest

router = APIRouter()
templates.globals["new_form_key"] = new_form_key


@router.post(PATHS["submit"])
def submit(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Member,
    offer: OfferInPath,
    form: WholeForm,
    typed: TypedForm,
) -> Response:
    sources = uploaded_files(form.getlist("files"))
    incoming = Incoming(
        seat=seat,
        offer=offer,
        received_at=request.state.received_at,
        sources=sources,
        left_out=typed.get("left_out", "").splitlines(),
        key=key_of_form(typed.get("idempotency_key"), offer, sources),
        can_be_asked=True,
    )
    try:
        taken = take_upload(db, services, incoming)
    except UploadError as error:
        return render_problem(request, db, services, seat, offer, status_for(error), str(error))
    if isinstance(taken, Submission):
        return redirect(f"/submissions/{taken.id}")
    return redirect(offer.url("choose_roles", upload_id=taken.id))


def _own_upload(db: Db, seat: Member, offer: OfferInPath, upload_id: Id) -> Upload:
    upload, mine = (
        db.get(Upload, upload_id),
        (seat.user.id, offer.problem.id, offer.item and offer.item.id),
    )
    if upload is None or (upload.user_id, upload.problem_id, upload.item_id) != mine:
        raise NotFoundError
    return upload


OwnUpload = Annotated[Upload, Depends(_own_upload)]


@router.get(PATHS["choose_roles"])
def roles_page(
    request: Request, services: AppServices, seat: Member, offer: OfferInPath, upload: OwnUpload
) -> Response:
    if upload.submission_id:
        return redirect(f"/submissions/{upload.submission_id}")
    selection = _selection(services, offer, upload)
    return _ask(request, seat, offer, selection, selection.suggested)


@router.post(PATHS["choose_roles"])
def choose_roles(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Member,
    offer: OfferInPath,
    upload: OwnUpload,
    typed: TypedForm,
) -> Response:
    if upload.submission_id:
        return redirect(f"/submissions/{upload.submission_id}")
    unchosen = _selection(services, offer, upload)
    selection = unchosen.with_choices(typed)
    if selection.missing:
        return _ask(request, seat, offer, unchosen, selection.chosen, "Choose a file for each.")
    names = selection.names  # the search for imports comes before any lock

    unsettled = update(Upload).filter_by(id=upload.id, submission_id=None)
    if db.scalar(unsettled.values(user_id=seat.user.id).returning(Upload.id)) is None:
        db.rollback()  # the second click of two
        return redirect(f"/submissions/{upload.submission_id}")
    chosen_at = request.state.received_at
    uploaded_at = upload.created_at if chosen_at - upload.created_at < TIME_TO_CHOOSE else chosen_at
    try:
        submission = new_submission(db, seat, offer, uploaded_at, upload.files, names)
    except UploadError as error:
        raise FormError(str(error), status_for(error)) from error
    submission.unused, submission.ignored = selection.unused, selection.ignored
    db.flush()
    upload.submission_id = submission.id
    services.queue.commit_and_send(db, submission.run)
    return redirect(f"/submissions/{submission.id}")


def _selection(services: Services, offer: Offer, upload: Upload) -> Selection:
    """The stored files, matched as far as their names allow."""
    manifest = stored_manifest(offer.problem.current.files, services.blobs)
    files = {path: services.blobs.read(blob, path) for path, blob in upload.files.items()}
    return select_among(files, upload.ignored, manifest.upload_rules)


def _ask(
    request: Request,
    seat: Seat,
    offer: Offer,
    selection: Selection,
    chosen: Mapping[str, str],
    error: str | None = None,
) -> Response:
    return render(
        request,
        "submissions/roles.html",
        422 if error else 200,
        seat=seat,
        offer=offer,
        selection=selection,
        chosen=chosen,
        error=error,
    )
