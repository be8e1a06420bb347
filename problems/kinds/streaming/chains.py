"""Unrolls a chain into one stage for each job that was handed in."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from core.results.report import Finding
from core.text.display import counted, listed
from core.uploads.numbered import digits_in, is_numbered, number_in, with_number
from core.uploads.varying import ChainScripts
from problems.kinds.streaming.plan import PlannedStage
from problems.kinds.streaming.stage import Stage


@dataclass(frozen=True)
class _Job:
    """The files that were handed in under one number."""

    number: int
    files: dict[str, list[str]]
    """Those that fit each pattern. There are two where both `map1.py` and `map01.py` came."""

    @property
    def all_files(self) -> list[str]:
        return [file for files in self.files.values() for file in files]

    def name_for(self, pattern: str) -> str:
        """Gives the file for a pattern or, if there is none, the name that it should have."""
        if pattern in self.files:
            return self.files[pattern][0]
        spellings = (digits_in(each, files[0]) for each, files in self.files.items())
        return with_number(pattern, next(spellings, None) or str(self.number))


class UnrolledChain:
    """The jobs of a chain for one submission. With none handed in, it has one that lacks all."""

    def __init__(self, stage: Stage, scripts: ChainScripts, files: Collection[str]) -> None:
        assert stage.chain is not None
        self._stage = stage
        self._most = stage.chain.most
        self._scripts = scripts
        self._jobs = self._jobs_of(scripts.named_exactly(files))

    def stages(self, name: str, is_alone: bool) -> list[PlannedStage]:
        """Makes a stage of each job. They are named `NAME.1`, or `1` if the chain `is_alone`."""
        jobs = self._jobs or self._jobs_of(self._scripts.usual_first_job())
        return [
            self._stage_of(
                job,
                name=str(job.number) if is_alone else f"{name}.{job.number}",
                stands_for=name if job is jobs[-1] and not is_alone else None,
                is_first=job is jobs[0],
                is_last=job is jobs[-1],
            )
            for job in jobs
        ]

    @property
    def doubles(self) -> list[str]:
        """The files that have the pattern and the number of another."""
        return [file for job in self._jobs for files in job.files.values() for file in files[1:]]

    def findings(self) -> Iterator[Finding]:
        if len(self._jobs) > self._most:
            message = (
                f"These scripts make {len(self._jobs)} jobs, and this problem runs at most "
                f"{counted(self._most, 'job')}. Join some, or leave out those you do not use."
            )
            file = self._jobs[self._most].all_files[0]
            yield Finding(code="chain", file=file, message=message)
            return
        for job in self._jobs:
            yield from self._job_findings(job)
        for before, job in pairwise(self._jobs):
            if any(map(self._scripts.counts, range(before.number + 1, job.number))):
                message = (
                    f"Job {job.number} reads the output of job {before.number}, since no job "
                    "between them was handed in. If you have one, submit it too."
                )
                file = job.all_files[0]
                yield Finding(code="chain", severity="warning", file=file, message=message)

    def _jobs_of(self, files: Sequence[str]) -> list[_Job]:
        """Groups a chain's files by their numbers, which they come in the order of."""
        found: dict[int, dict[str, list[str]]] = {}
        for file, pattern in product(files, self._scripts.patterns):
            if (number := number_in(pattern, file)) is not None:
                found.setdefault(number, {}).setdefault(pattern, []).append(file)
        return [_Job(number, by_pattern) for number, by_pattern in found.items()]

    def _job_findings(self, job: _Job) -> Iterator[Finding]:
        for files in job.files.values():
            if len(files) > 1:
                message = f"{listed(files)} have the same number. Leave one out, or renumber it."
                yield Finding(code="chain", file=files[1], message=message)
        for pattern in self._scripts.needed:
            if pattern not in job.files:
                file = job.name_for(pattern)
                message = (
                    f"Job {job.number} has {listed(job.all_files)}, but no {file}. "
                    "Add it, or leave the whole job out."
                )
                yield Finding(code="missing-file", file=file, message=message)

    def _stage_of(
        self, job: _Job, name: str, stands_for: str | None, is_first: bool, is_last: bool
    ) -> PlannedStage:
        stage = as_last_job(self._stage) if is_last else self._stage
        mapper: str | dict[str, str] = job.name_for(later_mappers(stage)[0])
        if is_first and not isinstance(stage.mapper, str):
            mapper = {source: job.name_for(each) for source, each in stage.mapper.items()}
        saves = stage.saves if is_last else None
        if stage.saves and is_numbered(stage.saves):
            saves = job.name_for(stage.saves)
        return PlannedStage.of(
            stage,
            name=name,
            stands_for=stands_for,
            mapper=mapper,
            combiner=stage.combiner and job.name_for(stage.combiner),
            reducer=stage.reducer and job.name_for(stage.reducer),
            optional=tuple(map(job.name_for, stage.optional)),
            args={job.name_for(script): words for script, words in stage.args.items()},
            patterns={job.name_for(pattern): pattern for pattern in self._scripts.patterns},
            saves=saves,
            writes=stage.writes if is_last else None,
        )


def later_mappers(stage: Stage) -> list[str]:
    """Lists the mappers that could serve the jobs after a chain's first. A sound chain has one."""
    return [script for script in stage.mappers if is_numbered(script)] or stage.mappers


def as_last_job(stage: Stage) -> Stage:
    """Copies a chain's stage with the settings of its last job."""
    assert stage.chain is not None
    last = stage.chain.last
    changes = {key: getattr(last, key) for key in last.model_fields_set}
    changes |= {"args": stage.args | last.args, "env": stage.env | last.env}
    return stage.model_copy(update=changes)
