"""Marks the jobs of slow lanes, so that on waking they take the core from nobody.

No job gets a niceness, which would also yield to every other program on the machine. Slow lanes
yield to our own quick ones in `worker.runtime.yielding`.
"""

from enum import Enum


class Priority(Enum):
    """How Linux treats a job. Each value is the prefix that gives a command that treatment."""

    FULL = ""  # not a tuple: Debian 12's Python 3.11.2 swaps an empty one for object()
    LOW = "chrt --batch 0"


_current = Priority.FULL


def set_priority(priority: Priority) -> None:
    """Sets the priority of the jobs that this process starts from here on."""
    global _current
    _current = priority


def prioritised(command: list[str]) -> list[str]:
    """Returns the command with the prefix for this process's priority."""
    return [*_current.value.split(), *command]
