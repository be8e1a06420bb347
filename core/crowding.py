"""Lets web servers that are falling behind have cores from the slots on the same machine.

Linux shares the cores evenly among sessions or threads, and grading has many more of both. So at a
deadline the web servers can get less than they need, and uploads pile up. A niceness would yield
to every other program too, and only root can raise a priority.

A crowded web server holds a shared lock on the data folder, which ends with its process.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from core.storage.drafts import opened

LONGEST_PAUSE_SECONDS = 0.25
"""So that no flood of requests can stop the grading."""
_LOOK_SECONDS = 0.01


@contextmanager
def asking_for_cores(data: Path) -> Iterator[None]:
    """Has the slots of this data folder give way while the block runs. It never waits or fails."""
    with ExitStack() as stack:
        with suppress(OSError):  # a slot is just looking, or the folder has no locks
            fcntl.flock(stack.enter_context(opened(data)), fcntl.LOCK_SH | fcntl.LOCK_NB)
        yield


def give_way_to_the_portal(data: Path) -> None:
    """Pauses for as long as a web server asks for cores and none is free, up to a limit."""
    ends = time.monotonic() + LONGEST_PAUSE_SECONDS
    while is_asking_for_cores(data) and _is_every_core_busy() and time.monotonic() < ends:
        time.sleep(_LOOK_SECONDS)


def is_asking_for_cores(data: Path) -> bool:
    """Whether any web server of this data folder is crowded just now."""
    with suppress(OSError), opened(data) as folder:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def _is_every_core_busy() -> bool:
    """Whether there is a thread that is ready to run for each core, besides the one that asks."""
    with suppress(OSError):
        ready = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[0])
        return ready > len(os.sched_getaffinity(0))
    return False
