"""Caps what the stages that a student has shaped use together, on one dataset.

A problem's own stages need no cap: its author chose how many tasks they have.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from core.jobs.limits import MB, Limits
from core.results.report import Failure, Verdict
from problems.kinds.streaming.plan import PlannedStage
from sandbox.jail.program import ScriptRun
from sandbox.streaming.job import JobResult
from worker.grading.execution import Execution
from worker.grading.outcome import Stop
from worker.kinds.streaming.built import plan_of

OUTPUT_FACTOR = 4
"""How many times one script's output limit a phase may print, and all stages may leave on disk."""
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
        plan = plan_of(execution)
        self.overrun: Overrun | None = None
        self._limits = execution.problem.manifest.limits
        # As a multiple of one script's limit, the cap shrinks with that in the sample lane.
        self._factor = plan.cpu_factor
        if self._factor and execution.schedule is not None:
            self._factor *= _OTHER_SCHEDULES_FACTOR
        self._widest = max((max(each.maps, each.reducer_count) for each in plan.stages), default=1)
        self._cpu_seconds = 0.0
        self._wall_seconds = 0.0
        self._kept_bytes: dict[str, int] = {}

    def limits_for(self, stage: PlannedStage) -> Limits:
        """Gives each script's limits. Asking for many tasks gives no more room on the disk."""
        if not stage.is_students or self._widest <= OUTPUT_FACTOR:
            return self._limits
        share = max(1, self._limits.output_mb * OUTPUT_FACTOR // self._widest)
        return self._limits.model_copy(update={"output_mb": share})

    def allows(self, stage: PlannedStage, result: JobResult) -> bool:
        """Counts a job that has ended well. If that passes a cap, it sets `overrun`."""
        if not stage.is_students or not self._factor or not result.script_runs:
            return True
        runs = result.script_runs
        self._cpu_seconds += sum(each.cpu_seconds for each in runs)
        self._wall_seconds += max(each.wall_seconds for each in runs)
        # A later round's files take the place of an earlier one's.
        kept = filter(None, [*result.parts, result.written])
        self._kept_bytes[stage.name] = sum(path.stat().st_size for path in kept)
        self.overrun = self._of_time(runs, self._factor) or self._of_disk(runs)
        return self.overrun is None

    def _of_time(self, runs: Sequence[ScriptRun], factor: float) -> Overrun | None:
        cpu_limit = factor * self._limits.cpu_seconds
        wall_limit = max(1, factor) * self._limits.wall_seconds
        if self._cpu_seconds > cpu_limit:
            message = (
                f"By this job, your scripts had used more than {cpu_limit:g} s of CPU time "
                "together. Do the work in fewer jobs or rounds, or pass fewer lines between them."
            )
            return Overrun(Verdict.TIME_LIMIT, message, max(runs, key=attrgetter("cpu_seconds")))
        if self._wall_seconds > wall_limit:
            message = f"Together, your jobs had run for over {wall_limit:g} s. Take out any sleep."
            return Overrun(Verdict.TIME_LIMIT, message, max(runs, key=attrgetter("wall_seconds")))
        return None

    def _of_disk(self, runs: Sequence[ScriptRun]) -> Overrun | None:
        limit_mb = OUTPUT_FACTOR * self._limits.output_mb
        if sum(self._kept_bytes.values()) <= limit_mb * MB:
            return None
        message = (
            f"By this job, the outputs of your stages were more than {limit_mb:,} MB together. "
            "Pass on only what later stages need."
        )
        return Overrun(Verdict.OUTPUT_LIMIT, message, max(runs, key=attrgetter("bytes_out")))
