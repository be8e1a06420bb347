"""Runs a job on Apache Hadoop Streaming, whose tasks talk to scripts that wardens run."""

import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.jobs.limits import MB
from sandbox.errors import CancelledError, SandboxError
from sandbox.jail.wardens import RunningWarden
from sandbox.streaming.engine import Engine
from sandbox.streaming.hadoop.arguments import local_arguments
from sandbox.streaming.hadoop.install import Hadoop
from sandbox.streaming.hadoop.jvm import Jvm
from sandbox.streaming.job import Job, JobResult
from sandbox.streaming.job_folder import JobFolder
from sandbox.streaming.splits import splits_of, task_numbers

# Hadoop's local runner was not made to live long: each job leaves a little behind.
JOBS_PER_JVM = 2000
LARGE_INPUT = 8 * MB


class HadoopEngine(Engine):
    """Runs jobs in Hadoop's local mode, in a JVM that it keeps warm between them."""

    name = "hadoop"

    def __init__(self, hadoop: Hadoop, scratch: Path | None = None) -> None:
        super().__init__(scratch)
        self.hadoop = hadoop
        self.jvm: Jvm | None = None

    def run(self, job: Job, output: Path) -> JobResult:
        with self.workspace.folder() as path:
            folder = JobFolder(path, job)
            folder.place_inputs()
            jvm = self._warm_jvm(job)
            try:
                arguments = local_arguments(job, folder, self.parallel_tasks)
                reply = jvm.run(arguments, self.patience(job), partial(self._start_script, folder))
                if reply == "done":
                    shutil.move(path / "output", output)
                error = None if reply == "done" else f"Hadoop {reply}: {jvm.log()}"
                if reply in ("died", "hung", "error"):  # which may be why a script failed
                    raise SandboxError(error)
                jvm.wait_for_scripts()
                if reply == "unsettled":
                    self._stop_jvm()
                result = folder.result(error, output)
            except CancelledError:  # Hadoop has ended the job, so the JVM can stay warm
                raise
            except BaseException:
                folder.cancel()
                self._stop_jvm()
                raise
        return with_parts(result, job, output)

    def patience(self, job: Job) -> float:
        """Returns the seconds after which Hadoop has hung: more than any script could take."""
        tasks = (len(splits_of(job)) + job.reducers) * (3 if job.combiner else 1)
        return 120 + tasks * (job.limits.wall_seconds + job.limits.output_mb)

    def close(self) -> None:
        self._stop_jvm()
        super().close()

    def _start_script(
        self, folder: JobFolder, phase: str, settings: dict[str, str], stdin: int, stdout: int
    ) -> RunningWarden:
        variables = {name.replace(".", "_"): value for name, value in settings.items()}
        return self.workspace.wardens.start(folder, phase, variables, stdin, stdout)

    def _warm_jvm(self, job: Job) -> Jvm:
        """Returns the running JVM, or a new one if that is dead, worn out or not for such a job."""
        is_large = sum(each.path.stat().st_size for each in job.inputs) > LARGE_INPUT
        jvm = self.jvm
        is_usable = jvm and jvm.alive and jvm.jobs_run < JOBS_PER_JVM
        if jvm and is_usable and (jvm.is_for_large_jobs or not is_large):
            return jvm
        self._stop_jvm()
        self.jvm = Jvm(self.hadoop, self.workspace.path, is_for_large_jobs=is_large)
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
