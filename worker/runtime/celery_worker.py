"""Runs one pool as a Celery worker, with a process for each slot."""

import os
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

# Celery would import these in each pool, and so at each waking. Here all pools share them.
import celery.apps.worker
import celery.concurrency.prefork
import celery.worker.consumer  # noqa: F401
from celery import signals
from celery.utils.log import current_process_index  # type: ignore[attr-defined]
from kombu.transport.virtual import QoS

from core.queue import celery_app
from core.settings import Settings
from worker.runtime.dispatch import SlotPool
from worker.runtime.idleness import Idleness
from worker.runtime.slot import INTERRUPT, Slot
from worker.tasks.table import TABLES


def slot_count(pool: SlotPool, settings: Settings) -> int:
    return 1 if pool.has_one_slot else settings.slots


def run_pool(
    settings: Settings,
    pool: SlotPool,
    idleness: Idleness,
    quicker: Sequence[Idleness],
    on_ready: Callable[[], object],
) -> None:
    """Runs the pool until it is told to stop. Calls `on_ready` once it takes work.

    `quicker` are those of this worker's pools to which it yields.
    """
    app = celery_app(settings)
    # The sweeper sends a new message in any case. With Redis down, this would dump it to a file.
    QoS.restore_at_shutdown = False
    slot: Slot

    def quicker_slots() -> int:
        return sum(each.busy_slots for each in quicker)

    @signals.worker_process_init.connect(weak=False)
    def open_slot(**_: Any) -> None:
        nonlocal slot
        slot = Slot(settings, pool, current_process_index(), quicker_slots)
        idleness.note_idle(current_process_index(base=0))  # it may replace one that died at work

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
        with idleness.busy(current_process_index(base=0)):
            slot.work(TABLES)

    signal.signal(INTERRUPT, signal.SIG_IGN)
    with open(os.devnull, "wb") as nowhere:  # Celery announces a stop there, outside the log
        os.dup2(nowhere.fileno(), 1)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # ours is set up already
    signals.worker_ready.connect(lambda **_: on_ready(), weak=False)
    worker: Any = app.Worker(
        hostname=f"{os.getpid()}@{socket.gethostname()}",
        queues=[lane.value for lane in pool.lanes],
        concurrency=slot_count(pool, settings),
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
