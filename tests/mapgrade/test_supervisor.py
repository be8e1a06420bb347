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


FAILING = """
import sys
from pathlib import Path

from mapgrade.children import Command
from mapgrade.supervisor import Policy, Supervisor

folder = Path(sys.argv[1])
children = [
    Command("Redis", ["sh", "-c", "echo Bad locale >log; exit 1"], folder, {}, (), folder / "log"),
    Command("The worker", ["sh", "-c", "kill -USR1 $$"], folder, {}),
    Command("A web server", ["/absent"], folder, {}),
]
supervisor = Supervisor(children, Policy(0, 0, 1))
supervisor.run(lambda: len(supervisor.exit_codes) == 2 and sys.exit())
"""


def test_a_child_that_fails_says_why(tmp_path):
    done = subprocess.run([sys.executable, "-c", FAILING, tmp_path], capture_output=True, text=True)
    assert "Redis ended with code 1: Bad locale" in done.stderr
    assert "The worker ended with code -10: User defined signal 1" in done.stderr
    assert "A web server cannot be started: [Errno 2]" in done.stderr


STOPPED_AT_ONCE = """
import os, signal
from mapgrade.children import ForkedFunction

signal.signal(signal.SIGTERM, lambda *_: None)  # as a supervisor has
os.register_at_fork(after_in_child=lambda: os.kill(os.getpid(), signal.SIGTERM))
child = ForkedFunction("A pool", lambda: None)
child.start()
child.wait()
print(child.exit_code())
"""


def test_a_child_that_is_stopped_as_it_is_forked_does_stop():
    assert subprocess.check_output([sys.executable, "-c", STOPPED_AT_ONCE]) == b"-15\n"


RESTING = """
import os, signal, sys, time
from mapgrade.children import ForkedFunction
from mapgrade.supervisor import Policy, Supervisor

starts, start = os.pipe()

def stubborn():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.write(start, b".")
    time.sleep(120)

def rounds():
    os.read(starts, 1)
    supervisor.rest(child)
    while child.pid:
        yield
    yield from range(3)
    print(child.pid, child.exit_code())
    supervisor.wake(child)
    yield
    print(os.read(starts, 1))
    sys.exit()

child = ForkedFunction("A pool", stubborn)
supervisor = Supervisor([child], Policy(0, 0, 0.1))
supervisor.run(rounds().__next__)
"""


def test_a_child_that_is_to_rest_is_ended_by_force_and_stays_so_until_it_is_woken():
    done = subprocess.run([sys.executable, "-c", RESTING], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("None -9\nb'.'\n", "")
