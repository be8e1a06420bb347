"""The parts of a served portal. Each is a fork of `serve`, so all share one copy of the imports."""

import gc
import os
import signal
import sys
from collections.abc import Callable

import typer
from sqlalchemy.orm import configure_mappers

from mapgrade.children import ForkedFunction, name_process
from mapgrade.stopping import exit_on_sigterm

WEB_SERVER = "mapgrade-web"
WORKER = "mapgrade-worker"
HOUSEKEEPER = "mapgrade-upkeep"
# Far fewer than for a command, so that garbage does not pile up in a process that lasts.
_OBJECTS_PER_COLLECTION = 2000


class Part(ForkedFunction):
    """A fork that runs as a command of its own would. The parent must have no other thread."""

    def __init__(self, name: str, process_name: str, function: Callable[[], object]) -> None:
        super().__init__(name, lambda: _run_as_a_command(process_name, function))

    def _leave_the_group(self) -> None:
        os.setsid()  # Linux shares the cores out by session, and a terminal signals only its own


def _run_as_a_command(process_name: str, function: Callable[[], object]) -> None:
    name_process(process_name)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    exit_on_sigterm()
    try:
        function()
    except typer.Exit as ending:
        sys.exit(ending.exit_code)


def prepare_to_fork() -> None:
    """Does once what each fork would do for itself, and keeps the memory that they share shared.

    A fork gets its own copy of each page that it writes to, and the garbage collector writes to
    every object that it looks at.
    """
    configure_mappers()
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
