"""Runs small Python programs in the jail for whole programs."""

import textwrap
from contextlib import contextmanager, suppress
from dataclasses import replace

import psutil

from core.jobs.limits import MB, Limits
from sandbox.program_jail.limits import TreeLimits
from sandbox.program_jail.setup import Setup
from sandbox.runtimes.python import own_interpreter

LIMITS = replace(
    TreeLimits.of(Limits(memory_mb=64, cpu_seconds=5, output_mb=1)),
    scratch_bytes=16 * MB,
    files=200,
    tasks=16,
    sockets=16,
)
_START = """
import _socket, _thread, os, sys, time
requests = open("/dev/requests")
reports = open("/dev/reports", "w", buffering=1)
def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
def wait_for_request():
    print("ready", file=reports)
    return requests.readline()
"""


def python_setup(code, **options):
    """Makes the setup of a program that can call `spin` and `wait_for_request`."""
    python = own_interpreter()
    command = (str(python.executable), "-I", "-S", "-B", "-c", _START + textwrap.dedent(code))
    return Setup(command, (*python.folders, python.executable), **options)


@contextmanager
def begun(sandbox, code, child_processes=False, **limits):
    """Yields a jail whose program has just been let go, under `LIMITS` with these changes."""
    code = "wait_for_request()\n" + textwrap.dedent(code)
    with sandbox.start_jail(python_setup(code, child_processes=child_processes)) as jail:
        assert jail.receive() == b"ready"
        jail.begin(replace(LIMITS, **limits))
        jail.send(b"\n")
        yield jail


def printed_by(jail):
    """Waits for a program that must end well, and returns what it printed."""
    run = jail.wait()
    assert run.ending == "ok", run
    return jail.stdout.read_text()


def processes_marked(marker):
    """Lists the live processes that have the marker in their command line."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if any(marker in word for word in process.cmdline()):
                found.append(process)
    return found
