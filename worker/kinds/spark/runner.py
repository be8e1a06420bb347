"""The runner for `kind = "spark"`."""

from collections.abc import Iterator, Sequence

from core.results.report import DatasetReport, Finding
from core.results.verification import Remark
from worker.grading.diagnosis.failed_case import Explanation, FailedCase
from worker.grading.execution import Execution
from worker.grading.runner import Passes, Variation
from worker.kinds.spark import schedules
from worker.kinds.spark.diagnosis.study import study_example, study_failure
from worker.kinds.spark.program_runner import ProgramRunner


class SparkRunner(ProgramRunner):
    """Runs Spark programs, varies their schedules, and explains their failures."""

    def variations(self, execution: Execution) -> Sequence[Variation]:
        return schedules.variations(execution)

    def simplest_failing(
        self, execution: Execution, failed: Sequence[Variation], passes: Passes
    ) -> Variation | None:
        return schedules.simplest_failing(execution, failed, passes, self)

    def excuses(self, execution: Execution, report: DatasetReport) -> bool:
        return schedules.excuses(execution, report)

    def reference_variations(self, execution: Execution) -> Sequence[Variation]:
        return schedules.reference_variations(execution)

    def reference_faults(self, execution: Execution, passes: Passes) -> Iterator[Remark]:
        return schedules.reference_faults(execution, passes)

    def explain(self, case: FailedCase) -> Explanation | None:
        return study_failure(case, self)

    def explain_example(self, case: FailedCase) -> Finding | None:
        return study_example(case, self)
