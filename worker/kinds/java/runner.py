"""The runner for `kind = "java"`."""

from collections.abc import Sequence

from core.results.report import Finding
from worker.grading.diagnosis.failed_case import Explanation, FailedCase
from worker.grading.execution import Execution
from worker.grading.runner import Passes, Variation
from worker.kinds.java import schedules
from worker.kinds.java.diagnosis.study import study_example, study_failure
from worker.kinds.java.program_runner import ProgramRunner


class JavaRunner(ProgramRunner):
    """Runs Java programs, varies their schedules, and explains their failures."""

    def variations(self, execution: Execution) -> Sequence[Variation]:
        return schedules.variations(execution)

    def simplest_failing(
        self, execution: Execution, failed: Sequence[Variation], passes: Passes
    ) -> Variation | None:
        return schedules.simplest_failing(execution, failed, passes, self)

    def reference_variations(self, execution: Execution) -> Sequence[Variation]:
        return schedules.reference_variations(execution)

    def explain(self, case: FailedCase) -> Explanation | None:
        return study_failure(case, self)

    def explain_example(self, case: FailedCase) -> Finding | None:
        return study_example(case, self)
