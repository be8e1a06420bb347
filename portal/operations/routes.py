"""The admin's page of queues, workers and faults."""

import shutil
from typing import Annotated, Any

from fastapi import APIRouter, Form, HTTPException, Request, Response
from sqlalchemy import ColumnElement, case, delete, func, select, update

from core.course.admission import has_no_attempt_left
from core.course.credits import people_of
from core.db.base import now
from core.db.grading import Diagnosis, Run
from core.db.lanes import lane_loads, live_workers, slots_of
from core.db.notices import Mail
from core.db.runtimes import runtime_of, stranded_versions
from core.db.tables import WORK_TABLES
from core.db.work import Lane, PausedLane, Work, WorkState
from core.text.display import counted, listed
from portal.access.seats import seat_in
from portal.audit.log import Topic, record
from portal.mail.status import portal_mail_status
from portal.submissions.waiting import mean_seconds
from portal.web.context import Admin, AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.urls import url_for

router = APIRouter()

SHOWN = 20
# Mail has a page of its own, since most of its failures are no fault of ours.
_TABLES = [table for table in WORK_TABLES if table is not Mail]


def _is_faulty(table: type[Work]) -> ColumnElement[bool]:
    """Given up, or waiting to be tried again. Not a run that a later one has replaced."""
    faulty = table.state.in_([WorkState.FAILED, WorkState.QUEUED]) & (table.faults > 0)
    return faulty & (Run.is_current | (Run.state == WorkState.QUEUED)) if table is Run else faulty


@router.get(PATHS["queues"])
def queues(request: Request, db: Db, services: AppServices, _: Admin) -> Response:
    workers = live_workers(db, services.settings)
    faults = [
        row
        for table in _TABLES
        for row in db.scalars(
            select(table).where(_is_faulty(table)).order_by(table.id.desc()).limit(SHOWN)
        )
    ]
    counts = (select(func.count(table.id)).where(_is_faulty(table)) for table in _TABLES)
    page: dict[str, Any] = {
        "loads": lane_loads(db),
        "workers": workers,
        "slots": slots_of(workers),
        "means": mean_seconds(db),
        "stranded": {each: runtime_of(each) for each in stranded_versions(db, workers)},
        "faults": sorted(faults, key=lambda row: row.created_at, reverse=True)[:SHOWN],
        "fault_count": sum(db.scalar(count) or 0 for count in counts),
        "mail": portal_mail_status(db),
        "is_redis_up": services.queue.length(Lane.SAMPLE) is not None,
        "free_bytes": shutil.disk_usage(services.settings.data).free,
    }
    return render(request, "operations/queues.html", **page)


@router.post(PATHS["pause_lane"])
def pause(
    db: Db, admin: Admin, lane: Annotated[Lane, Form()], action: Annotated[str, Form()] = ""
) -> Response:
    """What is running finishes, and uploads are still taken."""
    db.execute(delete(PausedLane).filter_by(lane=lane))
    if action == "pause":
        db.add(PausedLane(lane=lane))
    done = f"{'Paused' if action == 'pause' else 'Resumed'} the {lane} lane"
    record(db, admin, Topic.SERVER, done)
    db.commit()
    return redirect(url_for("queues"), f"{done}.")


@router.post(PATHS["unpin_version"])
def unpin(db: Db, services: AppServices, admin: Admin, version: Annotated[int, Form()]) -> Response:
    """Has a version that no worker can run take the best runtime that they do have."""
    for each in stranded_versions(db, live_workers(db, services.settings)):
        if each.id == version:
            which = f"version {each.number}" if each.number else "the draft"
            done = f"Took {which} of {each.problem.slug} off {runtime_of(each)}"
            record(db, seat_in(db, admin, each.problem.course), Topic.SERVER, done)
            each.engine = each.python = None
            db.commit()
            return redirect(url_for("queues"), f"{done}.")
    return redirect(url_for("queues"), "A worker can run that version now, so it was not moved.")


@router.post(PATHS["retry_faults"])
def retry(db: Db, admin: Admin, only: Annotated[str, Form()] = "") -> Response:
    """A submission keeps its time of upload. The sweeper wakes the workers."""
    count, skipped = 0, []
    authors: set[int] = set()
    for table in _TABLES:
        name, _, number = only.partition(" ")
        chosen = [table.id == int(number)] if number.isdecimal() and len(number) < 10 else []
        if only and (name != table.task_name or not chosen):
            continue
        again: dict[str, Any] = {"state": WorkState.QUEUED, "due_at": now(), "faults": 0}
        if table is Run:
            # One that only waits to be tried again keeps the verdict that its student has seen.
            shown = case((Run.state == WorkState.QUEUED, Run.visible_verdict))
            again |= {"verdict": None, "visible_verdict": shown}
        # A draft, or the work that a report compares, may have changed since it was given up.
        may = [] if table in (Run, Diagnosis) else [table.state == WorkState.QUEUED]
        faulty = select(table).where(_is_faulty(table), *chosen, *may).order_by(table.id)
        for row in db.scalars(faulty).all():
            if isinstance(row, Run) and row.is_finished and has_no_attempt_left(db, row.submission):
                skipped.append(str(row.submission_id))
            else:
                db.execute(update(table).where(table.id == row.id, _is_faulty(table)).values(again))
                count += 1
                if isinstance(row, Run):
                    authors.update(people_of(row.submission))
    done = f"Retried {counted(count, 'task')} after a fault"
    if count:
        record(db, admin, Topic.SERVER, done, about=authors)
    db.commit()
    if skipped:
        raise HTTPException(
            409,
            f"Retried {count}, but not submission {listed(skipped[:50])}: the attempt was given "
            "back and has been used since. An instructor can open it and press Grade again.",
        )
    return redirect(url_for("queues"), f"{done}.")
