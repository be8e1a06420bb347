"""An engine that knows which failures are not yet the student's verdict."""

from dataclasses import replace
from pathlib import Path

from sandbox.engine import Engine
from sandbox.errors import KilledError
from sandbox.job import Ending, Job, JobResult

SAMPLE_CPU_SECONDS = 2
_SLOW = (Ending.CPU, Ending.IDLE, Ending.WALL)


class TooSlowError(Exception):
    """It has its full time in the large lane, where it keeps no sample waiting."""


class LaneEngine(Engine):
    def __init__(self, engine: Engine, is_hurried: bool, doubts_kills: bool) -> None:
        super().__init__(engine)
        self.name, self._engine = engine.name, engine
        self._is_hurried, self._doubts_kills = is_hurried, doubts_kills

    def run(self, job: Job, output: Path) -> JobResult:
        is_cut = self._is_hurried and job.limits.cpu_seconds > SAMPLE_CPU_SECONDS
        limits = job.limits.model_copy(update={"cpu_seconds": SAMPLE_CPU_SECONDS} if is_cut else {})
        result = self._engine.run(replace(job, limits=limits), output)
        failure = result.failure
        if failure and is_cut and failure.ending in _SLOW:
            raise TooSlowError
        # The host kills processes when it runs out of memory. A script can fake that, so once.
        if failure and failure.was_killed and self._doubts_kills:
            raise KilledError(f"Something killed {failure.script}.")
        return result

    def with_own_rules(self, other: Engine) -> Engine:
        return LaneEngine(other, self._is_hurried, self._doubts_kills)
