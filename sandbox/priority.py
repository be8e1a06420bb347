"""Tells Linux how soon a job should get a core on waking: a quick lane's at once, others in turn.

No job gets a niceness, which would also yield to every other program on the machine. Slow lanes
yield to our own quick ones in `worker.runtime.yielding`.
"""

import ctypes
import os
import platform
import struct
from enum import Enum

_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}
_ATTRIBUTES = struct.Struct("IIQiIQQQ")
_SHORTEST_SLICE_NANOSECONDS = 100_000


class Priority(Enum):
    """How Linux treats a job. Each value is the prefix that gives a command that treatment."""

    FULL = ""  # not a tuple: Debian 12's Python 3.11.2 swaps an empty one for object()
    LOW = "chrt --batch 0"


_current = Priority.FULL


def set_priority(priority: Priority) -> None:
    """Sets the priority of the jobs that this process starts from here on."""
    global _current
    _current = priority
    if priority is Priority.FULL:
        _ask_for_short_slices()


def prioritised(command: list[str]) -> list[str]:
    """Returns the command with the prefix for this process's priority."""
    return [*_current.value.split(), *command]


def _ask_for_short_slices() -> None:
    """Has this thread, and all that it starts, take its share of the cores in short slices.

    A sample is a chain of brief steps, each of which would wait for a busy program's slice to end.
    Linux 6.12 and later let a shorter slice go first. Earlier ones ignore it, or refuse.
    """
    if system_call := _SCHED_SETATTR.get(platform.machine()):
        policy, niceness = os.sched_getscheduler(0), os.nice(0)
        attributes = _ATTRIBUTES.pack(
            _ATTRIBUTES.size, policy, 0, niceness, 0, _SHORTEST_SLICE_NANOSECONDS, 0, 0
        )
        ctypes.CDLL(None).syscall(system_call, 0, attributes, 0)
