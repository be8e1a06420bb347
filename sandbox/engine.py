"""What the engines that run streaming jobs have in common."""

from abc import ABC, abstractmethod
from pathlib import Path

from sandbox.job import Job, JobResult
from sandbox.sandbox import Sandbox


class Engine(Sandbox, ABC):
    """A sandbox that also runs streaming jobs, one at a time."""

    name: str

    @abstractmethod
    def run(self, job: Job, output: Path) -> JobResult:
        """Writes the part files to `output`, a new folder. Raises `SandboxError` for our faults."""
