"""Runs and varies streaming jobs. `runner.py` adds diagnosis, whose experiments run on this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from core.results.details import Flow
from core.results.verification import Remark
from core.uploads.varying import PIPELINE_FILE
from problems.kinds.streaming.row_order import order_promised_by
from problems.problem import REFERENCE, Problem
from sandbox.streaming.engine import Engine
from sandbox.streaming.local.engine import LocalEngine
from worker.grading.execution import Execution
from worker.grading.judge import Judged
from worker.grading.outcome import Outcome, Output, Stop
from worker.grading.runner import Passes, Runner, Variation
from worker.kinds.streaming import schedules
from worker.kinds.streaming.built import BuiltPipeline, plan_of
from worker.kinds.streaming.failures import describe_stop
from worker.kinds.streaming.flow import flow_of
from worker.kinds.streaming.graded_stages import stage_outcome, without_needless_stages
from worker.kinds.streaming.narrowing import dataset_of, manifest_of
from worker.kinds.streaming.pipeline import PipelineRun, run_pipeline
from worker.languages.language import Files
from worker.languages.python.language import PYTHON


@dataclass(frozen=True)
class PipelineOutcome(Outcome):
    """An outcome that also knows each job of the pipeline."""

    execution: Execution
    pipeline: PipelineRun

    def of_stage(self, name: str) -> Outcome | None:
        return stage_outcome(name, self.execution, self.pipeline, self)

    def data_flow(self) -> Flow:
        return flow_of(self.execution, self.pipeline)


def pipeline_of(judged: Judged) -> PipelineRun:
    """Gives the jobs of a streaming execution that has been judged."""
    assert isinstance(judged.outcome, PipelineOutcome)
    return judged.outcome.pipeline


class PipelineRunner(Runner):
    """Runs the stages of a submission's plan on an engine."""

    language = PYTHON

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.engine = engine

    def build(self, problem: Problem, files: Files) -> BuiltPipeline:
        plan = manifest_of(problem).plan_for(files)
        # The plan says why it needs these, so the checks need not report them again.
        explained = {each.file for each in plan.findings if each.code == "missing-file"}
        scripts = [script for script in plan.scripts if script not in explained]
        return BuiltPipeline(files, scripts, plan.findings, plan=plan)

    def run(self, execution: Execution, folder: Path) -> PipelineOutcome:
        execution = without_needless_stages(execution)
        pipeline = run_pipeline(execution, self.engine, folder)
        result: Output | Stop
        if pipeline.output is None:
            result = describe_stop(execution, pipeline)
        else:
            result = Output(pipeline.output, pipeline.stages[-1].result.parts)
        return PipelineOutcome(result, pipeline.script_runs, execution, pipeline)

    def for_extra_runs(
        self, memo_folder: Path | None = None, output_limit: int | None = None
    ) -> Self:
        """Uses the local engine, which starts no JVM and can be told any schedule."""
        local = LocalEngine.beside(self.engine, memo_folder)
        local.job_output_limit = output_limit
        return type(self)(local)

    def variations(self, execution: Execution) -> Sequence[Variation]:
        return schedules.combined_variations(plan_of(execution))

    def simplest_failing(
        self, execution: Execution, failed: Sequence[Variation], passes: Passes
    ) -> Variation | None:
        single = schedules.single_variations(plan_of(execution))
        return schedules.first_failing([*single, *failed], passes)

    def reference_variations(self, execution: Execution) -> Sequence[Variation]:
        return schedules.other_splits()

    def reference_faults(self, execution: Execution, passes: Passes) -> Iterator[Remark]:
        yield from _order_faults(execution)
        dataset = dataset_of(execution)
        loops = [stage.repeat for stage in plan_of(execution).stages if stage.repeat]
        if any(dataset.threshold or loop.threshold for loop in loops):
            yield from schedules.threshold_faults(dataset.name, passes)


def _order_faults(execution: Execution) -> Iterator[Remark]:
    """Finds a reference whose own pipeline gives less order than answers are held to."""
    manifest = execution.problem.manifest
    plan = plan_of(execution)
    if PIPELINE_FILE not in execution.files or manifest.compare.order or manifest.compare.checker:
        return
    if manifest.row_order.kind == "exact" and order_promised_by(plan).kind != "exact":
        yield Remark(
            message=(
                f"{REFERENCE}/{PIPELINE_FILE} ends with several reducers, but answers are held to "
                "the order of the problem's stages, which end with one."
            ),
            advice=('Give both the same number of reducers, or set `compare.order = "any"`.',),
        )
