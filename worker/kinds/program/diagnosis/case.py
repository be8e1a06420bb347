"""A program's failure that has come again under watch."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from core.results.report import Verdict
from worker.grading.diagnosis.failed_case import FailedCase
from worker.grading.execution import Execution
from worker.grading.judge import Judged, judge, judge_in
from worker.grading.runner import Runner
from worker.kinds.program.diagnosis.places import ProgramText

# An experiment can send a program into an endless loop, which must not use up the whole budget.
LEAST_CPU_SECONDS = 15
CPU_FACTOR = 4


@dataclass(frozen=True)
class ProgramCase(ABC):
    """The failure, the schedule under which it came again, and what was seen of it then."""

    failed: FailedCase
    runner: Runner
    execution: Execution
    judged: Judged

    @classmethod
    def reproduce(cls, failed: FailedCase, runner: Runner) -> Self | None:
        """Runs under the execution's schedule or, if that passes, the first other that fails."""
        usual = _with_less_time(failed)
        for schedule in (usual.schedule, *cls.other_schedules(usual)):
            failed.clock.check()
            watched = replace(usual, schedule=cls.watched(schedule))
            judged = judge_in(failed.new_folder(), watched, failed.expected, runner)
            if judged.passed:
                continue
            # Grading calls any failure under another schedule a wrong answer.
            verdict = judged.report.verdict if schedule == usual.schedule else Verdict.WRONG_ANSWER
            if verdict is not failed.report.verdict:
                return None
            return cls(failed, runner, replace(usual, schedule=schedule), judged)
        return None

    @staticmethod
    @abstractmethod
    def other_schedules(execution: Execution) -> Sequence[Hashable]:
        """Lists the schedules under which grading or verifying may have met the failure."""

    @staticmethod
    @abstractmethod
    def watched(schedule: Hashable | None) -> Hashable:
        """Adds to a schedule the experiments that take notes and change nothing."""

    @property
    @abstractmethod
    def sources(self) -> ProgramText: ...

    @property
    def is_on_its_own_schedule(self) -> bool:
        """Whether the failure needed no other schedule than the one that it was given with."""
        return self.execution.schedule == self.failed.execution.schedule

    def is_right(self, execution: Execution) -> bool:
        self.failed.clock.check()
        return judge(execution, self.failed.expected, self.runner).passed


def _with_less_time(failed: FailedCase) -> Execution:
    enough = max(LEAST_CPU_SECONDS, CPU_FACTOR * (failed.report.cpu_seconds or 0))
    limit = failed.execution.problem.manifest.limits.cpu_seconds
    return replace(failed.execution, traced_bytes=0).with_cpu_seconds(min(limit, enough))
