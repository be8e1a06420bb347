"""Ends the processes that a run has left in the jail, however they have detached themselves."""

import os
import signal
import time
from contextlib import suppress

_INIT = 1
_JVM = 2
_PAUSE_SECONDS = 0.001


def end_all() -> None:
    """Kills every process but init, the JVM and this one, and waits until none runs."""
    if os.getppid() != _JVM:
        raise RuntimeError("This kills processes, so it runs only in a jail.")
    # One may fork and end between the list and the kill, so only an unchanged list is the last.
    earlier = None
    while (others := _others()) != earlier or any(map(_is_running, others)):
        for pid in others:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        if any(map(_is_running, others)):
            time.sleep(_PAUSE_SECONDS)
        earlier = others


def _others() -> set[int]:
    return set(map(int, filter(str.isdigit, os.listdir("/proc")))) - {_INIT, _JVM, os.getpid()}


def _is_running(pid: int) -> bool:
    try:
        with open(f"/proc/{pid}/stat", "rb") as stat:
            fields = stat.read().rpartition(b")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return False
    # A process whose first thread has ended shows as a zombie while the others run.
    return bool(fields) and (fields[0] != b"Z" or int(fields[17]) > 1)
