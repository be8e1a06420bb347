"""Lets one process's jobs yield the cores to another's.

Only the jobs are slowed. The process that runs them also writes to the database, and must not be
kept waiting for a core while it holds a lock there.
"""

from enum import Enum


class Priority(Enum):
    """A share of the cores. Each value is the prefix that gives a command that share."""

    FULL = ""  # not a tuple: Debian 12's Python 3.11.2 swaps an empty one for object()
    HIGH = "nice -n 6"  # below the portal, which must take uploads meanwhile
    LOW = "nice -n 13 chrt --batch 0"
    IDLE = "nice -n 19 chrt --idle 0"


_current = Priority.FULL


def set_priority(priority: Priority) -> None:
    """Sets the priority of the jobs that this process starts from here on."""
    global _current
    _current = priority


def prioritised(command: list[str]) -> list[str]:
    """Returns the command with the prefix for this process's priority."""
    return [*_current.value.split(), *command]
