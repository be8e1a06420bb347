"""Runs a problem's stages, one job after another."""

import gzip
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from problems.manifest import Dataset, Stage
from problems.problem import Problem
from sandbox.engine import Engine
from sandbox.job import Edit, Input, Job, JobResult, ScriptRun, ValueOrder
from sandbox.job_folder import join_files
from sandbox.local.records import read_input
from worker.grading.compare.diff import has_moved
from worker.kinds.streaming.programs import Programs


@dataclass(frozen=True)
class DataFile:
    path: Path
    name: str
    """The name that scripts and students know it by. A stored file's path does not say."""

    def as_lines(self, target: Path) -> Path:
        """Writes it out as mappers read it: unpacked, with no byte-order mark and LF line ends."""
        with target.open("wb") as plain:
            plain.writelines(read_input(self.path, self.is_gzip, 0, self.path.stat().st_size))
        return target

    @property
    def is_gzip(self) -> bool:
        return self.name.endswith(".gz")

    def unpacked_size(self, most: int) -> int:
        """In bytes. A gzip file is unpacked only until it is known to hold more than `most`."""
        size = self.path.stat().st_size
        if not self.is_gzip or size > most:
            return size
        with gzip.open(self.path) as unpacked:
            return unpacked.seek(most + 1)


def input_size(inputs: Mapping[str, DataFile], most: int) -> int:
    """The bytes that mappers read. An answer above `most` may be too low."""
    return sum(file.unpacked_size(most) for file in inputs.values())


@dataclass(frozen=True)
class Schedule:
    """One of the ways in which a cluster may run the same job."""

    values: ValueOrder = ValueOrder.REVERSED
    maps: int | None = None
    """In place of each stage's own number, unless a stage asks for exactly one."""
    combiner_passes: int = 1
    # No cluster does these. They are for experiments.
    threshold_factor: float = 1
    adds_tabs: bool = True
    edit: tuple[int, Edit] | None = None
    """A stage, and a change to what its reducers read."""
    without_combiner: int | None = None
    """A stage whose combiner is left out."""
    one_reducer: int | None = None
    """A stage that gets one reducer, however many it asks for."""


@dataclass(frozen=True)
class Trial:
    """A solution on a dataset."""

    problem: Problem
    scripts: Mapping[str, bytes]
    dataset: Dataset
    inputs: Mapping[str, DataFile]
    schedule: Schedule = field(default_factory=Schedule)
    traced_bytes: int = 0
    """How much of each task's input and output to keep."""

    def with_cpu_seconds(self, seconds: float) -> "Trial":
        manifest = self.problem.manifest
        limits = manifest.limits.model_copy(update={"cpu_seconds": seconds})
        manifest = manifest.model_copy(update={"limits": limits})
        return replace(self, problem=replace(self.problem, manifest=manifest))


@dataclass(frozen=True)
class StageRun:
    name: str
    round: int
    job: Job
    result: JobResult


@dataclass(frozen=True)
class PipelineRun:
    stages: tuple[StageRun, ...]
    output: Path | None
    """The last stage's part files as one. None if the last of `stages` went wrong."""

    @property
    def tasks(self) -> list[ScriptRun]:
        return [task for stage in self.stages for task in stage.result.tasks]

    @property
    def failed_task(self) -> ScriptRun | None:
        """None also when every script ended well, but the file for later stages was not written."""
        return self.stages[-1].result.failure


def run_pipeline(trial: Trial, engine: Engine, folder: Path) -> PipelineRun:
    """`folder` is an empty one for the stages' outputs."""
    pipeline = _Pipeline(trial, engine, folder)
    is_whole = all(map(pipeline.run_stage, range(len(trial.problem.manifest.stage))))
    output = pipeline.as_one(pipeline.runs[-1].result.parts) if is_whole else None
    return PipelineRun(tuple(pipeline.runs), output)


class _Pipeline:
    def __init__(self, trial: Trial, engine: Engine, folder: Path) -> None:
        self.trial, self.engine, self.folder = trial, engine, folder
        self.manifest = trial.problem.manifest
        self.programs = Programs(trial.problem, trial.scripts, trial.dataset, folder)
        self.sources = {name: [file] for name, file in trial.inputs.items()}
        self.runs: list[StageRun] = []

    def run_stage(self, number: int) -> bool:
        name, stage = self.manifest.stage_names[number], self.manifest.stage[number]
        mappers = self.manifest.mappers_of(number, self.trial.dataset)
        sources = {source: self.sources[source] for source in mappers}
        for round_number in range(1, (stage.repeat.rounds if stage.repeat else 1) + 1):
            job = self._job(number, mappers, sources)
            result = self.engine.run(job, self.folder / f"stage-{number}-{round_number}")
            self.runs.append(StageRun(name, round_number, job, result))
            if result.failure or (stage.writes and result.written is None):
                return False
            if stage.writes and result.written:
                self.programs.side_files[stage.writes] = result.written
            self.sources[name] = [DataFile(part, part.name) for part in result.parts]
            if stage.repeat and self._feed_back(stage, sources, self.sources[name]):
                break
            if round_number > 2:  # so that many rounds take no more disk than three
                shutil.rmtree(self.folder / f"stage-{number}-{round_number - 1}")
        return True

    def as_one(self, parts: tuple[Path, ...]) -> Path:
        return parts[0] if len(parts) == 1 else join_files(parts, parts[0].with_name("_joined"))

    def _job(
        self, number: int, mappers: Mapping[str, str], sources: Mapping[str, list[DataFile]]
    ) -> Job:
        stage, schedule, make = self.manifest.stage[number], self.trial.schedule, self.programs.make
        mapper_writes = None if stage.reducer else stage.writes
        combiner = None if schedule.without_combiner == number else stage.combiner
        return Job(
            inputs=tuple(
                Input(file.path, make(stage, script, mapper_writes), source, file.name)
                for source, script in mappers.items()
                for file in sources[source]
            ),
            combiner=make(stage, combiner, None) if combiner else None,
            reducer=make(stage, stage.reducer, stage.writes) if stage.reducer else None,
            python=self.engine.python(self.manifest.python),
            limits=self.manifest.limits,
            maps=1 if stage.maps == 1 else schedule.maps or stage.maps,
            reducers=1 if schedule.one_reducer == number else stage.reducer_count,
            keys=stage.keys,
            values=schedule.values,
            combiner_passes=schedule.combiner_passes,
            adds_tabs=schedule.adds_tabs,
            edit=schedule.edit[1] if schedule.edit and schedule.edit[0] == number else None,
            keep=self.trial.traced_bytes,
        )

    def _feed_back(
        self, stage: Stage, sources: dict[str, list[DataFile]], output: list[DataFile]
    ) -> bool:
        """Puts a round's output in the place that it feeds. True once it has stopped moving."""
        assert stage.repeat
        fed = stage.repeat.feeds or next(iter(sources))
        after = self.as_one(tuple(file.path for file in output))
        with self.engine.workspace.folder() as scratch:
            if fed in sources:
                before = join_files([file.path for file in sources[fed]], scratch / "before")
                sources[fed] = output
            else:
                before, self.programs.side_files[fed] = self.programs.side_files[fed], after
            own = self.trial.dataset.threshold
            threshold = stage.repeat.threshold if own is None else own
            if threshold is None:
                return False
            threshold *= self.trial.schedule.threshold_factor
            return not has_moved(before, after, threshold, scratch)
