"""Unrolls a chain into one stage for each job that was handed in."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from core.results.report import Finding
from core.text.display import counted, listed
from core.uploads.numbered import digits_in, is_numbered, number_in, with_number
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

    def __init__(self, stage: Stage, files: Collection[str], taken: Collection[str]) -> None:
        """`taken` are the names that the problem uses for something else."""
        assert stage.chain is not None
        self._stage = stage
        self._chain = stage.chain
        self._patterns = [script for script in stage.scripts if is_numbered(script)]
        self._needed = [each for each in self._patterns if each not in stage.optional]
        self._taken_numbers = {number_in(each, name) for each in self._patterns for name in taken}
        self._jobs = self._jobs_in(files)

    def stages(self, name: str, is_alone: bool) -> list[PlannedStage]:
        """Makes a stage of each job. They are named `NAME.1`, or `1` if the chain `is_alone`."""
        jobs = self._jobs or [_Job(self._first_number(), {})]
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
        if len(self._jobs) > self._chain.most:
            message = (
                f"These scripts make {len(self._jobs)} jobs, and this problem runs at most "
                f"{counted(self._chain.most, 'job')}. Join some, or leave out those you do not use."
            )
            file = self._jobs[self._chain.most].all_files[0]
            yield Finding(code="chain", file=file, message=message)
            return
        for job in self._jobs:
            yield from self._job_findings(job)
        for before, job in pairwise(self._jobs):
            if set(range(before.number + 1, job.number)) - self._taken_numbers:
                message = (
                    f"Job {job.number} reads the output of job {before.number}, since no job "
                    "between them was handed in. If you have one, submit it too."
                )
                file = job.all_files[0]
                yield Finding(code="chain", severity="warning", file=file, message=message)

    def _jobs_in(self, files: Collection[str]) -> list[_Job]:
        found: dict[int, dict[str, list[str]]] = {}
        for pattern in self._patterns:
            for file in sorted(files):
                number = number_in(pattern, file)
                if number is not None and self._counts(number):
                    found.setdefault(number, {}).setdefault(pattern, []).append(file)
        # An optional script by itself, such as a combiner that is left over, makes no job.
        making_a_job = set(self._needed or self._patterns)
        return [_Job(n, found[n]) for n in sorted(found) if making_a_job & set(found[n])]

    def _counts(self, number: int) -> bool:
        return number >= self._chain.first and number not in self._taken_numbers

    def _first_number(self) -> int:
        """Gives the number to ask for. People count from 1 unless the problem says otherwise."""
        number = self._chain.first if "first" in self._chain.model_fields_set else 1
        while not self._counts(number):
            number += 1
        return number

    def _job_findings(self, job: _Job) -> Iterator[Finding]:
        for files in job.files.values():
            if len(files) > 1:
                message = f"{listed(files)} have the same number. Leave one out, or renumber it."
                yield Finding(code="chain", file=files[1], message=message)
        for pattern in self._needed:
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
            patterns={job.name_for(pattern): pattern for pattern in self._patterns},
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
