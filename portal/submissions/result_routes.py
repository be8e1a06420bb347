"""The routes of a submission's pages, and of what can be done from them."""

from base64 import b64decode
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse

from core.db.grading import Submission
from core.storage.run_details import details_of
from portal.access.dependencies import SubmissionInPath
from portal.marks.regrading import queue_regrade
from portal.submissions import flow, mending, results, retrying
from portal.submissions.links import ReportLinks
from portal.web.context import AppServices, Db
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.urls import url_for

TypedKey = Annotated[str, Query(max_length=8000)]
"""A key to follow, or a whole row with both of a diff's sides."""

router = APIRouter()


@router.get(PATHS["submission"])
def result_page(
    request: Request, db: Db, services: AppServices, seat_and_submission: SubmissionInPath
) -> Response:
    """Shows a submission's result, or how far its grading has got."""
    seat, submission = seat_and_submission
    progress = results.progress_of(db, services, seat, submission)
    page = results.result_page(db, services, seat, submission, progress)
    return render(request, "submissions/result.html", **page)


@router.get(PATHS["submission_progress"])
def poll_progress(
    request: Request,
    db: Db,
    services: AppServices,
    seat_and_submission: SubmissionInPath,
    shown: str = "",
) -> Response:
    """Renders the part of the page that changes, unless its stamp is still `shown`."""
    seat, submission = seat_and_submission
    progress = results.progress_of(db, services, seat, submission)
    if progress.stamp == shown:
        return Response(status_code=204)
    page = results.result_page(db, services, seat, submission, progress)
    return render(request, "submissions/progress.html", announces=True, **page)


@router.get(PATHS["submission_flow"])
@router.get(PATHS["example_flow"])
def flow_page(
    request: Request,
    services: AppServices,
    seat_and_submission: SubmissionInPath,
    step: str = "",
    key: TypedKey = "",
) -> Response:
    """Shows the sample's or the small example's data flow, at one step or following one key."""
    seat, submission = seat_and_submission
    run = submission.run
    details = details_of(run, services.blobs)
    links = ReportLinks(submission, request.url.path)
    is_example = links.flow == url_for("example_flow", submission)
    traced = details.example_flow if is_example else details.flow
    page = flow.flow_page(services.blobs, run.version, traced, step, key)
    subject = "the small example" if is_example else None
    return render(request, "submissions/flow.html", seat=seat, links=links, subject=subject, **page)


@router.get(PATHS["download_example"])
def download_example(seat_and_submission: SubmissionInPath, name: str) -> Response:
    """Sends one input of the small example on which the submission goes wrong."""
    _, submission = seat_and_submission
    file = results.example_file(submission, name)
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(file.name)}"}
    return Response(b64decode(file.base64), headers=headers, media_type="text/plain")


@router.get(PATHS["download_script"])
def download_script(
    services: AppServices, seat_and_submission: SubmissionInPath, role: str
) -> Response:
    """Sends one of the graded files. `role` is the name that it is graded under."""
    _, submission = seat_and_submission
    if role not in submission.scripts:
        raise NotFoundError
    path = services.blobs.path(submission.scripts[role])
    return FileResponse(path, media_type="text/plain", filename=PurePosixPath(role).name)


@router.post(PATHS["retry_submission"])
def retry(db: Db, services: AppServices, seat_and_submission: SubmissionInPath) -> Response:
    """Grades a submission again after a system error."""
    seat, submission = seat_and_submission
    if submission.item and retrying.needs_a_regrade(seat, submission):
        done = queue_regrade(db, services, seat, submission.item, Submission.id == submission.id)
        return redirect(url_for("regrade", submission.item), done)
    retrying.grade_again(db, services, submission)
    return redirect(url_for("submission", submission))


@router.post(PATHS["mend_submission"])
def mend_and_resubmit(
    request: Request, db: Db, services: AppServices, seat_and_submission: SubmissionInPath
) -> Response:
    """Submits a mended copy of a rejected submission, and leads to its result."""
    seat, rejected = seat_and_submission
    mended_id = mending.mend_and_resubmit(db, services, seat, rejected, request.state.received_at)
    return redirect(url_for("submission", submission_id=mended_id))
