"""The routes that edit a submission's code, try it, and resubmit it."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from core.course.credits import people_of
from portal.access.dependencies import SubmissionInPath
from portal.submissions.edited import hand_in_edited
from portal.submissions.flow import flow_page
from portal.submissions.links import ReportLinks
from portal.submissions.result_routes import TypedKey
from portal.tryouts.answers import answer_of, answer_part
from portal.tryouts.editor import editor_page, open_editable
from portal.tryouts.forms import EditForm
from portal.tryouts.queueing import own_tryout, queue_tryout
from portal.web.context import AppServices, Db, Id
from portal.web.exceptions import FormError, NotFoundError, RefusedError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

GONE = "This tryout has no data flow, or is no longer kept. Run it again from the editor."

router = APIRouter()


@router.get(PATHS["edit_submission"])
def edit_page(
    request: Request,
    db: Db,
    services: AppServices,
    seat_and_submission: SubmissionInPath,
    tryout: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
) -> Response:
    """Shows a submission's code to edit, as it was sent or as a tryout ran it."""
    seat, submission = seat_and_submission
    own = own_tryout(db, seat, submission, tryout) if tryout else None
    page = editor_page(db, seat, open_editable(db, services, seat, submission), own)
    page |= answer_part(db, services, submission, own)
    return render(request, "tryouts/edit.html", is_gone=bool(tryout and not own), **page)


@router.post(PATHS["edit_submission"])
def resubmit(
    request: Request,
    db: Db,
    services: AppServices,
    seat_and_submission: SubmissionInPath,
    form: Posted[EditForm],
) -> Response:
    """Hands in the edited files as an upload would."""
    seat, submission = seat_and_submission
    if seat.user.id not in people_of(submission):
        raise NotFoundError
    sent = form.validated()
    edits = open_editable(db, services, seat, submission).edits(sent)
    received_at = request.state.received_at
    address = hand_in_edited(
        db,
        services,
        seat,
        submission,
        edits,
        received_at=received_at,
        form_key=sent.idempotency_key,
    )
    return redirect(address)


@router.post(PATHS["start_tryout"])
def start_tryout(
    request: Request,
    db: Db,
    services: AppServices,
    seat_and_submission: SubmissionInPath,
    form: Posted[EditForm],
) -> Response:
    """Queues a tryout. A script gets the part of the page that waits for its answer."""
    seat, submission = seat_and_submission
    is_for_a_script = "hx-request" in request.headers
    try:
        wanted = open_editable(db, services, seat, submission).tryout_request(form.validated())
        tryout = queue_tryout(db, services, seat, submission, wanted)
    except FormError as error:
        if not is_for_a_script:
            raise
        part = answer_part(db, services, submission, None)
        return render(request, "tryouts/answer.html", refusal=str(error), **part)
    if is_for_a_script:
        part = answer_part(db, services, submission, tryout)
        return render(request, "tryouts/answer.html", **part)
    query = {"tryout": tryout.id}
    return redirect(url_for("edit_submission", submission, query=query, fragment="answer"))


@router.get(PATHS["tryout"])
def poll_tryout(
    request: Request,
    db: Db,
    services: AppServices,
    seat_and_submission: SubmissionInPath,
    tryout_id: Id,
) -> Response:
    """Renders the part of the editor that shows a tryout."""
    seat, submission = seat_and_submission
    own = own_tryout(db, seat, submission, tryout_id)
    part = answer_part(db, services, submission, own)
    return render(request, "tryouts/answer.html", is_gone=own is None, **part)


@router.get(PATHS["tryout_flow"])
def tryout_flow_page(
    request: Request,
    db: Db,
    services: AppServices,
    seat_and_submission: SubmissionInPath,
    tryout_id: Id,
    step: str = "",
    key: TypedKey = "",
) -> Response:
    """Shows a tryout's data flow, as a submission's is shown."""
    seat, submission = seat_and_submission
    own = own_tryout(db, seat, submission, tryout_id)
    answer = answer_of(own)
    if own is None or answer is None or answer.flow is None:
        raise RefusedError(GONE, 410)
    page = flow_page(services.blobs, own.version, answer.flow, step, key)
    links = ReportLinks(submission, url_for("tryout_flow", submission, tryout_id=own.id), own.id)
    return render(
        request, "submissions/flow.html", seat=seat, links=links, subject="your own lines", **page
    )
