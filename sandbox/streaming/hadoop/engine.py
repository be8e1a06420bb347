"""Runs a job on Apache Hadoop Streaming, whose mapper and reducer commands are wardens."""

import shutil
from dataclasses import replace
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.streaming.engine import Engine
from sandbox.streaming.hadoop.arguments import local_arguments
from sandbox.streaming.hadoop.install import Hadoop
from sandbox.streaming.hadoop.jvm import Jvm
from sandbox.streaming.job import Job, JobResult
from sandbox.streaming.job_folder import JobFolder
from sandbox.streaming.splits import splits_of, task_numbers

# Hadoop's local runner was not made to live long: each job leaves a little behind.
JOBS_PER_JVM = 500


class HadoopEngine(Engine):
    """Runs jobs in Hadoop's local mode, in a JVM that it keeps warm between them."""

    name = "hadoop"

    def __init__(self, hadoop: Hadoop, scratch: Path | None = None) -> None:
        super().__init__(scratch)
        self.hadoop = hadoop
        self.jvm: Jvm | None = None
        self._runtimes: set[Path] = set()

    def run(self, job: Job, output: Path) -> JobResult:
        with self.workspace.folder() as path:
            folder = JobFolder(path, job)
            folder.place_inputs()
            jvm = self._warm_jvm(job)
            try:
                reply = jvm.run(
                    local_arguments(job, folder, self.parallel_tasks), self.patience(job)
                )
                if reply == "done":
                    shutil.move(path / "output", output)
                error = None if reply == "done" else f"Hadoop {reply}: {jvm.log()}"
                if reply in ("died", "hung", "error"):  # which may be why a script failed
                    raise SandboxError(error)
                result = folder.result(error, output)
            except BaseException:
                self._stop_jvm()
                raise
            if reply == "unsettled":
                self._stop_jvm()
        return with_parts(result, job, output)

    def patience(self, job: Job) -> float:
        """Returns the seconds after which Hadoop has hung: more than any script could take."""
        tasks = (len(splits_of(job)) + job.reducers) * (3 if job.combiner else 1)
        return 120 + tasks * (job.limits.wall_seconds + job.limits.output_mb)

    def close(self) -> None:
        self._stop_jvm()
        super().close()

    def _warm_jvm(self, job: Job) -> Jvm:
        """Returns the running JVM, or a new one if that is dead, worn out or lacks a runtime."""
        needed = {*job.python.folders, job.python.executable}
        needed.update(package.home for package in job.packages)
        jvm = self.jvm
        if jvm and jvm.alive and needed <= jvm.runtimes and jvm.jobs_run < JOBS_PER_JVM:
            return jvm
        self._stop_jvm()
        self._runtimes = needed | {path for path in self._runtimes if path.exists()}
        self.jvm = Jvm(self.hadoop, self._runtimes, self.workspace.path)
        return self.jvm

    def _stop_jvm(self) -> None:
        if self.jvm:
            self.jvm.stop()
            self.jvm = None


def with_parts(result: JobResult, job: Job, output: Path) -> JobResult:
    """Adds the paths of Hadoop's part files to the result of a job that succeeded."""
    numbers = range(job.reducers) if job.reducers else task_numbers(splits_of(job))
    parts = tuple(output / f"part-{number:05}" for number in numbers)
    return result if result.failure else replace(result, parts=parts)
