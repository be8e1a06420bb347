"""Tells a kill from outside, by an admin or for want of memory, from a program's own doing.

The exit code is the same for both. But a program that kills itself does so again when it is run
again, and Linux counts the processes that it has killed for want of memory.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from sandbox.errors import KilledError

KILLS_IN_A_ROW = 3
"""After this many that nothing else explains, a program is taken to kill itself."""
RUN_AGAIN = "Something killed a job, so it is run again"
_KERNEL_COUNTS = Path("/proc/vmstat")

T = TypeVar("T")

log = logging.getLogger(__name__)


def again_if_killed(run: Callable[[], T], was_killed: Callable[[T], bool]) -> T:
    """Calls `run` until it is not killed, or has been killed so often that it must be the cause.

    Raises `KilledError` if Linux killed for want of memory during two of the killed tries. The work
    must then wait until there is room.
    """
    unexplained = for_memory = 0
    while True:
        before = _kills_for_memory()
        result = run()
        if not was_killed(result):
            return result
        if _kills_for_memory() > before:
            for_memory += 1
        else:
            unexplained += 1
        if for_memory > 1:
            raise KilledError("The machine is out of memory, and Linux has killed the job twice.")
        if unexplained == KILLS_IN_A_ROW:
            return result
        log.warning(RUN_AGAIN)


def _kills_for_memory() -> int:
    """Counts those since the machine started, at any container's limit too."""
    with suppress(OSError):  # a container may hide the file
        for line in _KERNEL_COUNTS.read_bytes().splitlines():
            if line.startswith(b"oom_kill "):
                return int(line.split()[1])
    return 0
