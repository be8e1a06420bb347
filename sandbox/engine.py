"""What both engines have in common."""

import os
from abc import ABC, abstractmethod
from pathlib import Path

from sandbox.interpreter import Interpreter, find_interpreter
from sandbox.job import Job, JobResult
from sandbox.self_test import self_test
from sandbox.workspace import Workspace


class Engine(ABC):
    """Runs one job at a time. Close it to end its processes and remove its files."""

    name: str

    def __init__(self, home: "Path | Engine | None" = None) -> None:
        """`home` is the folder to make a workspace in, or an engine whose workspace to share."""
        self.workspace: Workspace = home.workspace if isinstance(home, Engine) else Workspace(home)
        self.parallel_tasks = min(len(os.sched_getaffinity(0)), 4)
        self._tested: set[Interpreter] = home._tested if isinstance(home, Engine) else set()
        self.pinned_python: str | None = home.pinned_python if isinstance(home, Engine) else None
        """The Python that a published version is graded on, in place of the nearest one."""

    def python(self, version: str) -> Interpreter:
        """The interpreter for a problem, in a jail that has passed its self-test."""
        python = find_interpreter(self.pinned_python or version)
        if python not in self._tested:
            self_test(python, self.workspace)
            self._tested.add(python)
        return python

    @abstractmethod
    def run(self, job: Job, output: Path) -> JobResult:
        """Writes the part files to `output`, a new folder. Raises `SandboxError` for our faults."""

    def with_own_rules(self, other: "Engine") -> "Engine":
        """For extra runs that bear on the same verdict."""
        return other

    def close(self) -> None:
        self.workspace.close()
