"""One crew as a Celery worker, with a process for each slot."""

import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from celery import signals

from core.queue import celery_app
from core.settings import Settings
from worker.runtime.dispatch import SlotPool
from worker.runtime.slot import INTERRUPT, Slot
from worker.tasks.table import TABLES


def slot_count(crew: SlotPool, settings: Settings) -> int:
    return 1 if crew.has_one_slot else settings.slots


def run_crew(settings: Settings, crew: SlotPool, on_ready: Callable[[], object]) -> None:
    """Returns once it has been told to stop."""
    app = celery_app(settings)
    slot: Slot

    @signals.worker_process_init.connect(weak=False)
    def open_slot(**_: Any) -> None:
        nonlocal slot
        slot = Slot(settings, crew)

    @signals.worker_process_shutdown.connect(weak=False)
    def close_slot(**_: Any) -> None:
        slot.close()

    @signals.worker_shutting_down.connect(weak=False)
    def interrupt_slots(**_: Any) -> None:
        for pid in worker.pool.info["processes"]:
            with suppress(ProcessLookupError):
                os.kill(pid, INTERRUPT)

    @app.task(name="work")
    def work() -> None:
        slot.work(TABLES)

    signal.signal(INTERRUPT, signal.SIG_IGN)
    with open(os.devnull, "wb") as nowhere:  # Celery announces a stop there, outside the log
        os.dup2(nowhere.fileno(), 1)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # ours is set up already
    signals.worker_ready.connect(lambda **_: on_ready(), weak=False)
    worker: Any = app.Worker(
        hostname=f"{os.getpid()}@{socket.gethostname()}",
        queues=[lane.value for lane in crew.lanes],
        concurrency=slot_count(crew, settings),
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
