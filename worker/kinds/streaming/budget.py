"""Caps what the stages that a student has shaped use together, on one dataset.

A problem's own stages need no cap: its author chose how many tasks they have.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from core.jobs.limits import MB, JobLimits
from core.results.failure import Failure
from core.results.report import Verdict
from problems.kinds.streaming.plan import PlannedStage
from sandbox.jail.program import ScriptRun
from sandbox.streaming.job import JobResult
from worker.grading.execution import Execution
from worker.grading.outcome import Stop
from worker.kinds.streaming.built import plan_of

# How many times one script's output limit a job may print, and all stages may leave on disk.
_PRINTED_FACTOR = 8
_KEPT_FACTOR = 4
# Other schedules have more tasks, which is not the student's doing.
_OTHER_SCHEDULES_FACTOR = 4


@dataclass(frozen=True)
class Overrun:
    """A cap that was passed, and the script run that used most in the job that passed it."""

    verdict: Verdict
    message: str
    script_run: ScriptRun

    def stop_in(self, stage: str) -> Stop:
        run = self.script_run
        failure = Failure(stage=stage, phase=run.phase, script=run.script, message=self.message)
        return Stop(self.verdict, failure)


class Budget:
    """Counts what those stages have used, after each of their jobs."""

    def __init__(self, execution: Execution) -> None:
        self.overrun: Overrun | None = None
        self._limits = limits = execution.problem.manifest.limits
        self._caps: JobLimits | None = None
        # As a multiple of one script's limit, the cap shrinks with that in the sample lane.
        if factor := plan_of(execution).cpu_factor:
            if execution.schedule is not None:
                factor *= _OTHER_SCHEDULES_FACTOR
            # A dataset's lower limit is for each script, and leaves the problem's cap as it is.
            seconds = max(limits.cpu_seconds, execution.problems_cpu_seconds or 0)
            each = limits.model_copy(update={"cpu_seconds": seconds})
            self._caps = JobLimits(
                cpu_seconds=factor * each.cpu_seconds,
                wall_seconds=max(1, factor) * each.wall_seconds,
                output_mb=_PRINTED_FACTOR * limits.output_mb,
            )
        self._cpu_seconds = 0.0
        self._wall_seconds = 0.0
        self._kept_bytes: dict[str, int] = {}

    def caps_of(self, stage: PlannedStage) -> JobLimits | None:
        """Gives what stops a job of many tasks while it runs, long before it could be counted."""
        return self._caps if stage.is_students else None

    def allows(self, stage: PlannedStage, result: JobResult) -> bool:
        """Counts a job, however it ended. If that passes a cap, it sets `overrun`."""
        caps = self.caps_of(stage)
        runs = result.script_runs
        if caps is None or not runs:
            return True
        self._cpu_seconds += sum(each.cpu_seconds for each in runs)
        self._wall_seconds += sum(each.wall_seconds for each in runs)
        # A later round's files take the place of an earlier one's.
        kept = filter(None, [*result.parts, result.written])
        self._kept_bytes[stage.name] = sum(path.stat().st_size for path in kept)
        self.overrun = self._of_time(runs, caps) or self._of_disk(runs, caps)
        return self.overrun is None

    def _of_time(self, runs: Sequence[ScriptRun], caps: JobLimits) -> Overrun | None:
        if self._cpu_seconds > caps.cpu_seconds:
            message = (
                f"By this job, your scripts had used more than {caps.cpu_seconds:g} s of CPU time "
                "together. Do the work in fewer jobs or rounds, or pass fewer lines between them."
            )
            return Overrun(Verdict.TIME_LIMIT, message, max(runs, key=attrgetter("cpu_seconds")))
        if self._wall_seconds > caps.wall_seconds:
            message = (
                f"Together, your scripts had run for over {caps.wall_seconds:g} s. "
                "Take out any sleep."
            )
            return Overrun(Verdict.TIME_LIMIT, message, max(runs, key=attrgetter("wall_seconds")))
        return None

    def _of_disk(self, runs: Sequence[ScriptRun], caps: JobLimits) -> Overrun | None:
        kept_mb = _KEPT_FACTOR * self._limits.output_mb
        printed_bytes = sum(each.bytes_out for each in runs)
        printed_lines = sum(each.lines_out for each in runs)
        if printed_bytes > caps.output_mb * MB or printed_lines > caps.output_lines:
            fact = (
                f"The scripts of this job printed more than {caps.output_mb:,} MB or "
                f"{caps.output_lines:,} lines"
            )
        elif sum(self._kept_bytes.values()) > kept_mb * MB:
            fact = f"By this job, the outputs of your stages were more than {kept_mb:,} MB"
        else:
            return None
        message = f"{fact} together. Pass on only what later stages need."
        return Overrun(Verdict.OUTPUT_LIMIT, message, max(runs, key=attrgetter("bytes_out")))
