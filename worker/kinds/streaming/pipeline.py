"""Runs the stages of a submission's plan, one job after another."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from problems.kinds.streaming.plan import PlannedStage
from sandbox.files.placing import join_files
from sandbox.jail.program import ScriptRun
from sandbox.kills import again_if_killed
from sandbox.streaming.engine import Engine
from sandbox.streaming.job import Input, Job, JobResult
from worker.grading.compare.diff import has_moved
from worker.grading.data_files import DataFile, DataFolder
from worker.grading.execution import Execution
from worker.kinds.streaming.budget import Budget, Overrun
from worker.kinds.streaming.built import plan_of
from worker.kinds.streaming.narrowing import dataset_of
from worker.kinds.streaming.programs import Programs
from worker.kinds.streaming.schedules import as_schedule

Sources = dict[str, list[DataFile]]
"""The files of each input or stage that a mapper may read."""


@dataclass(frozen=True)
class StageRun:
    """One job of a pipeline, after it has run."""

    name: str
    round: int
    job: Job
    result: JobResult


@dataclass(frozen=True)
class PipelineRun:
    """A pipeline that has run, to its end or to the job that went wrong."""

    stages: tuple[StageRun, ...]
    output: Path | None
    """The last stage's part files as one. None if the last of `stages` went wrong."""
    overrun: Overrun | None = None
    """Set if a student's own stages have used too much together, which may have stopped one."""

    @property
    def script_runs(self) -> list[ScriptRun]:
        return [script_run for stage in self.stages for script_run in stage.result.script_runs]

    @property
    def failed_script_run(self) -> ScriptRun | None:
        """The script run that failed. None also for an unwritten file, and for most overruns."""
        return self.stages[-1].result.failure


def run_pipeline(execution: Execution, engine: Engine, folder: Path) -> PipelineRun:
    """Runs the stages until one goes wrong. `folder` is an empty one for their outputs."""
    pipeline = _Pipeline(execution, engine, folder)
    for number in range(len(pipeline.plan.stages)):
        if not pipeline.run_stage(number):
            return PipelineRun(tuple(pipeline.runs), None, pipeline.budget.overrun)
    return PipelineRun(tuple(pipeline.runs), as_one_file(pipeline.runs[-1].result.parts))


class _Pipeline:
    """A pipeline while it runs: the jobs so far, and the files that later stages may read."""

    def __init__(self, execution: Execution, engine: Engine, folder: Path) -> None:
        self.plan = plan_of(execution)
        self.runs: list[StageRun] = []
        self.budget = Budget(execution)
        self._manifest = execution.problem.manifest
        self._engine = engine
        self._folder = folder
        self._dataset = dataset_of(execution)
        self._schedule = as_schedule(execution.schedule)
        self._traced_bytes = execution.traced_bytes
        self._programs = Programs(execution, folder, engine.python(self._manifest.python))
        self._sources: Sources = {name: [*each.files] for name, each in execution.inputs.items()}

    def run_stage(self, number: int) -> bool:
        """Runs every round of a stage. False if one went wrong."""
        stage = self.plan.stages[number]
        mappers = self.plan.mappers_of(number, self._dataset)
        sources = {source: self._sources[source] for source in mappers}
        side_files = self._programs.side_files_of(stage)
        rounds = stage.repeat.rounds if stage.repeat else 1
        for round_number in range(1, rounds + 1):
            job = self._job(number, mappers, sources)
            result = self._run_job(job, self._folder / f"stage-{number}-{round_number}")
            self.runs.append(StageRun(stage.name, round_number, job, result))
            if not self.budget.allows(stage, result) or result.failure:
                return False
            if stage.writes:
                if result.written is None:
                    return False
                side_files[stage.writes] = result.written
            output = [DataFile(part, part.name) for part in result.parts]
            self._sources |= dict.fromkeys(stage.source_names, output)
            if stage.repeat and self._feed_back(stage, sources, output):
                break
            if round_number > 2:  # so that many rounds take no more disk than three
                shutil.rmtree(self._folder / f"stage-{number}-{round_number - 1}")
        if stage.saves:
            side_files[stage.saves] = as_one_file(result.parts)
        return True

    def _run_job(self, job: Job, output: Path) -> JobResult:
        def run() -> JobResult:
            shutil.rmtree(output, ignore_errors=True)  # what a killed try has left
            return self._engine.run(job, output)

        return again_if_killed(run, lambda tried: bool(tried.failure and tried.failure.was_killed))

    def _job(self, number: int, mappers: Mapping[str, str], sources: Sources) -> Job:
        stage = self.plan.stages[number]
        schedule = self._schedule
        make = self._programs.make
        combiner = None if schedule.without_combiner == number else stage.combiner
        return Job(
            inputs=tuple(
                Input(file.path, make(stage, "map", script, file), source, file.name)
                for source, script in mappers.items()
                for file in sources[source]
            ),
            combiner=make(stage, "combine", combiner) if combiner else None,
            reducer=make(stage, "reduce", stage.reducer) if stage.reducer else None,
            python=self._engine.python(self._manifest.python),
            limits=self._manifest.limits,
            together=self.budget.caps_of(stage),
            maps=1 if stage.maps == 1 else schedule.maps or stage.maps,
            reducers=1 if schedule.one_reducer == number else stage.reducer_count,
            keys=stage.keys,
            values=schedule.values,
            combiner_passes=schedule.combiner_passes,
            adds_tabs=schedule.adds_tabs,
            edit=schedule.edit[1] if schedule.edit and schedule.edit[0] == number else None,
            keep=self._traced_bytes,
        )

    def _feed_back(self, stage: PlannedStage, sources: Sources, output: list[DataFile]) -> bool:
        """Puts a round's output in the place that it feeds. True once it has stopped moving."""
        repeat = stage.repeat
        assert repeat is not None
        fed = repeat.feeds or next(iter(sources))
        after = as_one_file([file.path for file in output])
        with self._engine.workspace.folder() as scratch:
            if fed in sources:
                before = DataFolder(fed, tuple(sources[fed])).as_lines(scratch / "before")
                sources[fed] = output
            else:
                side_files = self._programs.side_files_of(stage)
                before = side_files[fed]
                side_files[fed] = after
            threshold = repeat.threshold
            # A student who asks for so many rounds, and names no threshold, gets them all.
            takes_the_datasets = threshold is not None or not stage.is_students
            if takes_the_datasets and self._dataset.threshold is not None:
                threshold = self._dataset.threshold
            if threshold is None:
                return False
            threshold *= self._schedule.threshold_factor
            return not has_moved(before, after, threshold, scratch)


def as_one_file(parts: Sequence[Path]) -> Path:
    """Gives one file with the content of all the parts."""
    if len(parts) == 1:
        return parts[0]
    joined = parts[0].with_name("_joined")
    return joined if joined.exists() else join_files(parts, joined)
