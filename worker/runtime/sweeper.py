"""Finds work that was lost with a worker or a message, and has it taken up again."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import delete, or_, select

from core.db.base import now
from core.db.grading import RefusedUpload, Upload
from core.db.lanes import lane_loads
from core.db.runtimes import Installed
from core.db.tables import WORK_TABLES
from core.db.tryouts import TRYOUTS_KEPT, Tryout
from core.db.work import Lane, Work, WorkerBeat, WorkState
from core.services import Services
from worker.runtime.clock_steps import bring_back_from_the_future
from worker.runtime.leases import Lease, LeaseLostError
from worker.tasks.report_similarity import start_for_closed

REFUSALS_KEPT = timedelta(hours=1)
UPLOADS_KEPT = timedelta(days=30)

log = logging.getLogger(__name__)


def sweep_seconds(services: Services) -> float:
    """Returns the time between two sweeps."""
    return services.settings.lease_seconds / 10


def sweep(services: Services, ends_leases: bool = True) -> set[Lane]:
    """Takes back lost rows, does the upkeep that is due, and wakes slots for rows that wait.

    Returns the lanes to which it has sent messages.
    """
    if ends_leases:
        for table in WORK_TABLES:
            _expire_leases(services, table)
    bring_back_from_the_future(services)
    start_for_closed(services)
    _forget_old_rows(services)
    with services.session() as db:
        found = lane_loads(db)
    woken = set()
    for lane, load in found.items():
        if load.waiting and not load.is_paused and services.queue.length(lane) == 0:
            services.queue.wake(lane, load.waiting)
            woken.add(lane)
    return woken


def beat(services: Services, name: str, slots: Mapping[Lane, int], installed: Installed) -> None:
    """Records that this worker is alive, and what it can run."""
    has = {"engines": list(installed.engines), "pythons": list(installed.pythons)}
    with services.session.begin() as db:
        gone = ~WorkerBeat.seen_at.between(now() - timedelta(days=1), now() + timedelta(minutes=1))
        db.execute(delete(WorkerBeat).where(or_(WorkerBeat.name == name, gone)))
        db.add(WorkerBeat(name=name, seen_at=now(), slots=dict(slots), **has))


def sign_off(services: Services, name: str) -> None:
    """Removes the heartbeat of a worker that is stopping."""
    with services.session.begin() as db:
        db.execute(delete(WorkerBeat).filter_by(name=name))


def _forget_old_rows(services: Services) -> None:
    """Deletes old refusals and tryouts, and files whose roles were asked for long ago."""
    with services.session.begin() as db:
        db.execute(delete(RefusedUpload).where(RefusedUpload.created_at < now() - REFUSALS_KEPT))
        db.execute(delete(Upload).where(Upload.created_at < now() - UPLOADS_KEPT))
        is_old = Tryout.created_at < now() - TRYOUTS_KEPT
        db.execute(delete(Tryout).where(is_old, Tryout.state != WorkState.RUNNING))


def _expire_leases(services: Services, table: type[Work]) -> None:
    """Records a fault on each running row whose lease has ended, which queues it again."""
    expired = table.due_at < now()
    query = select(table.id, table.claim_number, table.faults).where(
        table.state == WorkState.RUNNING
    )
    with services.session() as db:
        leases = [Lease(services, table, *row) for row in db.execute(query.where(expired))]
    for lease in leases:
        with suppress(LeaseLostError):  # renewed or finished since it was read
            lease.fault("The worker stopped answering.", expired)
            log.warning("%s %s lost its worker", table.task_name, lease.id)
