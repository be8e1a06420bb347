"""What a Spark program's run comes to."""

from dataclasses import dataclass

from core.results.details import Flow
from sandbox.spark.reply import Reply
from worker.grading.execution import Execution
from worker.grading.outcome import Outcome
from worker.kinds.spark.built import built_of
from worker.kinds.spark.flow import flow_of
from worker.kinds.spark.running import ProgramRun


@dataclass(frozen=True)
class SparkOutcome(Outcome):
    """An outcome that also knows the program's jobs. Its one script run is the whole jail."""

    execution: Execution
    run: ProgramRun

    @property
    def trace(self) -> Reply:
        return self.run.reply

    @property
    def stdout(self) -> bytes:
        return self.run.stdout

    @property
    def answer_path(self) -> str:
        """Where in the jail the answer should be, or "stdout"."""
        return self.run.answer_path or "stdout"

    @property
    def is_answer_missing(self) -> bool:
        return self.run.is_answer_missing

    @property
    def written(self) -> tuple[str, ...]:
        return self.run.written

    def data_flow(self) -> Flow | None:
        return flow_of(
            built_of(self.execution), self.execution.dataset.name, self.trace, self.stdout
        )
