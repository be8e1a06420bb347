"""What it takes to run a program in a jail: a workspace, and a Python whose jail is proved."""

import os
import threading
from pathlib import Path

from sandbox.jail.self_test import allow_sharing, self_test
from sandbox.jail.workspace import Workspace
from sandbox.program_jail.jail import ProgramJail
from sandbox.program_jail.self_test import self_test as test_program_jail
from sandbox.program_jail.setup import Setup
from sandbox.runtimes.python import Interpreter, find_interpreter


class Sandbox:
    """Where jailed programs of any kind run. Close it to end its processes and remove its files."""

    def __init__(self, home: "Path | Sandbox | None" = None) -> None:
        """Makes a workspace in the folder `home`, or shares that of the sandbox `home`."""
        self.parallel_tasks = min(len(os.sched_getaffinity(0)), 4)
        self.workspace: Workspace
        self.pinned_python: str | None = None
        """The Python that a published version is graded on, in place of the nearest one."""
        self._tested: set[Interpreter] = set()
        self._program_jail_tested = threading.Event()
        if isinstance(home, Sandbox):
            self.workspace = home.workspace
            self.pinned_python = home.pinned_python
            self._tested = home._tested
            self._program_jail_tested = home._program_jail_tested
        else:
            self.workspace = Workspace(home)

    def python(self, version: str) -> Interpreter:
        """Finds the interpreter for a problem, in a jail that has passed its self-test."""
        python = find_interpreter(self.pinned_python or version)
        if python not in self._tested:
            self_test(python, self.workspace)
            allow_sharing(python, self.workspace)
            self._tested.add(python)
        return python

    def start_jail(self, setup: Setup) -> ProgramJail:
        """Starts a jail for a whole program, and returns it once such jails have passed their test.

        The command starts while the test runs, so it must be ours. Give it a student's code later.
        """
        jail = ProgramJail(setup, self.workspace)
        if not self._program_jail_tested.is_set():
            try:
                test_program_jail(self.workspace)
            except BaseException:
                jail.close()
                raise
            self._program_jail_tested.set()
        return jail

    def close(self) -> None:
        self.workspace.close()
