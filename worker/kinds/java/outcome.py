"""What a Java program's run comes to."""

from dataclasses import dataclass

from core.results.details import Flow
from sandbox.java.trace import Trace
from worker.grading.execution import Execution
from worker.grading.outcome import Outcome
from worker.kinds.java.flow import flow_of
from worker.kinds.java.running import MainRun


@dataclass(frozen=True)
class JavaOutcome(Outcome):
    """An outcome that also knows the program's jobs. Its one script run is the whole JVM."""

    execution: Execution
    main_run: MainRun

    @property
    def trace(self) -> Trace:
        return self.main_run.trace

    @property
    def stdout(self) -> bytes:
        """The start of what the program printed."""
        return self.main_run.stdout

    @property
    def answer_path(self) -> str:
        """Where in the jail the answer should be, or "stdout"."""
        return self.main_run.answer_path or "stdout"

    @property
    def is_answer_missing(self) -> bool:
        return self.main_run.has_ended_well and self.main_run.output is None

    def data_flow(self) -> Flow | None:
        return flow_of(self.execution, self.main_run)
