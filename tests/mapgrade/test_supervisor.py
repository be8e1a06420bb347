"""The worker's supervisor, over real processes that stand in for slot pools."""

import subprocess
import sys

import psutil
import pytest

from tests.support.waiting import wait_for

# It runs in a process of its own, since a supervisor forks and takes over signals.
WORKER = """
import os, sys, time
from functools import partial
from pathlib import Path

from mapgrade.children import ForkedFunction
from mapgrade.supervisor import Supervisor
from mapgrade.worker_pools import POLICY

def run_pool(name):
    slot = os.fork()
    if slot:
        with Path(sys.argv[1], name).open("a") as starts:
            print(os.getpid(), slot, file=starts)
    time.sleep(120)

names = ("sample", "large")
pools = [ForkedFunction(f"The {name} pool", partial(run_pool, name)) for name in names]
Supervisor(pools, POLICY).run(lambda: None)
"""


@pytest.fixture
def worker(tmp_path):
    for name in ("sample", "large"):
        (tmp_path / name).touch()
    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen([sys.executable, "-c", WORKER, tmp_path], stderr=log) as process,
    ):
        yield process
        process.terminate()


def started(record, count):
    """Waits until a pool has started this often, and gives its process and its slot's."""
    wait_for(lambda: record.read_text().count("\n") == count, 60)
    return [psutil.Process(int(pid)) for pid in record.read_text().splitlines()[-1].split()]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_pool_is_restarted_without_its_old_slot_and_alone(worker, tmp_path):
    other_pool, other_slot = started(tmp_path / "large", 1)
    pool, slot = started(tmp_path / "sample", 1)
    for count in (2, 3):
        pool.kill()
        new_pool, new_slot = started(tmp_path / "sample", count)
        assert new_pool.ppid() == worker.pid
        assert not pool.is_running()
        assert has_ended(slot)
        pool, slot = new_pool, new_slot
    assert not has_ended(other_pool)
    assert not has_ended(other_slot)
    assert (tmp_path / "log").read_text().count("The sample pool ended with code -9") == 2


def test_stopping_ends_every_pool_and_slot(worker, tmp_path):
    processes = [*started(tmp_path / "sample", 1), *started(tmp_path / "large", 1)]
    worker.terminate()
    assert worker.wait(30) == 0
    wait_for(lambda: all(map(has_ended, processes)), 10)
