"""The routes that take an upload, and ask which file is which when their names do not say."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from core.course.seat import Seat
from core.db.grading import Submission, Upload
from core.uploads.errors import UploadError
from core.uploads.selection import MAIN, Selection
from portal.access.dependencies import Member, OfferInPath
from portal.access.offers import Offer
from portal.problems.pages import render_problem
from portal.submissions import choosing
from portal.submissions.forms import ChooseRolesForm, UploadForm
from portal.submissions.idempotency import key_of_form, new_form_key
from portal.submissions.intake import Incoming, status_for, take_upload
from portal.submissions.upload_form import upload_settings
from portal.web.context import AppServices, Db, Id
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.templating import templates
from portal.web.urls import url_for

router = APIRouter()

# For `submissions/upload_form.html`, which is part of a page that another feature renders.
templates.globals.update(new_form_key=new_form_key, upload_settings=upload_settings)


@router.post(PATHS["submit"])
def submit(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Member,
    offer: OfferInPath,
    form: Posted[UploadForm],
) -> Response:
    """Takes an upload, and leads to its result or to the question of which file is which."""
    sent = form.validated()
    incoming = Incoming(
        seat=seat,
        offer=offer,
        received_at=request.state.received_at,
        sources=sent.files,
        not_sent=sent.left_out.splitlines(),
        key=key_of_form(sent.idempotency_key, offer, sent.files),
        can_be_asked=True,
    )
    try:
        taken = take_upload(db, services, incoming)
    except UploadError as error:
        return render_problem(request, db, services, seat, offer, status_for(error), str(error))
    if isinstance(taken, Submission):
        return redirect(url_for("submission", taken))
    return redirect(offer.url("choose_roles", upload_id=taken.id))


def _own_upload(db: Db, seat: Member, offer: OfferInPath, upload_id: Id) -> Upload:
    return choosing.own_upload(db, seat, offer, upload_id)


OwnUpload = Annotated[Upload, Depends(_own_upload)]


@router.get(PATHS["choose_roles"])
def roles_page(
    request: Request, services: AppServices, seat: Member, offer: OfferInPath, upload: OwnUpload
) -> Response:
    """Asks which file is which, unless that has been answered."""
    if upload.submission_id:
        return redirect(url_for("submission", submission_id=upload.submission_id))
    selection = choosing.selection_of(services, offer, upload)
    return _ask(request, seat, offer, selection, selection.suggested)


@router.post(PATHS["choose_roles"])
def choose_roles(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Member,
    offer: OfferInPath,
    upload: OwnUpload,
    form: Posted[ChooseRolesForm],
) -> Response:
    """Submits the files in the roles that were chosen, or asks again if a role has none."""
    if upload.submission_id:
        return redirect(url_for("submission", submission_id=upload.submission_id))
    by_names = choosing.selection_of(services, offer, upload)
    selection = by_names.with_choices(form.validated().path_by_role)
    try:
        if selection.unclear_mains:
            noun = selection.rules.language.main_noun
            return _ask(request, seat, offer, by_names, {}, f"Choose the {noun} to run.")
    except UploadError as error:  # what the chosen class uses is in doubt
        return _ask(request, seat, offer, by_names, {MAIN: selection.main or ""}, str(error))
    if selection.missing or not selection.names:
        return _ask(request, seat, offer, by_names, selection.chosen, "Choose a file for each.")
    submission_id = choosing.submit_chosen(
        db, services, seat, offer, upload, selection, request.state.received_at
    )
    return redirect(url_for("submission", submission_id=submission_id))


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
        "submissions/main_class.html"
        if selection.rules.has_main_class
        else "submissions/roles.html",
        422 if error else 200,
        seat=seat,
        offer=offer,
        selection=selection,
        chosen=chosen,
        error=error,
    )
