"""A pool goes on taking work, whatever happens to its connection to the broker."""

import os
import signal
import sys
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from sqlalchemy import select

from core.db.connect import migrate
from core.db.notices import Mail
from core.db.work import Lane, WorkerBeat
from core.queue import SOCKET
from core.services import Services
from core.settings import Settings
from mapgrade.host import redis_server
from mapgrade.pool_process import SHORTEST_PATIENCE_SECONDS
from tests.support.rig import Daemon
from tests.support.waiting import wait_for
from worker.runtime.dispatch import SLOT_POOLS

# A worker whose one slot notes each time that it is woken, and stays busy while a file says so.
WORKER = """
import logging, os, sys, time
from pathlib import Path

from core.settings import Settings
from mapgrade.worker_pools import run_worker
from sandbox.streaming import choosing
from worker.runtime.dispatch import SLOT_POOLS
from worker.runtime.slot import Slot

def work(self, tasks):
    with open("woken", "a") as woken:
        print(os.getppid(), file=woken)
    while Path("busy").exists():
        time.sleep(0.02)

def find_no_hadoop(cache):
    with open("searched", "a") as searched:
        print(os.getpid(), file=searched)

logging.basicConfig()
choosing.find_hadoop = find_no_hadoop
Slot.work = work
Slot._warm_up = lambda self: None
run_worker(Settings(), [SLOT_POOLS[int(sys.argv[1])]])
"""


class OneSlot:
    """Redis and that worker."""

    def __init__(self, folder, services, lease_seconds, lane):
        self.folder, self.queue, self.services = folder, services.queue, services
        variables = os.environ | {
            "MAPGRADE_DATA": str(folder),
            "MAPGRADE_ENGINE": "",
            "MAPGRADE_SLOTS": "1",
            "MAPGRADE_LEASE_SECONDS": str(lease_seconds),
            "MAPGRADE_IDLE_SECONDS": "1",
        }
        options = ["--port", "0", "--unixsocket", SOCKET, "--save", ""]
        self.redis = Daemon(
            [redis_server(), *options], variables, services.settings.sockets / "log"
        )
        place = [pool.lanes[0] for pool in SLOT_POOLS].index(lane)
        self.worker = Daemon([sys.executable, "-c", WORKER, str(place)], variables, folder / "log")
        (folder / "woken").touch()

    def start_redis(self):
        self.redis.start()
        wait_for(lambda: self.queue.length(Lane.SAMPLE) is not None)

    def woken_pools(self):
        """The pool's process id, for each time that its slot was woken."""
        return [int(each) for each in (self.folder / "woken").read_text().split()]

    def offered_slots(self):
        with self.services.session() as db:
            return db.scalar(select(WorkerBeat.slots))

    def wake(self):
        """Sends a message, and returns the id of the pool that takes it."""
        before = len(self.woken_pools())
        self.queue.wake(Lane.SAMPLE, 1)
        return wait_for(lambda: self.woken_pools()[before:])[0]


@pytest.fixture
def one_slot(tmp_path):
    with ExitStack() as stack:

        def start(lease_seconds, lane=Lane.SAMPLE):
            services = stack.enter_context(closing(Services(Settings(data=tmp_path))))
            migrate(services.database)
            started = OneSlot(tmp_path, services, lease_seconds, lane)
            stack.callback(started.redis.stop)
            stack.callback(started.worker.stop)
            started.start_redis()
            started.worker.start()
            return started

        yield start


def test_work_that_ends_while_redis_is_down_frees_its_slot(one_slot, tmp_path):
    running = one_slot(lease_seconds=3600)  # so that nothing restarts the pool
    (tmp_path / "busy").touch()
    pool = running.wake()
    running.redis.process.kill()
    running.redis.process.wait()
    (tmp_path / "busy").unlink()
    wait_for(lambda: "ConnectionError" in running.worker.log.read_text())
    running.start_redis()
    assert running.wake() == pool


def test_a_pool_that_takes_no_messages_is_restarted_and_a_busy_one_is_not(one_slot, tmp_path):
    running = one_slot(lease_seconds=1)
    (tmp_path / "busy").touch()
    pool = running.wake()
    running.queue.wake(Lane.SAMPLE, 1)
    time.sleep(SHORTEST_PATIENCE_SECONDS + 1)
    (tmp_path / "busy").unlink()
    assert wait_for(lambda: running.woken_pools()[1:]) == [pool]

    os.kill(pool, signal.SIGSTOP)
    running.queue.wake(Lane.SAMPLE, 1)  # Redis may still hand one to the stopped pool
    assert running.wake() != pool
    assert "The sample pool takes no messages" in running.worker.log.read_text()


def test_a_slow_pool_runs_only_while_it_has_work_and_is_offered_all_along(one_slot):
    running = one_slot(lease_seconds=60, lane=Lane.LARGE)

    def is_resting():
        return len(running.worker.family()) == 1

    def pools_that_were_woken():
        if not running.queue.length(Lane.LARGE):  # as the sweeper does while a row waits
            running.queue.wake(Lane.LARGE, 1)
        return len(set(running.woken_pools()))

    assert wait_for(running.offered_slots) == {"large": 1}
    wait_for(is_resting)
    wait_for(lambda: pools_that_were_woken() >= 1)
    wait_for(is_resting)
    assert running.offered_slots() == {"large": 1}
    before = len(set(running.woken_pools()))
    wait_for(lambda: pools_that_were_woken() > before)
    assert "ended with code" not in running.worker.log.read_text()
    # After an upgrade of the JDK a search compiles, for longer than Celery waits for a new slot.
    assert (running.folder / "searched").read_text() == f"{running.worker.process.pid}\n"


def test_a_resting_pool_gets_a_turn_at_a_row_that_another_workers_pool_leaves(one_slot):
    """That one may lack the row's runtime, and yet it takes every message at once."""
    running = one_slot(lease_seconds=5, lane=Lane.MAIL)
    with running.services.session.begin() as db:
        db.add(Mail(address="a@example.edu", subject="Hi", body="Text"))
    wait_for(running.woken_pools)
    other = replace(running.worker, process=None)
    other.start()
    try:
        wait_for(lambda: {each.pid for each in other.family()} & set(running.woken_pools()))
    finally:
        other.stop()
