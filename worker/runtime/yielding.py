"""Keeps a slow lane's jobs off some of the cores while a quicker lane of the same worker is busy.

A niceness cannot do this. It yields to every program on the machine and not only to ours, and an
ordinary user can never lower it again. Which cores a process may use can be changed both ways by
its owner, and means the same with or without autogroups and cgroups.

Nothing is stopped, and a job always keeps a core. The slot's own process, which may hold a lock
in the database, is never touched.
"""

import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

CORES_FOR_A_SLOT = 2
"""What a busy slot of a quicker lane is left, since a job runs two tasks at once."""
LOOK_SECONDS = 0.02
REPEAT_SECONDS = 0.5
"""How soon a job is found that has begun since the cores were last set."""


def cores_left(cores: Collection[int], busy_slots: int) -> set[int]:
    """Gives the cores that slow jobs may use while so many quicker slots are busy.

    Every slow slot picks the same ones, so that the others are really free.
    """
    count = max(1, len(cores) - CORES_FOR_A_SLOT * busy_slots)
    return set(sorted(cores)[-count:])


@contextmanager
def yielding(busy_slots: Callable[[], int]) -> Iterator[None]:
    """Holds this process's descendants to `cores_left` while the block runs."""
    finished = threading.Event()
    follower = threading.Thread(target=_follow, args=(busy_slots, finished), daemon=True)
    follower.start()
    try:
        yield
    finally:
        finished.set()
        follower.join()


def _follow(busy_slots: Callable[[], int], finished: threading.Event) -> None:
    everything = os.sched_getaffinity(0)
    given = everything
    strangers: set[str] = set()
    repeat_at: float | None = None
    while not finished.wait(LOOK_SECONDS):
        wanted = cores_left(everything, busy_slots())
        if wanted != given or (repeat_at and time.monotonic() > repeat_at):
            _set_cores_of_jobs(wanted, strangers)
            # Freeing is done twice too, for a thread that was born during the first time.
            is_settled = wanted == given == everything
            repeat_at = None if is_settled else time.monotonic() + REPEAT_SECONDS
            given = wanted
    if repeat_at:
        _set_cores_of_jobs(everything, strangers)


def _set_cores_of_jobs(cores: set[int], strangers: set[str]) -> None:
    for pid in _descendants(strangers):
        threads: list[str] = []
        with suppress(OSError):  # it has ended
            threads = os.listdir(f"/proc/{pid}/task")
        for thread in threads:
            with suppress(OSError):
                os.sched_setaffinity(int(thread), cores)


def _descendants(strangers: set[str]) -> list[str]:
    """Lists them, parents first. Not every kernel has a list of a process's children.

    It adds every other process to `strangers`, and reads none of those again.
    """
    pids = set(filter(str.isdigit, os.listdir("/proc")))
    strangers &= pids
    children = defaultdict(list)
    for pid in pids - strangers:
        with suppress(OSError, IndexError):  # it has ended
            parent = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[1]
            children[parent.decode()].append(pid)
    found = children.pop(str(os.getpid()), [])
    for each in found:
        found.extend(children.pop(each, []))
    strangers.update(*children.values())
    return found
