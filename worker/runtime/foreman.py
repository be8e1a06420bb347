"""The worker's first process: keeps each crew running, and sweeps."""

import ctypes
import logging
import multiprocessing
import os
import signal
import socket
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from multiprocessing.process import BaseProcess

from sqlalchemy import NullPool
from sqlalchemy.exc import SQLAlchemyError

from core.db.runtimes import Installed
from core.services import Services
from core.settings import Settings
from worker.runtime.celery_worker import run_crew, slot_count
from worker.runtime.dispatch import SlotPool
from worker.runtime.pinned_engine import installed_here
from worker.runtime.sweeper import beat, sign_off, sweep, sweep_seconds

STOP_SECONDS = 8
_PR_SET_PDEATHSIG = 1
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Forked, so that every crew shares one import of the application.
_FORK = multiprocessing.get_context("fork")

log = logging.getLogger(__name__)


def run_worker(settings: Settings, crews: Sequence[SlotPool]) -> None:
    stop_signals: list[int] = []
    for each in _STOP_SIGNALS:
        signal.signal(each, lambda received, _: stop_signals.append(received))
    name, ready = f"{os.getpid()}@{socket.gethostname()}", _FORK.RawArray("b", len(crews))
    running: dict[int, BaseProcess] = {}
    installed = installed_here(settings)  # before the fork, so that no slot looks again

    def be_crew(number: int) -> None:
        os.setpgrp()  # Ctrl-C comes to the foreman alone, and a dead crew's slots can be ended
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)
        for each in _STOP_SIGNALS:
            signal.signal(each, signal.SIG_DFL)
        run_crew(settings, crews[number], lambda: ready.__setitem__(number, 1))

    # Without a pool, no connection is open when a crew is forked.
    with closing(Services(settings, poolclass=NullPool)) as services:
        next_sweep = 0.0
        while not stop_signals:
            for number, crew in enumerate(crews):
                if number in running and not running[number].is_alive():
                    log.error("The %s crew ended", crew.lanes[0])
                    _end(running.pop(number))
                    ready[number] = 0
                    time.sleep(0.5)
                if number not in running:
                    running[number] = _FORK.Process(target=be_crew, args=(number,))
                    running[number].start()
            if time.monotonic() > next_sweep:
                able = [crew for crew, is_ready in zip(crews, ready, strict=True) if is_ready]
                _tick(services, name, able, installed)
                pause = sweep_seconds(services) if len(able) == len(crews) else 0.3
                next_sweep = time.monotonic() + pause
            time.sleep(0.1)
        _stop(list(running.values()))
        with suppress(SQLAlchemyError):
            sign_off(services, name)


def _tick(services: Services, name: str, crews: list[SlotPool], installed: Installed) -> None:
    try:
        slots = {lane: slot_count(each, services.settings) for each in crews for lane in each.lanes}
        beat(services, name, slots, installed)
        sweep(services)
    except Exception as error:  # the next tick tries again
        log.warning("The sweep failed: %s", error)


def _stop(processes: list[BaseProcess]) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(max(0, deadline - time.monotonic()))
        _end(process)


def _end(process: BaseProcess) -> None:
    assert process.pid
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()
