"""What the engines that run streaming jobs have in common."""

from abc import ABC, abstractmethod
from pathlib import Path

from sandbox.sandbox import Sandbox
from sandbox.streaming.job import Job, JobResult


class Engine(Sandbox, ABC):
    """A sandbox that also runs streaming jobs, one at a time."""

    name: str

    @abstractmethod
    def run(self, job: Job, output: Path) -> JobResult:
        """Runs a job, and writes its part files to `output`, a new folder.

        A script's failure is in the result. Our own faults raise `SandboxError`.
        """
