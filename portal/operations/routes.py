"""The admin's page of queues, workers and faults."""

import shutil

from fastapi import APIRouter, Request, Response

from core.db.lanes import lane_loads, live_workers, slots_of
from core.db.runtimes import runtime_of, stranded_versions
from core.db.work import Lane
from core.text.display import listed
from portal.mail.status import portal_mail_status
from portal.operations import fault_list, faults, queues
from portal.operations.forms import FaultForm, PauseLaneForm, UnpinVersionForm
from portal.submissions.waiting import mean_seconds
from portal.web.context import Admin, AppServices, Db
from portal.web.exceptions import RefusedError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()

FAULTS_SHOWN = 20
SKIPPED_SHOWN = 50


@router.get(PATHS["queues"])
def queues_page(
    request: Request, db: Db, services: AppServices, _: Admin, show: str = ""
) -> Response:
    """Shows the lanes, the workers and the faults. The page fetches itself to stay up to date."""
    shows_cleared = show == "cleared"
    workers = live_workers(db, services.settings)
    return render(
        request,
        "operations/queues.html",
        loads=lane_loads(db),
        workers=workers,
        slots=slots_of(workers),
        mean_seconds=mean_seconds(db),
        stranded={each: runtime_of(each) for each in stranded_versions(db, workers)},
        faults=fault_list.latest_faults(db, FAULTS_SHOWN, shows_cleared),
        shows_cleared=shows_cleared,
        fault_count=fault_list.count_faults(db),
        cleared_count=fault_list.count_faults(db, cleared=True),
        mail=portal_mail_status(db),
        is_redis_up=services.queue.length(Lane.SAMPLE) is not None,
        free_bytes=shutil.disk_usage(services.settings.data).free,
    )


@router.post(PATHS["pause_lane"])
def pause_lane(db: Db, admin: Admin, form: Posted[PauseLaneForm]) -> Response:
    """Pauses or resumes a lane."""
    chosen = form.validated()
    done = queues.set_paused(db, admin, chosen.lane, is_paused=chosen.action == "pause")
    db.commit()
    return redirect(url_for("queues"), done)


@router.post(PATHS["unpin_version"])
def unpin_version(
    db: Db, services: AppServices, admin: Admin, form: Posted[UnpinVersionForm]
) -> Response:
    """Moves a version that no worker can run to a runtime that they have."""
    done = queues.unpin_version(db, services.settings, admin, form.validated().version)
    if done is None:
        return redirect(
            url_for("queues"), "A worker can run that version now, so it was not moved."
        )
    db.commit()
    return redirect(url_for("queues"), done)


@router.post(PATHS["retry_faults"])
def retry_faults(db: Db, admin: Admin, form: Posted[FaultForm]) -> Response:
    """Retries faulty work. If a submission had to be skipped, the rest is still retried."""
    retried = faults.retry_faults(db, admin, form.validated().only)
    db.commit()
    if retried.skipped_submissions:
        skipped = listed([str(each) for each in retried.skipped_submissions[:SKIPPED_SHOWN]])
        raise RefusedError(
            f"Retried {retried.count}, but not submission {skipped}: the attempt was given "
            "back and has been used since. An instructor can open it and press Grade again.",
            409,
        )
    return redirect(url_for("queues"), f"{retried.summary}.")


@router.post(PATHS["clear_faults"])
def clear_faults(db: Db, admin: Admin, form: Posted[FaultForm]) -> Response:
    done = faults.clear_faults(db, admin, form.validated().only)
    db.commit()
    return redirect(url_for("queues"), done)
