"""The runner for `kind = "streaming"`."""

from core.results.report import Finding
from worker.grading.diagnosis.failed_case import Explanation, FailedCase
from worker.kinds.streaming.diagnosis.study import study_example, study_failure
from worker.kinds.streaming.pipeline_runner import PipelineRunner


class StreamingRunner(PipelineRunner):
    """Runs pipelines, and explains their failures by experiment."""

    def explain(self, case: FailedCase) -> Explanation:
        return study_failure(case, self.engine)

    def explain_example(self, case: FailedCase) -> Finding | None:
        return study_example(case, self.engine)
