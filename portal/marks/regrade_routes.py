"""Starting a regrade, following it, and confirming or discarding it."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import ColumnElement, true
from starlette.datastructures import FormData

from core.course import regrades
from core.course.changes import digest_of
from core.db.assignments import Item
from core.db.grading import Run, Submission
from core.db.work import WorkState
from core.storage.blobs import BlobStore
from portal.access.dependencies import Instructor, ItemInPath
from portal.audit.log import Topic, record
from portal.marks.pages import queue_regrade
from portal.marks.unsettled import outdated_versions
from portal.preview.dependencies import Preview
from portal.preview.marks import CONFIRMATION_FIELD
from portal.web.context import AppServices, Db
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm, WholeForm
from portal.web.urls import url_for

router = APIRouter()


@router.post(PATHS["regrade"])
def start(
    db: Db, services: AppServices, seat: Instructor, item: ItemInPath, form: WholeForm
) -> Response:
    """All of the problem's submissions, or those named. Asking twice adds nothing."""
    if not item.problem.published:
        raise NotFoundError
    return queue_regrade(db, services, seat, item, _chosen(form, item, services.blobs))


def _chosen(form: FormData, item: Item, blobs: BlobStore) -> ColumnElement[bool]:
    if form.get("which") == "all":
        return true()
    if form.get("which") == "failed":
        return Submission.runs.any(is_current=True, state=WorkState.FAILED)
    if form.get("which") == "outdated":
        is_outdated = Run.version_id.in_(outdated_versions(item, blobs))
        return Submission.runs.any(Run.is_current & is_outdated)
    named = [str(each) for each in form.getlist("submission")]
    return Submission.id.in_(int(n) for n in named if n.isdecimal() and len(n) < 10)


@router.get(PATHS["regrade"])
def regrade_page(request: Request, db: Db, seat: Instructor, item: ItemInPath) -> Response:
    regrade = regrades.pending_regrades(db, item.assignment).get(item.id)
    if regrade is None:
        return redirect(url_for("assignment", item.assignment))
    progress = regrades.progress_of(db, regrade)
    changes = regrades.changes_if_applied(db, regrade) if progress.can_be_applied else []
    page = {
        "progress": progress,
        "changes": changes,
        "yes": (CONFIRMATION_FIELD, digest_of(changes)),
    }
    return render(request, "marks/regrade.html", 200, seat=seat, item=item, **page)


@router.post(PATHS["settle_regrade"])
def settle(
    db: Db, seat: Instructor, item: ItemInPath, typed: TypedForm, preview: Preview
) -> Response:
    regrade, home = regrades.locked_regrade(db, item), url_for("assignment", item.assignment)
    if regrade is None:
        raise HTTPException(409, "This regrade has been confirmed or discarded already.")
    if typed.get("action") == "apply":
        progress = regrades.progress_of(db, regrade)
        if typed.get("seen") != progress.stamp or not progress.can_be_applied:
            raise HTTPException(409, "This regrade has changed since you looked. Look again.")
        with preview.of([item.assignment], f"Confirm the regrade of {item.label}", home) as moved:
            regrades.apply_regrade(db, regrade)
        done = f"Confirmed the regrade of {item.label}."
        record(db, seat, Topic.MARKS, f"{done} {moved.summary}", about=moved.user_ids)
    else:
        regrades.discard_regrade(db, regrade)
        done = f"Discarded the regrade of {item.label}."
        record(db, seat, Topic.MARKS, done)
    db.commit()
    return redirect(home, done)
