"""Turns a run's jobs into the data-flow view's record of them.

A loop runs hundreds of stages from a few lines. So jobs are gathered by the line that started
them, and where they have many stages, those that do the same at the same line are added up.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from core.results.details import Amount, Flow, FlowJob, FlowJobStage, FlowProgram, State
from core.text.display import decoded, printable
from sandbox.spark.reply import Job, Reply, Stage
from worker.kinds.spark.built import SparkBuilt
from worker.kinds.spark.places import Places
from worker.kinds.spark.stderr import shown_stderr

MOST_JOB_GROUPS = 30
MOST_STAGES_APART = 6
MOST_STAGE_GROUPS = 20


def flow_of(built: SparkBuilt, dataset: str, reply: Reply, stdout: bytes) -> Flow:
    """Records the jobs and stages of a run, whether it ended well or not."""
    places = Places(built)
    groups: dict[Hashable, list[Job]] = defaultdict(list)
    for job in reply.jobs:
        groups[places.of_site(job.site), job.state].append(job)
    kept = _first_and_last(list(groups.values()), MOST_JOB_GROUPS)
    return Flow(
        dataset=dataset,
        stages=(),
        jobs=tuple(_jobs(each, places) for each in kept),
        program=FlowProgram(
            main=built.program.script,
            jobs=reply.job_count,
            cpu_seconds=round(reply.script_run.cpu_seconds, 3),
            stdout=printable(decoded(stdout)),
            stderr=shown_stderr(built, reply),
        ),
    )


def _jobs(jobs: Sequence[Job], places: Places) -> FlowJob:
    stages = [stage for job in jobs for stage in job.stages]
    groups: dict[Hashable, list[Stage]] = defaultdict(list)
    for at, stage in enumerate(stages):
        groups[at if len(stages) <= MOST_STAGES_APART else _sort_of(stage, places)].append(stage)
    kept = _first_and_last(list(groups.values()), MOST_STAGE_GROUPS)
    return FlowJob(
        first=jobs[0].number,
        last=jobs[-1].number,
        count=len(jobs),
        site=places.of_site(jobs[0].site),
        state=_state(jobs[0].state),
        stages=tuple(_stages(each, places) for each in kept),
    )


def _sort_of(stage: Stage, places: Places) -> Hashable:
    """All the stages of a query have one line, so they are also told apart by where data goes."""
    sizes = (stage.shuffle_read_bytes, stage.shuffle_write_bytes, stage.output_bytes)
    return places.of_site(stage.site), stage.state, tuple(map(bool, sizes))


def _stages(stages: Sequence[Stage], places: Places) -> FlowJobStage:
    # PySpark's RDDs shuffle batches of records, and a count of those would mislead.
    is_batched = any(each.is_batched for each in stages)

    def shuffled(amounts: Iterable[tuple[int, int]]) -> Amount:
        total = _sum(amounts)
        return Amount(size=total.size) if is_batched else total

    return FlowJobStage(
        first=stages[0].number,
        count=len(stages),
        site=places.of_site(stages[0].site),
        state=_state(stages[0].state),
        tasks=sum(each.tasks for each in stages),
        read=_sum((each.input_records, each.input_bytes) for each in stages),
        shuffle_read=shuffled((s.shuffle_read_records, s.shuffle_read_bytes) for s in stages),
        shuffle_written=shuffled((s.shuffle_write_records, s.shuffle_write_bytes) for s in stages),
        written=_sum((each.output_records, each.output_bytes) for each in stages),
    )


def _sum(amounts: Iterable[tuple[int, int]]) -> Amount:
    records, sizes = zip(*amounts, strict=True)
    return Amount(records=sum(records), size=sum(sizes))


def _state(state: str) -> State:
    return "succeeded" if state == "succeeded" else "failed" if state == "failed" else "running"


def _first_and_last(groups: list[list[Any]], most: int) -> list[list[Any]]:
    """Keeps the last too, since that is where a program writes its answer, or fails."""
    return groups if len(groups) <= most else [*groups[: most - 1], groups[-1]]
