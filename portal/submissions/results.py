"""A submission's page, and what can be done from it."""

from base64 import b64decode
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse
from sqlalchemy import select, update

from core.course.admission import has_no_attempt_left
from core.course.credits import belongs_to
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.grading import Run, Submission
from core.db.work import WorkState
from core.results.report import Report, Verdict
from core.services import Services
from core.storage.blobs import BlobStore, DamagedBlobError
from portal.access.dependencies import SubmissionInPath
from portal.access.offers import Offer
from portal.marks.pages import queue_regrade
from portal.submissions.flow import details_of
from portal.submissions.listing import changes, listing
from portal.submissions.mending import mend_offer
from portal.submissions.steps import steps_of
from portal.submissions.waiting import Wait, wait_of
from portal.web.context import AppServices, Db
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from problems.stored import stored_manifest

router = APIRouter()


@router.get(PATHS["submission"])
def result_page(
    request: Request, db: Db, services: AppServices, visible: SubmissionInPath
) -> Response:
    wait = _wait(db, services, visible[1], visibility := ResultVisibility(db, visible[0]))
    return render(
        request, "submissions/result.html", **_page(db, services, *visible, visibility, wait)
    )


@router.get(PATHS["submission_progress"])
def progress(
    request: Request, db: Db, services: AppServices, visible: SubmissionInPath, shown: str = ""
) -> Response:
    """The part of the page that changes, unless it is as `shown` already."""
    wait = _wait(db, services, visible[1], visibility := ResultVisibility(db, visible[0]))
    if _stamp(visible[1], visibility, wait) == shown:
        return Response(status_code=204)
    return render(
        request,
        "submissions/progress.html",
        announces=True,
        **_page(db, services, *visible, visibility, wait),
    )


@router.get(PATHS["download_example"])
def download_example(visible: SubmissionInPath, name: str) -> Response:
    stored = visible[1].run.report
    example = Report.model_validate_json(stored).counterexample if stored else None
    if example is None or name not in example.inputs:
        raise NotFoundError
    file = example.inputs[name]
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(file.name)}"}
    return Response(b64decode(file.base64), headers=headers, media_type="text/plain")


@router.get(PATHS["download_script"])
def download_script(services: AppServices, visible: SubmissionInPath, role: str) -> Response:
    _, submission = visible
    if role not in submission.scripts:
        raise NotFoundError
    path = services.blobs.path(submission.scripts[role])
    return FileResponse(path, media_type="text/plain", filename=PurePosixPath(role).name)


@router.post(PATHS["retry_submission"])
def retry(db: Db, services: AppServices, visible: SubmissionInPath) -> Response:
    """After a fault of ours. It stays the same submission, made at the same moment.

    An instructor is not held to the attempt limit, so theirs is a regrade, which waits for a yes.
    """
    seat, submission = visible
    if submission.item and submission.run.verdict is Verdict.SYSTEM_ERROR:
        if seat.is_instructor and submission.user_id != seat.user.id:
            which = Submission.id == submission.id
            return queue_regrade(db, services, seat, submission.item, which)
        if has_no_attempt_left(db, submission):
            raise HTTPException(
                409,
                "This attempt was given back, and has been used since. "
                "Only an instructor can have it graded again.",
            )
    failed = update(Run).filter_by(
        id=submission.run.id, is_current=True, verdict=Verdict.SYSTEM_ERROR
    )
    if db.scalar(failed.values(is_current=False).returning(Run.id)):
        version_id = submission.problem.current.id
        run = Run(
            submission_id=submission.id,
            version_id=version_id,
            owner=submission.owner,
            is_current=True,
        )
        db.add(run)
        services.queue.commit_and_send(db, run)
    return redirect(f"/submissions/{submission.id}")


def _wait(
    db: Db, services: Services, submission: Submission, visibility: ResultVisibility
) -> Wait | None:
    is_queued = visibility.status(submission) is WorkState.QUEUED
    return wait_of(db, services.settings, submission.run) if is_queued else None


def _stamp(submission: Submission, visibility: ResultVisibility, wait: Wait | None) -> str:
    run = submission.run
    step = "" if visibility.verdict(submission) else f"{run.attempt}.{run.dataset or ''}"
    step += f".{wait.place}.{wait.is_stopped}" if wait else ""
    return f"{run.id}.{visibility.status(submission)}.{step}.{visibility.is_diagnosing(submission)}"


def _page(
    db: Db,
    services: Services,
    seat: Seat,
    submission: Submission,
    visibility: ResultVisibility,
    wait: Wait | None,
) -> dict[str, Any]:
    run, blobs, offer = submission.run, services.blobs, Offer(submission.problem, submission.item)
    stamp = _stamp(submission, visibility, wait)  # before the report is read, to miss no change
    manifest = stored_manifest(run.version.files, blobs)
    steps, details = steps_of(submission, manifest, visibility), details_of(run, blobs)
    previous = _previous(db, seat, submission)
    return {
        "seat": seat,
        "submission": submission,
        "offer": offer,
        "run": run,
        "outcome": visibility.status(submission),
        "is_diagnosing": (is_diagnosing := visibility.is_diagnosing(submission)),
        "is_live": not visibility.verdict(submission) or is_diagnosing,
        "withholds": visibility.withholds(submission),
        "visibility": visibility,
        "mend": mend_offer(db, seat, submission),
        "manifest": manifest,
        "steps": steps,
        "stamp": stamp,
        "wait": wait,
        "flow": details.flow,
        "code": {
            role: listing(role, _shown(blobs, blob), details.highlights.get(role, ()), steps.report)
            for role, blob in submission.scripts.items()
        },
        "previous": previous,
        "changed": previous and _changed(blobs, previous, submission),
    }


def _previous(db: Db, seat: Seat, submission: Submission) -> Submission | None:
    """What it was mended from, or else the sender's latest before it, if this person may see it."""
    earlier = select(Submission).where(Submission.id < submission.id)
    earlier = earlier.filter_by(problem_id=submission.problem_id, item_id=submission.item_id)
    if submission.mended_from_id:
        earlier = earlier.filter_by(id=submission.mended_from_id)
    earlier = earlier.where(belongs_to(submission.user_id))
    if not seat.is_staff and seat.user.id != submission.user_id:
        earlier = earlier.where(belongs_to(seat.user.id))
    return db.scalar(earlier.order_by(Submission.id.desc()).limit(1))


def _shown(blobs: BlobStore, script: str) -> bytes:
    """A script's text, or a note in its place, so that damage does not hide the whole result."""
    try:
        return blobs.read(script)
    except DamagedBlobError:
        return b"Our copy of this file is damaged. Uploading the same file again mends it."


def _changed(
    blobs: BlobStore, old: Submission, new: Submission
) -> dict[str, list[tuple[str, str]]]:
    return {
        role: changes(
            _shown(blobs, old.scripts[role]) if role in old.scripts else b"", _shown(blobs, blob)
        )
        or [("Only its line endings or byte-order mark.", "gap")]
        for role, blob in new.scripts.items()
        if old.scripts.get(role) != blob
    }
