"""What one worker process keeps between tasks: its connections and its warm engine."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from core.crowding import give_way_to_the_portal
from core.db.grading import Run
from core.db.work import Lane, Work
from core.services import Services
from core.settings import Settings
from problems.manifest import DEFAULT_PYTHON
from sandbox.errors import SandboxError
from sandbox.priority import Priority, set_priority
from sandbox.streaming.choosing import open_engine
from sandbox.streaming.engine import Engine
from sandbox.streaming.health_check import run_health_check_job
from worker.grading.diagnosis.clock import resting_while
from worker.mail.sending import send_waiting_mail
from worker.runtime.dispatch import Next, SlotPool, next_row
from worker.runtime.giving_up import giving_up_floods
from worker.runtime.leases import Lease, claim
from worker.runtime.pinned_engine import installed_here, with_new_frameworks
from worker.runtime.spares import RUNNER_TYPES, SpareKeeper
from worker.runtime.yielding import yielding

INTERRUPT = signal.SIGUSR2
GRACE_SECONDS = 3

Task = Callable[[Lease, Callable[[], Engine]], None]
"""A sort of queued work. It is given its row's lease, and a way to get the slot's engine."""

log = logging.getLogger(__name__)


class _Interrupted(BaseException):
    """The worker is stopping. A task gives its row back, for the next worker to take up."""


class Slot:
    """One worker process, which takes the rows of its pool's lanes one at a time."""

    def __init__(
        self,
        settings: Settings,
        pool: SlotPool,
        number: int = 1,
        quicker_slots: Callable[[], int] = lambda: 0,
    ) -> None:
        """`number` counts the pool's slots, from 1. `quicker_slots` counts those it yields to."""
        self.services = Services(settings)
        self._lanes = pool.lanes
        self._installed = installed_here(settings)
        self._engine: Engine | None = None
        self._busy = self._stopping = False
        self._needs_health_check = settings.portal_url is not None
        self._quicker_slots = quicker_slots if pool.yields_to else None
        set_priority(Priority.LOW if pool.yields_to else Priority.FULL)
        signal.signal(INTERRUPT, self._stop)
        signal.signal(signal.SIGALRM, self._interrupt)
        # In the background, because Celery gives a new process only seconds to report.
        warm_up = self._warm_up if Lane.SAMPLE in pool.lanes else None
        self._warming = threading.Thread(target=warm_up, daemon=True)
        self._warming.start()
        self._spares = SpareKeeper(
            self.services, lambda: self._installed, self._idle_engine, number
        )
        if Lane.SAMPLE in pool.lanes:
            self._spares.start()

    def work(self, tasks: Mapping[type[Work], Task]) -> None:
        """Takes rows until its lanes are empty, or the worker is stopping."""
        with suppress(_Interrupted):
            try:
                self._busy = True
                if Lane.MAIL in self._lanes:
                    send_waiting_mail(self.services, lambda: self._stopping)
                else:
                    with self._spares.held_off():
                        self._take_rows(tasks)
            finally:
                self._busy = False

    def close(self) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # Celery sends one while we tidy up
        self._warming.join()
        self._spares.close()
        if self._engine:
            self._engine.close()
        self.services.close()

    def _take_rows(self, tasks: Mapping[type[Work], Task]) -> None:
        while not self._stopping and (row := self._next_row()):
            if self._needs_health_check:
                self._check_health()
            elif lease := claim(self.services, *row):
                with self._giving_way(), giving_up_floods(lease, self._ready_engine):
                    tasks[row.table](lease, self._warm_engine)
                self._needs_health_check = row.table is Run and lease.has_faulted()
                if self._engine:
                    for runner in RUNNER_TYPES.values():
                        runner.end_used(self._engine)
                give_way_to_the_portal(self.services.settings.data)

    @contextmanager
    def _giving_way(self) -> Iterator[None]:
        """Yields cores to quicker slots while the block runs. A diagnosis also takes rests."""
        with ExitStack() as stack:
            if self._quicker_slots:
                stack.enter_context(yielding(self._quicker_slots))
                if Lane.DIAGNOSIS in self._lanes:
                    stack.enter_context(resting_while(self._quicker_slots))
            yield

    def _ready_engine(self) -> Engine | None:
        """Gives the engine if it is open and has warmed up, without waiting for that."""
        return None if self._warming.is_alive() else self._engine

    def _idle_engine(self) -> Engine | None:
        """Gives the engine if it is open, and no row waits for it."""
        self._warming.join()
        return None if self._stopping or self._next_row() else self._engine

    def _next_row(self) -> Next | None:
        self._installed = with_new_frameworks(self._installed)
        return next_row(self.services, self._lanes, self._installed)

    def _check_health(self) -> None:
        """Runs the health check job, and waits a while if it fails.

        A broken slot fails fastest, so it would take every row and use up its retries.
        """
        try:
            self.services.blobs.put(b"")
            run_health_check_job(self._warm_engine(), DEFAULT_PYTHON)
            self._needs_health_check = False
        except Exception as error:
            log.error("A %s slot takes no work until this is mended: %s", self._lanes[0], error)
            time.sleep(self.services.settings.lease_seconds / 4)

    def _stop(self, *_: object) -> None:
        """Takes no more rows, and sets the alarm that interrupts the present one.

        A sample or a mail gets time to finish, since that takes only a moment.
        """
        if not self._stopping:
            self._stopping = True
            is_short = Lane.SAMPLE in self._lanes or Lane.MAIL in self._lanes
            signal.setitimer(signal.ITIMER_REAL, GRACE_SECONDS if is_short else 0.001)

    def _interrupt(self, *_: object) -> None:
        if self._busy:
            raise _Interrupted

    def _warm_engine(self) -> Engine:
        """Returns the engine, once any warming up has ended."""
        self._warming.join()
        return self._open()

    def _open(self) -> Engine:
        settings = self.services.settings
        if self._engine is None:
            self._engine = open_engine(settings.engine, settings.cache, settings.scratch)
        return self._engine

    def _warm_up(self) -> None:
        with suppress(SandboxError):  # the first task meets it again, and records it
            run_health_check_job(self._open(), DEFAULT_PYTHON)
