"""Finds the jobs of a plan that a criterion is about."""

from dataclasses import replace

from problems.criteria import criteria_of
from worker.grading.execution import Execution
from worker.grading.outcome import Outcome, Output
from worker.kinds.streaming.built import built_of, plan_of
from worker.kinds.streaming.pipeline import PipelineRun, as_one_file


def stage_outcome(
    name: str, execution: Execution, pipeline: PipelineRun, whole: Outcome
) -> Outcome | None:
    """Tells how the problem's stage with this name went: all its rounds, and all of a chain."""
    plan = plan_of(execution)
    number = plan.number_of(name)
    if number is None:
        return None
    last_job = plan.stages[number].name
    runs = [each for each in pipeline.stages if each.name == last_job]
    if not runs or (pipeline.output is None and runs[-1] is pipeline.stages[-1]):
        return Outcome(whole.result, ())
    of_chain = [each for each in pipeline.stages if each.name.startswith(f"{name}.")]
    script_runs = [each for run in of_chain or runs for each in run.result.script_runs]
    parts = runs[-1].result.parts
    return Outcome(Output(as_one_file(parts), parts), script_runs)


def without_needless_stages(execution: Execution) -> Execution:
    """Cuts off the stages after the last one that is judged, which may be the slow ones."""
    scope = execution.scope
    criteria = criteria_of(execution.problem.manifest)
    judged = [each for each in criteria if each.name in scope.criteria]
    stages = [each.stage for each in judged if each.stage]
    if scope.output or len(stages) < len(judged):
        return execution
    built = built_of(execution)
    last = max((built.plan.number_of(name) or 0 for name in stages), default=0)
    plan = replace(built.plan, stages=built.plan.stages[: last + 1])
    return replace(execution, built=replace(built, plan=plan))
