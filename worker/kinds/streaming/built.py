"""A submission that is ready to run as streaming jobs."""

from dataclasses import dataclass, field

from core.results.failure import Failure
from problems.kinds.streaming.plan import Plan, PlannedStage
from sandbox.jail.program import Program, ScriptRun
from worker.grading.data_files import DataFile
from worker.grading.execution import Built, Execution


@dataclass(frozen=True)
class BuiltPipeline(Built):
    """A submission with its plan. A kind that runs its jobs as streaming ones may subclass it."""

    plan: Plan = field(kw_only=True)

    def adapt(
        self, program: Program, stage: PlannedStage, phase: str, read: DataFile | None
    ) -> Program:
        """Changes what a jail holds or starts, for a stage's `map`, `combine` or `reduce`.

        `read` is the file that a mapper reads.
        """
        return program

    def reword(self, failure: Failure, script_run: ScriptRun) -> Failure:
        """Changes what is said of a script run that failed."""
        return failure


def built_of(execution: Execution) -> BuiltPipeline:
    assert isinstance(execution.built, BuiltPipeline)
    return execution.built


def plan_of(execution: Execution) -> Plan:
    return built_of(execution).plan
