"""The runner for `kind = "mrjob"`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from core.results.report import Finding
from core.uploads.notebooks import is_notebook
from core.uploads.submitted import main_script
from problems.problem import Problem
from sandbox.streaming.engine import Engine
from worker.grading.diagnosis.failed_case import Explanation, FailedCase
from worker.grading.execution import Built, Execution
from worker.grading.outcome import Outcome
from worker.grading.runner import Passes, Runner, Variation
from worker.kinds.mrjob.built import BuiltJob
from worker.kinds.mrjob.diagnosis.causes import causes_for
from worker.kinds.mrjob.diagnosis.crashes import crash_hint
from worker.kinds.mrjob.launch import launch_of
from worker.kinds.mrjob.reading import NoJob, read_job
from worker.kinds.streaming.diagnosis.study import study_example, study_failure
from worker.kinds.streaming.pipeline_runner import PipelineRunner
from worker.languages.language import Files
from worker.languages.python.language import PYTHON


@dataclass(frozen=True)
class JobScript(Built):
    """A submission whose steps may differ from one dataset to the next, as its arguments do."""

    jobs: dict[Hashable, BuiltJob] = field(default_factory=dict, compare=False)
    """Those that have been read, by all that their script was given."""


class MrjobRunner(Runner):
    """Reads a job's steps for each dataset, and leaves the rest to the runner of pipelines."""

    language = PYTHON

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._pipelines = PipelineRunner(engine)

    def build(self, problem: Problem, files: Files) -> JobScript:
        """Finds the script, and reads its job so that one which cannot be run costs no attempt.

        Students see what building finds, so only a visible dataset's arguments are used. A script
        that fails here fails again when it is run, and gets that verdict.
        """
        main = main_script(files, problem.manifest.upload_rules.main)
        if main is None or is_notebook(main):
            message = "It is not clear which file to run. Hand in one script with your job."
            return JobScript(files, (), (Finding(code="no-main", message=message),))
        built = JobScript(files, (main,))
        visible = next((each for each in problem.manifest.dataset if each.visible), None)
        if visible is None:
            return built
        seconds = min(problem.manifest.limits.cpu_seconds, self.sample_cpu_seconds)
        job = self._job_of(Execution(problem, built, visible, {}).with_cpu_seconds(seconds))
        if isinstance(job, BuiltJob):
            return replace(built, findings=job.findings)
        return replace(built, findings=(job.refusal,) if job.refusal else ())

    def run(self, execution: Execution, folder: Path) -> Outcome:
        job = self._job_of(execution)
        if isinstance(job, NoJob):
            return job.outcome
        return self._pipelines.run(replace(execution, built=job), folder)

    def for_extra_runs(
        self, memo_folder: Path | None = None, output_limit: int | None = None
    ) -> Self:
        return type(self)(self._pipelines.for_extra_runs(memo_folder, output_limit).engine)

    def variations(self, execution: Execution) -> Sequence[Variation]:
        planned = self._planned(execution)
        return self._pipelines.variations(planned) if planned else ()

    def simplest_failing(
        self, execution: Execution, failed: Sequence[Variation], passes: Passes
    ) -> Variation | None:
        planned = self._planned(execution)
        return self._pipelines.simplest_failing(planned, failed, passes) if planned else None

    def reference_variations(self, execution: Execution) -> Sequence[Variation]:
        planned = self._planned(execution)
        return self._pipelines.reference_variations(planned) if planned else ()

    def explain(self, case: FailedCase) -> Explanation:
        planned = self._planned(case.execution)
        if planned is None:
            failure = case.report.failure
            hint = crash_hint(case.execution, failure) if failure else None
            return Explanation(case.hint or hint)
        case = replace(case, execution=planned)
        return study_failure(case, self._pipelines.engine, causes_for(case))

    def explain_example(self, case: FailedCase) -> Finding | None:
        planned = self._planned(case.execution)
        if planned is None:
            return case.hint
        case = replace(case, execution=planned)
        return study_example(case, self._pipelines.engine, causes_for(case))

    def _planned(self, execution: Execution) -> Execution | None:
        job = self._job_of(execution)
        return replace(execution, built=job) if isinstance(job, BuiltJob) else None

    def _job_of(self, execution: Execution) -> BuiltJob | NoJob:
        built = execution.built
        assert isinstance(built, JobScript)
        launch = launch_of(execution)
        side_files = execution.problem.manifest.side_files_of(execution.dataset)
        given = (launch.args, *launch.files.items(), *side_files.items())
        if given not in built.jobs:
            job = read_job(execution, launch, self.sandbox)
            if isinstance(job, NoJob):
                return job
            built.jobs[given] = job
        # Verifying runs changed copies of a solution's files, under the same plan.
        return replace(built.jobs[given], files=built.files)
