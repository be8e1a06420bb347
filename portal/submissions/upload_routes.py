"""The routes that take an upload, and ask first if it is unclear or looks like a slip."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy.orm import Session

from core.course.admission import allowance_of
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.terms import TIME_TO_CHOOSE
from core.course.waiting_uploads import is_overtaken, time_of_upload
from core.db.base import now
from core.db.grading import Submission, Upload
from core.uploads.errors import UploadError
from core.uploads.selection import MAIN, Selection
from portal.access.dependencies import Member, OfferInPath
from portal.access.offers import Offer
from portal.problems.pages import render_problem
from portal.submissions import choosing
from portal.submissions.forms import ChooseRolesForm, UploadForm
from portal.submissions.idempotency import key_of_form, new_form_key
from portal.submissions.intake import Incoming, address_of, status_for, take_upload
from portal.submissions.upload_form import upload_settings
from portal.submissions.warnings import warnings_about
from portal.web.context import AppServices, Db, Id
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.templating import templates
from portal.web.urls import url_for
from portal.written_reports.strays import stray_report_warning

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
    """Takes an upload, and leads to its result or to a question."""
    sent = form.validated()
    incoming = Incoming(
        seat=seat,
        offer=offer,
        received_at=request.state.received_at,
        sources=sent.files,
        not_sent=sent.left_out.splitlines(),
        key=key_of_form(sent.idempotency_key, offer, sent.files),
        can_be_asked=True,
        wants_warnings=bool(sent.warn),
    )
    try:
        taken = take_upload(db, services, incoming)
    except UploadError as error:
        return render_problem(request, db, services, seat, offer, status_for(error), str(error))
    warning = stray_report_warning(db, taken) if isinstance(taken, Submission) else ""
    return redirect(address_of(taken, offer), warning=warning)


def _own_upload(db: Db, seat: Member, offer: OfferInPath, upload_id: Id) -> Upload:
    return choosing.own_upload(db, seat, offer, upload_id)


OwnUpload = Annotated[Upload, Depends(_own_upload)]


@router.get(PATHS["choose_roles"])
def roles_page(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Member,
    offer: OfferInPath,
    upload: OwnUpload,
) -> Response:
    """Asks which file is which or shows the warnings, unless that has been answered."""
    if upload.submission_id:
        return redirect(url_for("submission", submission_id=upload.submission_id))
    selection = choosing.selection_of(services, offer, upload)
    if selection.is_in_doubt or selection.missing:
        return _ask(request, seat, offer, selection, selection.suggested)
    return _warn(request, db, seat, offer, upload, selection)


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
    sent = form.validated()
    selection = by_names.with_choices(sent.path_by_role)
    try:
        if selection.unclear_mains:
            noun = selection.rules.language.main_noun
            return _ask(request, seat, offer, by_names, {}, f"Choose the {noun} to run.")
    except UploadError as error:  # what the chosen class uses is in doubt
        return _ask(request, seat, offer, by_names, {MAIN: selection.main or ""}, str(error))
    if selection.missing or not selection.names:
        return _ask(request, seat, offer, by_names, selection.chosen, "Choose a file for each.")
    if sent.warn and warnings_about(db, seat, offer, selection):
        return _warn(request, db, seat, offer, upload, selection, was_chosen=True)
    submission_id = choosing.submit_chosen(
        db, services, seat, offer, upload, selection, request.state.received_at
    )
    submission = db.get_one(Submission, submission_id)
    return redirect(url_for("submission", submission), warning=stray_report_warning(db, submission))


def _warn(
    request: Request,
    db: Session,
    seat: Seat,
    offer: Offer,
    upload: Upload,
    selection: Selection,
    was_chosen: bool = False,
) -> Response:
    """Shows why the upload looks like a slip, and what it would cost to submit it anyway."""
    uploaded_at = time_of_upload(db, upload, now())
    allowance = None
    if offer.item and not seat.is_staff:
        participation = Participation(db, offer.item.assignment)
        allowance = allowance_of(db, participation, offer.item, seat.user.id, uploaded_at)
    return render(
        request,
        "submissions/warning.html",
        seat=seat,
        offer=offer,
        upload=upload,
        selection=selection,
        warnings=warnings_about(db, seat, offer, selection),
        allowance=allowance,
        keeps_time_until=upload.created_at + TIME_TO_CHOOSE,
        is_overtaken=is_overtaken(db, upload),
        was_chosen=was_chosen,
    )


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
