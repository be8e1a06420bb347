"""What one worker process keeps between tasks: its connections and its warm engine."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress

from core.db.grading import Run
from core.db.work import Lane, Work
from core.services import Services
from core.settings import Settings
from problems.manifest import DEFAULT_PYTHON
from sandbox.engine import Engine
from sandbox.engines import open_engine
from sandbox.errors import SandboxError
from sandbox.priority import Priority, set_priority
from sandbox.trial import trial_job
from worker.mail.sending import send_waiting_mail
from worker.runtime.dispatch import Next, SlotPool, next_row
from worker.runtime.leases import Lease, claim
from worker.runtime.pinned_engine import installed_here

INTERRUPT = signal.SIGUSR2
GRACE_SECONDS = 3

Task = Callable[[Lease, Callable[[], Engine]], None]

log = logging.getLogger(__name__)


class _Interrupted(BaseException):
    """The worker is stopping. A task gives its row back, for the next worker to take up."""


class Slot:
    def __init__(self, settings: Settings, crew: SlotPool) -> None:
        self.services, self._lanes = Services(settings), crew.lanes
        self._installed = installed_here(settings)
        self._engine: Engine | None = None
        self._busy = self._stopping = False
        self._is_in_doubt = settings.portal_url is not None
        set_priority(crew.priority if settings.yield_cores else Priority.FULL)
        signal.signal(INTERRUPT, self._stop)
        signal.signal(signal.SIGALRM, self._interrupt)
        # In the background, because Celery gives a new process only seconds to report.
        warm_up = self._warm_up if Lane.SAMPLE in crew.lanes else None
        self._warming = threading.Thread(target=warm_up, daemon=True)
        self._warming.start()

    def work(self, tasks: Mapping[type[Work], Task]) -> None:
        """Until its lanes are empty."""
        with suppress(_Interrupted):
            try:
                self._busy = True
                if Lane.MAIL in self._lanes:
                    send_waiting_mail(self.services, lambda: self._stopping)
                else:
                    self._take_rows(tasks)
            finally:
                self._busy = False

    def close(self) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # Celery sends one while we tidy up
        self._warming.join()
        if self._engine:
            self._engine.close()
        self.services.close()

    def _take_rows(self, tasks: Mapping[type[Work], Task]) -> None:
        while not self._stopping and (row := self._next_row()):
            if self._is_in_doubt:
                self._examine_itself()
            elif lease := claim(self.services, *row):
                tasks[row.table](lease, self._warm_engine)
                self._is_in_doubt = row.table is Run and lease.has_faulted()

    def _next_row(self) -> Next | None:
        return next_row(self.services, self._lanes, self._installed)

    def _examine_itself(self) -> None:
        """A broken slot fails fastest, so it would take every row and use up its retries."""
        try:
            self.services.blobs.put(b"")
            trial_job(self._warm_engine(), DEFAULT_PYTHON)
            self._is_in_doubt = False
        except Exception as error:
            log.error("A %s slot takes no work until this is mended: %s", self._lanes[0], error)
            time.sleep(self.services.settings.lease_seconds / 4)

    def _stop(self, *_: object) -> None:
        """A sample or a mail is let finish, since that takes a moment."""
        if not self._stopping:
            self._stopping, is_short = True, not {Lane.SAMPLE, Lane.MAIL}.isdisjoint(self._lanes)
            signal.setitimer(signal.ITIMER_REAL, GRACE_SECONDS if is_short else 0.001)

    def _interrupt(self, *_: object) -> None:
        if self._busy:
            raise _Interrupted

    def _warm_engine(self) -> Engine:
        self._warming.join()
        return self._open()

    def _open(self) -> Engine:
        settings = self.services.settings
        if self._engine is None:
            self._engine = open_engine(settings.engine, settings.cache, settings.scratch)
        return self._engine

    def _warm_up(self) -> None:
        with suppress(SandboxError):  # the first task meets it again, and records it
            trial_job(self._open(), DEFAULT_PYTHON)
