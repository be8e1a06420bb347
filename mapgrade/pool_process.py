"""The process of one pool, as its worker sees it: ready, resting, or deaf."""

import ctypes
import logging
import math
import multiprocessing
import os
import signal
import time
from collections.abc import Mapping, Set

from core.db.work import Lane
from core.queue import Queue
from core.settings import Settings
from mapgrade.children import ForkedFunction
from mapgrade.supervisor import Supervisor
from worker.runtime.celery_worker import run_pool
from worker.runtime.dispatch import SlotPool
from worker.runtime.idleness import Idleness

# A pool may leave messages waiting for one lease, and always for as long as a reconnection takes.
SHORTEST_PATIENCE_SECONDS = 10

log = logging.getLogger(__name__)


class PoolProcess(ForkedFunction):
    """The process of one pool, whose children are its slots."""

    def __init__(
        self, settings: Settings, pool: SlotPool, idleness: Mapping[SlotPool, Idleness]
    ) -> None:
        quicker = [idleness[other] for other in idleness if other.lanes[0] in pool.yields_to]
        super().__init__(
            f"The {pool.lanes[0]} pool",
            lambda: run_pool(settings, pool, self._idleness, quicker, self._report_ready),
        )
        self.pool = pool
        self.may_rest = Lane.SAMPLE not in pool.lanes
        """Samples must find their slots warm. Any other pool runs only while it has work."""
        self._idleness = idleness[pool]
        self._most_idle_seconds = settings.idle_seconds
        self._patience = max(settings.lease_seconds, SHORTEST_PATIENCE_SECONDS)
        self._called_since = time.monotonic()
        """Since when messages have waited for it each time that the worker looked."""
        self._rested_at = time.monotonic() if self.may_rest else -math.inf
        """When it was last seen to rest."""
        self._unready_at = time.monotonic()
        """When it was last seen to be starting, which does not count as idling."""
        # It is shared with the fork. A pid, unlike a flag, needs no clearing at a restart.
        self._ready_pid = multiprocessing.RawValue(ctypes.c_int, 0)

    @property
    def is_ready(self) -> bool:
        return self._ready_pid.value == self.pid

    @property
    def takes_work(self) -> bool:
        """Whether it is ready, or is resting or just waking and so will be in a moment."""
        return self.is_ready or time.monotonic() - self._rested_at < self._patience

    def rest_or_wake(self, supervisor: Supervisor, queue: Queue, woken: Set[Lane]) -> None:
        """Ends a pool that has long been idle, with its JVMs, and starts it for a message.

        `woken` are the lanes to which the last sweep has sent messages. Another worker may take
        each of those at once, and yet leave the row, whose runtime only this one has.
        """

        def is_wanted() -> bool:
            return not woken.isdisjoint(self.pool.lanes) or queue.has_messages(self.pool.lanes)

        if supervisor.is_resting(self):
            self._rested_at = time.monotonic()
            if is_wanted():
                supervisor.wake(self)
        elif not self.is_ready:
            self._unready_at = time.monotonic()
        elif self._is_due_to_rest() and not is_wanted():
            # If a slot takes a row just now, it gives it back as at any stop.
            supervisor.rest(self)

    def end_if_deaf(self, queue: Queue) -> None:
        """Kills a pool that stays idle while messages wait for it, so that it is started afresh.

        Celery can lose hold of its broker without ending, and then nothing would be graded.
        """
        now = time.monotonic()
        if not self.is_ready or not queue.has_messages(self.pool.lanes):
            self._called_since = now
        elif min(now - self._called_since, self._idleness.seconds) > self._patience:
            log.error("%s takes no messages, so it is restarted", self.name)
            self._called_since = now
            self.send(signal.SIGKILL)

    def _is_due_to_rest(self) -> bool:
        idle_seconds = min(self._idleness.seconds, time.monotonic() - self._unready_at)
        return self.may_rest and idle_seconds > self._most_idle_seconds

    def _report_ready(self) -> None:
        self._ready_pid.value = os.getpid()
