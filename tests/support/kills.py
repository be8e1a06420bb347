"""Kills a jailed program from outside, at a line where it waits for that."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

PYTHON_WAITS = """
import os, time
def wait():
    mark = f"/tmp/waiting-{os.getpid()}"
    open(mark, "w").close()
    while os.path.exists(mark): time.sleep(0.01)
"""
"""Defines `wait`, which returns if `killing` lets the process go on."""
JAVA_WAITS = """
    File mark = new File("/tmp/waiting-" + ProcessHandle.current().pid());
    mark.createNewFile();
    while (mark.exists()) Thread.sleep(10);
"""
KILL_AND_TERMINATE = (signal.SIGKILL, signal.SIGTERM)


@contextmanager
def killing(*signals, victim=lambda process: process, goes_on=False):
    """Sends each signal to one of this test's processes that waits, and lets later ones go on.

    `victim` picks another process in the place of the one that waits. That one then waits for its
    own end, unless it `goes_on`.
    """
    left, is_over = list(signals), threading.Event()

    def watch():
        hit = set()
        while not is_over.wait(0.02):
            for process in set(psutil.Process().children(recursive=True)) - hit:
                with suppress(OSError, psutil.Error):
                    mark = _mark_of(process)
                    if left and mark.exists():
                        victim(process).send_signal(left.pop(0))
                        if not goes_on:
                            hit.add(process)
                    elif not left:
                        mark.unlink()

    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(watch)
        try:
            yield
        finally:
            is_over.set()
        watching.result()
    assert not left, "Nothing waited to be killed."


def warden_of(script):
    """The process that has started a script's bubblewrap."""
    return [each for each in script.parents() if _is_our_bubblewrap(each)][-1].parent()


def _is_our_bubblewrap(process):
    return process.name() == "bwrap" and os.getpid() in [each.pid for each in process.parents()]


def _mark_of(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    pid_in_jail = status.partition("NSpid:")[2].partition("\n")[0].rpartition("\t")[2]
    return Path(f"/proc/{process.pid}/root/tmp/waiting-{pid_in_jail}")
