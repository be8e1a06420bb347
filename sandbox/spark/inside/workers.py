"""The processes that run a program's tasks: PySpark's own daemon and workers, a little changed."""

import functools
import gc
import glob
import marshal
import os
import socket
import sys
import traceback
from contextlib import suppress
from types import SimpleNamespace
from typing import IO

import pyspark.daemon
import pyspark.worker
from pyspark import TaskContext
from pyspark.util import handle_worker_exception

from . import errors, records

_LONGEST_START = 1 << 18
_LONGEST_ERROR = 1 << 17
_ERROR_FILE = "task-error"


def prepare(own_folder: str) -> None:
    """Changes PySpark in the fork server, for all its copies."""
    pyspark.worker.handle_worker_exception = functools.partial(_keep_error, own_folder)
    # After every task, a worker would look through all that its modules hold.
    pyspark.daemon.gc = SimpleNamespace(collect=functools.partial(gc.collect, 1))
    # A worker would print a traceback when Spark hangs up on it, as at the end of every program.
    # What a student's function raises has gone to the JVM before that.
    pyspark.daemon.traceback = SimpleNamespace(
        print_exc=lambda: None, format_exc=traceback.format_exc
    )


def be_daemon(relay: socket.socket, program_folder: str) -> None:
    """Becomes the daemon that Spark believes it has started."""
    start, streams, _, _ = socket.recv_fds(relay, _LONGEST_START, 3)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.argv, environment = marshal.loads(start)
    os.environ.update(environment)
    sys.path[:0] = dict.fromkeys([program_folder, os.getcwd()])
    # The daemon leaves its ended workers to the kernel, which the jail does not let it do.
    os.register_at_fork(before=functools.partial(_reap, os.getpid()))
    try:
        pyspark.daemon.manager()
    finally:
        os._exit(0)


def send_last_error(own_folder: str) -> None:
    """Sends the error of the stage that failed last, from the first partition that had one."""
    with suppress(OSError, ValueError):  # a program can put anything there
        paths = glob.glob(f"{own_folder}/{_ERROR_FILE}-*")
        if paths:
            stage = max(paths, key=os.path.getmtime).rpartition("-")[0]
            first = min(path for path in paths if path.startswith(f"{stage}-"))
            with open(os.open(first, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
                records.send(file.readline(_LONGEST_ERROR).rstrip(b"\n") + b"\n")


def _keep_error(own_folder: str, error: BaseException, to_jvm: IO[bytes]) -> None:
    """Writes a task's exception down, and then tells the JVM as PySpark does."""
    task = TaskContext.get()
    # A worker's socket is closed under it when the rest of a partition is not wanted.
    if task is not None and not isinstance(error, ConnectionError | EOFError):
        with suppress(Exception):
            fields = [*errors.describe(error), *errors.record_in_hand(error)]
            line = records.line_of("task-error", [("stage", task.stageId()), *fields])
            path = f"{own_folder}/{_ERROR_FILE}-{task.stageId()}-{task.partitionId():09}"
            with open(path, "wb") as file:
                file.write(line)
    handle_worker_exception(error, to_jvm)


def _reap(daemon: int) -> None:
    if os.getpid() == daemon:  # a task's children are its own to wait for
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
