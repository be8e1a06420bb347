"""Runs experiments on one failed execution, within a budget of time and of scratch space."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from problems.errors import ProblemError
from sandbox.errors import TooMuchOutputError
from sandbox.streaming.engine import Engine
from sandbox.streaming.job import ValueOrder
from sandbox.streaming.local.engine import LocalEngine
from sandbox.streaming.local.memo import MapMemo
from sandbox.streaming.local.printed import Rewrite
from worker.grading.diagnosis.clock import Clock
from worker.grading.diagnosis.failed_case import experiment_output_limit
from worker.grading.execution import Built, Execution
from worker.grading.judge import Judged, judge
from worker.kinds.streaming.pipeline_runner import PipelineRunner
from worker.kinds.streaming.schedules import Schedule, as_schedule

# An experiment on a small input that takes longer than this has found an endless loop.
CPU_SECONDS = 5


def bounded_engine(engine: Engine, execution: Execution) -> LocalEngine:
    """Makes a local engine that gives up on a job which prints far more than its input."""
    local = LocalEngine.beside(engine)
    local.job_output_limit = experiment_output_limit(execution)
    return local


class Experimenter:
    """Runs an execution with one thing changed. An experiment that cannot finish gives None."""

    def __init__(
        self,
        execution: Execution,
        expected: Path,
        engine: Engine,
        clock: Clock,
        memo_folder: Path | None,
    ) -> None:
        """Give `memo_folder` for an execution that is quick enough for dozens of experiments."""
        self.execution = replace(execution, traced_bytes=0)
        self.schedule = as_schedule(execution.schedule)
        """The schedule under which the execution fails."""
        self.is_quick = memo_folder is not None
        self._expected = expected
        self._clock = clock
        self._engine = bounded_engine(engine, execution)
        self._tried: dict[Schedule, Judged | None] = {}
        if memo_folder:
            self._engine.memo = MapMemo(memo_folder)
            limit = execution.problem.manifest.limits.cpu_seconds
            self.execution = self.execution.with_cpu_seconds(min(limit, CPU_SECONDS))

    def run(self, schedule: Schedule) -> Judged | None:
        """Runs under another schedule. Each is run only once."""
        if schedule not in self._tried:
            self._tried[schedule] = self._judge(replace(self.execution, schedule=schedule))
        return self._tried[schedule]

    def run_traced(self, schedule: Schedule, traced_bytes: int) -> Judged | None:
        """Runs under a schedule, keeping this much of what each script reads and prints."""
        return self._judge(replace(self.execution, schedule=schedule, traced_bytes=traced_bytes))

    def run_scripts(self, scripts: Mapping[str, bytes]) -> Judged | None:
        """Runs other scripts in place of the student's."""
        return self.run_built(replace(self.execution.built, files=scripts))

    def run_built(self, built: Built, traced_bytes: int = 0) -> Judged | None:
        """Runs another submission, or another plan, in place of the student's."""
        return self._judge(replace(self.execution, built=built, traced_bytes=traced_bytes))

    def run_rewritten(self, rewrite: Rewrite, schedule: Schedule) -> Judged | None:
        """Runs with each line that one script prints changed on its way."""
        self._engine.rewrite = rewrite
        try:
            return self._judge(replace(self.execution, schedule=schedule))
        finally:
            self._engine.rewrite = None

    def passes(self, schedule: Schedule) -> bool:
        return has_passed(self.run(schedule))

    def in_several_orders(self, schedule: Schedule) -> list[Schedule]:
        """Gives a schedule with several orders of values, since one pass alone may be luck."""
        orders = (schedule.values, ValueOrder.ASCENDING, ValueOrder.DESCENDING)
        return [replace(schedule, values=order) for order in dict.fromkeys(orders)]

    def _judge(self, execution: Execution) -> Judged | None:
        self._clock.check()
        try:
            return judge(execution, self._expected, PipelineRunner(self._engine))
        except (TooMuchOutputError, ProblemError):  # an experiment may upset an instructor's script
            return None


def has_passed(judged: Judged | None) -> bool:
    """Whether an experiment finished, and gave the right answer."""
    return judged is not None and judged.passed
