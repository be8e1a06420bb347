"""The processes that a supervisor keeps running: commands, and forked functions."""

import ctypes
import functools
import multiprocessing
import os
import signal
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path

_PR_SET_PDEATHSIG = 1
_PR_SET_NAME = 15
_PR_SET_CHILD_SUBREAPER = 36
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_MOST_QUOTED_BYTES = 1000


class Child(ABC):
    """A process that can be started again and again. It gets SIGTERM if its parent dies.

    It leads a process group of its own. So Ctrl-C comes to the supervisor alone, which stops its
    children in order, and whatever a dead child leaves running can be ended.
    """

    def __init__(self, name: str) -> None:
        _prctl()  # looked up before any fork, after which loading a library could hang
        self.name = name
        self.pid: int | None = None
        """None until it is started, and again once it has been cleared away."""

    @abstractmethod
    def start(self) -> None:
        """Starts the process, and sets `pid`."""

    @abstractmethod
    def exit_code(self) -> int | None:
        """Collects the process if it has ended, and returns its code. None while it runs."""

    @abstractmethod
    def wait(self, seconds: float | None = None) -> None:
        """Waits until the process has ended, or for at most that long."""

    def last_words(self) -> str:
        """The end of what it has logged since its start, unless it logs to our own stderr."""
        return ""

    def send(self, number: signal.Signals) -> None:
        """Signals the process, unless it has ended."""
        if self.pid and self.exit_code() is None:
            os.kill(self.pid, number)

    def clear_away(self) -> None:
        """Kills the process and its whole group, and collects it."""
        if self.pid is None:
            return
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self.send(signal.SIGKILL)  # one that has only just been forked has no group yet
        self.wait()
        self.pid = None


class Command(Child):
    """A child that runs another program."""

    _process: subprocess.Popen[bytes]

    def __init__(
        self,
        name: str,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        descriptors: Sequence[int] = (),
        log_file: Path | None = None,
    ) -> None:
        super().__init__(name)
        self._command = command
        self._folder = folder
        self._environment = environment
        self._descriptors = descriptors
        self._log_file = log_file

    def start(self) -> None:
        if self._log_file:
            self._log_file.unlink(missing_ok=True)
        self._process = subprocess.Popen(
            self._command,
            cwd=self._folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            pass_fds=self._descriptors,
            start_new_session=True,
            preexec_fn=functools.partial(_end_with, os.getpid()),
        )
        self.pid = self._process.pid

    def exit_code(self) -> int | None:
        return self._process.poll()

    def wait(self, seconds: float | None = None) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def last_words(self) -> str:
        if self._log_file is None or not self._log_file.exists():
            return ""
        return self._log_file.read_bytes()[-_MOST_QUOTED_BYTES:].decode(errors="replace").strip()


class ForkedFunction(Child):
    """A child that calls a function in a fork of this process, and so shares its imports."""

    _process: BaseProcess

    def __init__(self, name: str, function: Callable[[], object]) -> None:
        super().__init__(name)
        self._function = function

    def start(self) -> None:
        context = multiprocessing.get_context("fork")
        self._process = context.Process(target=self._run, args=(os.getpid(),))
        # A signal waits until the fork has dropped the supervisor's handlers, which would lose it.
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        try:
            self._process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        self.pid = self._process.pid

    def exit_code(self) -> int | None:
        return self._process.exitcode

    def wait(self, seconds: float | None = None) -> None:
        self._process.join(seconds)

    def _run(self, parent: int) -> None:
        self._leave_the_group()
        _end_with(parent)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        self._function()

    def _leave_the_group(self) -> None:
        os.setpgrp()


def name_process(name: str) -> None:
    """Sets the name that `top` shows. Forks all have the command line of their parent."""
    _prctl()(_PR_SET_NAME, name.encode(), 0, 0, 0)


def adopt_orphans() -> None:
    """Makes this process the parent of whatever a dead descendant leaves running."""
    _prctl()(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _end_with(parent: int) -> None:
    """Has a new fork end when its parent does, even if that has happened already."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    _prctl()(_PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)
    if os.getppid() != parent:
        os._exit(1)


@functools.cache
def _prctl() -> Callable[..., object]:
    """Finds the C library's `prctl`. Only Linux has it, so this is not done at import."""
    return ctypes.CDLL(None).prctl
