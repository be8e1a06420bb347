"""Starting a regrade, following it, and confirming or discarding it."""

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import ColumnElement, true
from starlette.datastructures import FormData

from core.course import regrades
from core.course.changes import digest_of
from core.db.assignments import Item
from core.db.grading import Run, Submission
from core.db.work import State
from core.services import Services
from core.storage.blobs import BlobStore
from core.text.display import counted
from portal.assignments.offers import ASSIGNMENT, OwnItem, url_of
from portal.audit import Topic, record
from portal.courses.access import Instructor, Seat
from portal.marks.loose_ends import outdated_versions
from portal.marks.preview import FIELD, Preview
from portal.web.context import Db, ServicesOf, TypedForm, WholeForm, not_found
from portal.web.pages import redirect, render

router = APIRouter(prefix=ASSIGNMENT + "/items/{item_id}/regrade")


@router.post("")
def start(
    db: Db, services: ServicesOf, seat: Instructor, item: OwnItem, form: WholeForm
) -> Response:
    """All of the problem's submissions, or those named. Asking twice adds nothing."""
    if not item.problem.published:
        raise not_found()
    return queue_regrade(db, services, seat, item, _chosen(form, item, services.blobs))


def queue_regrade(
    db: Db, services: Services, seat: Seat, item: Item, which: ColumnElement[bool]
) -> Response:
    """Adds these submissions to the item's regrade, commits, and leads to the regrade's page."""
    runs = regrades.add_to_regrade(db, item, which)
    added = f"Queued {counted(len(runs), 'submission')} for the regrade of {item.label}."
    if runs:
        record(db, seat, Topic.MARKS, added)
    services.queue.commit_and_send(db, *runs)
    page = url_of(item.assignment, f"/items/{item.id}/regrade")
    return redirect(page, added if runs else "The regrade has those submissions already.")


def _chosen(form: FormData, item: Item, blobs: BlobStore) -> ColumnElement[bool]:
    if form.get("which") == "all":
        return true()
    if form.get("which") == "failed":
        return Submission.runs.any(is_current=True, state=State.FAILED)
    if form.get("which") == "outdated":
        is_outdated = Run.version_id.in_(outdated_versions(item, blobs))
        return Submission.runs.any(Run.is_current & is_outdated)
    named = [str(each) for each in form.getlist("submission")]
    return Submission.id.in_(int(n) for n in named if n.isdecimal() and len(n) < 10)


@router.get("")
def regrade_page(request: Request, db: Db, seat: Instructor, item: OwnItem) -> Response:
    regrade = regrades.pending_regrades(db, item.assignment).get(item.id)
    if regrade is None:
        return redirect(url_of(item.assignment))
    progress = regrades.progress_of(db, regrade)
    changes = regrades.changes_if_applied(db, regrade) if progress.can_be_applied else []
    page = {"progress": progress, "changes": changes, "yes": (FIELD, digest_of(changes))}
    return render(request, "marks/regrade.html", 200, seat=seat, item=item, **page)


@router.post("/settle")
def settle(db: Db, seat: Instructor, item: OwnItem, typed: TypedForm, preview: Preview) -> Response:
    regrade, home = regrades.locked_regrade(db, item), url_of(item.assignment)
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
