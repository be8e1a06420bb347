"""What `mapgrade worker` does: keeps each pool of slots running, sends heartbeats, and sweeps."""

import logging
import os
import socket
import time
from collections.abc import Sequence
from contextlib import closing, suppress

from sqlalchemy.exc import SQLAlchemyError

from core.db.work import Lane
from core.services import Services
from core.settings import Settings
from core.storage.remote_blobs import RemoteBlobs
from mapgrade.children import name_process
from mapgrade.parts import WORKER, prepare_to_fork
from mapgrade.pool_process import PoolProcess
from mapgrade.supervisor import Policy, Supervisor
from sandbox.streaming.choosing import default_engine_name
from worker.runtime.celery_worker import slot_count
from worker.runtime.clock_steps import ForwardSteps
from worker.runtime.dispatch import SlotPool
from worker.runtime.idleness import Idleness
from worker.runtime.pinned_engine import installed_here, with_new_frameworks
from worker.runtime.sweeper import beat, sign_off, sweep, sweep_seconds

POLICY = Policy(shortest_pause=0.5, longest_pause=0.5, stop_seconds=8)
# Heartbeats come this often while a pool is starting, so that the portal soon hears of its slots.
STARTING_BEAT_SECONDS = 0.3

log = logging.getLogger(__name__)


def run_worker(settings: Settings, pools: Sequence[SlotPool]) -> None:
    """Runs the pools until a signal says to stop."""
    name_process(WORKER)
    # Chosen once, so that a pool which wakes later has the engine that the heartbeats offer. Its
    # own search could also compile for an upgraded JDK, and Celery kills a slot that starts slowly.
    engine = default_engine_name(settings.engine, settings.cache)
    settings = settings.model_copy(update={"engine": engine})
    idleness = {pool: Idleness(slot_count(pool, settings)) for pool in pools}
    processes = [PoolProcess(settings, pool, idleness) for pool in pools]
    with closing(Services(settings)) as services:
        heartbeat = _Heartbeat(services, processes)
        supervisor = Supervisor(processes, POLICY)
        for process in processes:
            if process.may_rest:
                supervisor.rest(process)

        def each_round() -> None:
            for process in processes:
                process.rest_or_wake(supervisor, services.queue, heartbeat.woken_lanes)
            heartbeat.beat_and_sweep_if_due()

        prepare_to_fork()
        supervisor.run(each_round)
        with suppress(SQLAlchemyError):
            sign_off(services, heartbeat.worker_name)


class _PortalWatch:
    """Watches whether a worker on another machine gets blobs, without which it grades nothing."""

    def __init__(self, services: Services) -> None:
        self._blobs = services.blobs
        self._lease_seconds = services.settings.lease_seconds
        self._trusted_until = 0.0
        self._logged: str | None = None

    def is_in_reach(self) -> bool:
        """Whether the portal has answered within the last lease. Logs each new reason why not."""
        if not isinstance(self._blobs, RemoteBlobs):
            return True
        fault = self._blobs.fault(self._lease_seconds / 4)  # so that no heartbeat comes too late
        if fault is None:
            self._trusted_until = time.monotonic() + self._lease_seconds
        elif fault != self._logged:
            log.error("No blobs can be fetched from MAPGRADE_PORTAL_URL: %s", fault)
        self._logged = fault
        return time.monotonic() < self._trusted_until


class _Heartbeat:
    """Tells the portal which slots this worker has ready, and sweeps each time that it does."""

    def __init__(self, services: Services, processes: Sequence[PoolProcess]) -> None:
        self.worker_name = f"{os.getpid()}@{socket.gethostname()}"
        self.woken_lanes: set[Lane] = set()
        """Those to which the last sweep has sent messages."""
        self._services = services
        self._processes = processes
        # The search is cached. Made before any fork, it is made by no slot again.
        self._installed = installed_here(services.settings)
        self._steps = ForwardSteps(services.settings.lease_seconds)
        self._due_at = 0.0
        self._portal = _PortalWatch(services)

    def beat_and_sweep_if_due(self) -> None:
        if time.monotonic() <= self._due_at:
            return
        ready = [process.pool for process in self._processes if process.takes_work]
        try:
            self._installed = with_new_frameworks(self._installed)
            slots = self._slots_by_lane(ready) if self._portal.is_in_reach() else {}
            beat(self._services, self.worker_name, slots, self._installed)
            self.woken_lanes = sweep(self._services, ends_leases=not self._steps.is_one_recent())
            for process in self._processes:
                process.end_if_deaf(self._services.queue)
        except Exception as error:  # the next round tries again
            log.warning("The sweep failed: %s", error)
        self._services.database.pool.dispose()  # none may be open when a pool is forked
        are_all_ready = len(ready) == len(self._processes)
        pause = sweep_seconds(self._services) if are_all_ready else STARTING_BEAT_SECONDS
        self._due_at = time.monotonic() + pause

    def _slots_by_lane(self, pools: Sequence[SlotPool]) -> dict[Lane, int]:
        settings = self._services.settings
        return {lane: slot_count(pool, settings) for pool in pools for lane in pool.lanes}
