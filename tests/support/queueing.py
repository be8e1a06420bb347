"""Queued runs without a portal, and a clock that a test can set within its own process."""

import time
from types import SimpleNamespace

from core.db import clock
from core.db.grading import Run
from core.db.runtimes import Installed
from core.db.work import Lane
from tests.support.factories import make_submission
from worker.runtime.dispatch import next_row
from worker.runtime.leases import claim
from worker.runtime.sweeper import beat


def queue_run(database, user_id, lane=Lane.LARGE, **columns):
    """Queues a new submission's run in a lane, and gives the run's id."""
    run_id = database.run_of(make_submission(database, user_id)).id
    database.change(Run, {"id": run_id}, lane=lane, **columns)
    return run_id


def take(database, lane):
    """Claims the lane's next row as a slot would. Gives its lease, or None."""
    row = next_row(database.services, [lane])
    return row and claim(database.services, *row)


def add_worker(database, name, slots):
    beat(database.services, name, dict.fromkeys(Lane, slots), Installed((), ()))


def set_clock(monkeypatch, seconds):
    """Sets this process's clock so far ahead of the machine's."""
    stepped = SimpleNamespace(time=lambda: time.time() + seconds, monotonic=time.monotonic)
    monkeypatch.setattr(clock, "time", stepped)
