"""The routes that start a regrade, follow it, and confirm or discard it."""

from fastapi import APIRouter, Request, Response

from core.course.changes import digest_of
from portal.access.dependencies import Instructor, ItemInPath
from portal.marks import regrading
from portal.marks.forms import SettleRegradeForm, StartRegradeForm
from portal.preview.dependencies import Preview
from portal.preview.marks import CONFIRMATION_FIELD
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.post(PATHS["regrade"])
def start_regrade(
    db: Db,
    services: AppServices,
    seat: Instructor,
    item: ItemInPath,
    form: Posted[StartRegradeForm],
) -> Response:
    """Queues some or all of an item's submissions for its regrade. Asking twice adds nothing."""
    done = regrading.start_regrade(db, services, seat, item, form.validated())
    return redirect(url_for("regrade", item), done)


@router.get(PATHS["regrade"])
def regrade_page(request: Request, db: Db, seat: Instructor, item: ItemInPath) -> Response:
    """Shows a regrade's progress, and then the marks that it would move.

    The page is its own preview of marks, so its form carries the yes to those moves.
    """
    pending = regrading.pending_regrade(db, item)
    if pending is None:
        return redirect(url_for("assignment", item.assignment))
    return render(
        request,
        "marks/regrade.html",
        seat=seat,
        item=item,
        progress=pending.progress,
        changes=pending.changes,
        confirmation_field=CONFIRMATION_FIELD,
        changes_digest=digest_of(pending.changes),
    )


@router.post(PATHS["settle_regrade"])
def settle_regrade(
    db: Db, seat: Instructor, item: ItemInPath, form: Posted[SettleRegradeForm], preview: Preview
) -> Response:
    """Confirms or discards a regrade."""
    done = regrading.settle_regrade(db, seat, item, form.validated(), preview)
    db.commit()
    return redirect(url_for("assignment", item.assignment), done)
