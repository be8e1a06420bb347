"""Runs experiments on one failed trial, within a budget of time and of scratch space."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from core.jobs.limits import MB
from problems.problem import ProblemError
from sandbox.engine import Engine
from sandbox.errors import TooMuchOutputError
from sandbox.job import ValueOrder
from sandbox.local.engine import LocalEngine
from sandbox.local.memo import MapMemo
from sandbox.local.printed import Rewrite
from worker.grading.judge import Judged, judge
from worker.kinds.streaming.pipeline import Schedule, Trial, input_size

# An experiment on a small input that takes longer than this has found an endless loop.
CPU_SECONDS = 5
# A job may print this much, and a multiple of the dataset's size. Past that it is not studied.
OUTPUT_BYTES = 32 * MB
OUTPUT_PER_INPUT_BYTE = 4
_LARGEST_MEASURED = 64 * MB


class OutOfTimeError(Exception):
    pass


@dataclass(frozen=True)
class Clock:
    deadline: float

    @classmethod
    def of(cls, seconds: float) -> "Clock":
        return cls(time.monotonic() + seconds)

    def check(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTimeError


def bounded_engine(engine: Engine, trial: Trial) -> LocalEngine:
    """A local engine that gives up on a job which prints far more than the dataset holds."""
    local = LocalEngine.beside(engine)
    size = input_size(trial.inputs, _LARGEST_MEASURED)
    local.job_output_limit = OUTPUT_BYTES + OUTPUT_PER_INPUT_BYTE * size
    return local


class Lab:
    """Each experiment is the trial with one thing changed. One that cannot finish gives None."""

    def __init__(
        self, trial: Trial, expected: Path, engine: Engine, clock: Clock, memo_folder: Path | None
    ) -> None:
        """Give `memo_folder` for a trial that is quick enough for dozens of experiments."""
        self.trial = replace(trial, traced_bytes=0)
        self.schedule = trial.schedule
        """The one under which the trial fails."""
        self.is_quick = memo_folder is not None
        self._expected, self._clock = expected, clock
        self._engine = bounded_engine(engine, trial)
        self._tried: dict[Schedule, Judged | None] = {}
        if memo_folder:
            self._engine.memo = MapMemo(memo_folder)
            self._engine.parallel_tasks *= 2  # a tiny task mostly waits for its jail to be built
            limit = trial.problem.manifest.limits.cpu_seconds
            self.trial = self.trial.with_cpu_seconds(min(limit, CPU_SECONDS))

    def run(self, schedule: Schedule) -> Judged | None:
        if schedule not in self._tried:
            self._tried[schedule] = self._judge(replace(self.trial, schedule=schedule))
        return self._tried[schedule]

    def run_traced(self, schedule: Schedule, traced_bytes: int) -> Judged | None:
        return self._judge(replace(self.trial, schedule=schedule, traced_bytes=traced_bytes))

    def run_scripts(self, scripts: Mapping[str, bytes]) -> Judged | None:
        return self._judge(replace(self.trial, scripts=scripts))

    def run_rewritten(self, rewrite: Rewrite, schedule: Schedule) -> Judged | None:
        self._engine.rewrite = rewrite
        try:
            return self._judge(replace(self.trial, schedule=schedule))
        finally:
            self._engine.rewrite = None

    def passes(self, schedule: Schedule) -> bool:
        return has_passed(self.run(schedule))

    def in_several_orders(self, schedule: Schedule) -> list[Schedule]:
        """A change can also shuffle a key's values, so one pass alone may be luck."""
        orders = (schedule.values, ValueOrder.ASCENDING, ValueOrder.DESCENDING)
        return [replace(schedule, values=order) for order in dict.fromkeys(orders)]

    def _judge(self, trial: Trial) -> Judged | None:
        self._clock.check()
        try:
            return judge(trial, self._expected, self._engine)
        except (TooMuchOutputError, ProblemError):  # an experiment may upset an instructor's script
            return None


def has_passed(judged: Judged | None) -> bool:
    return judged is not None and judged.passed
