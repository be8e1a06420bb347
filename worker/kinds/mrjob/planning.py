"""Turns a job's steps into a plan of streaming stages."""

from collections.abc import Iterator, Sequence

from core.jobs.keys import KeyRules
from problems.kinds.streaming.own_pipeline.allowance import USUAL_CPU_FACTOR
from problems.kinds.streaming.plan import Plan, PlannedStage
from worker.kinds.mrjob import jobconf
from worker.kinds.mrjob.description import Job, Step
from worker.kinds.mrjob.refusals import RefusedJobError, refuse_unless_python

MOST_TASKS = 1000
"""For all of a job's steps together. Each run of a combiner counts as one."""


class StepStage(PlannedStage):
    """A step, as a stage whose mapper, combiner and reducer are all one script."""

    number: int = 0
    """mrjob's number for the step, which counts from 0."""
    has_mapper: bool = True
    is_raw: bool = False
    step_keys: KeyRules = KeyRules()

    @property
    def keys(self) -> KeyRules:
        """Exactly what mrjob tells Hadoop, also where that makes a combiner shorten the keys."""
        return self.step_keys


def plan_steps(job: Job, script: str, inputs: Sequence[str]) -> Plan:
    """Plans a job that reads these inputs. Raises `RefusedJobError` for one that cannot be run."""
    stages = []
    for number, step in enumerate(job.steps):
        try:
            stages.append(_stage(job, step, number, script, inputs))
        except RefusedJobError as error:
            raise RefusedJobError(f"Step {number + 1}: {error}") from None
    tasks = sum(map(_task_count, stages))
    if tasks > MOST_TASKS:
        raise RefusedJobError(
            f"The job's steps come to {tasks:,} tasks, and at most {MOST_TASKS:,} can be run. "
            "Use fewer steps, mappers or reducers."
        )
    return Plan(tuple(stages), cpu_factor=USUAL_CPU_FACTOR)


def surprises_in(job: Job) -> Iterator[str]:
    """Gives each warning about the steps' settings once, with the first step that it holds for."""
    seen = set()
    for number, step in enumerate(job.steps, 1):
        for surprise in jobconf.surprises_in(step):
            if surprise not in seen:
                seen.add(surprise)
                yield f"Step {number}: {surprise}"


def _stage(job: Job, step: Step, number: int, script: str, inputs: Sequence[str]) -> StepStage:
    refuse_unless_python(step, number)
    reducers = jobconf.reducers_of(step)
    # Not validated, since a student's script may have a name that no problem could give a role.
    return StepStage.model_construct(
        name=str(number + 1),
        mapper=script if number else dict.fromkeys(inputs, script),
        combiner=script if reducers and "combiner" in step.phases else None,
        reducer=script if reducers and "reducer" in step.phases else None,
        maps=jobconf.maps_of(step),
        reducers=reducers,
        is_students=True,
        number=number,
        has_mapper="mapper" in step.phases,
        is_raw=step.is_raw,
        step_keys=jobconf.keys_of(step, job.partitioner),
    )


def _task_count(stage: StepStage) -> int:
    combiners = stage.maps * stage.reducer_count if stage.combiner else 0
    return stage.maps + combiners + stage.reducer_count
