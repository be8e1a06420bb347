"""The scripts that differ between submissions to one problem, and which of them an upload has."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from pathlib import PurePosixPath

from pydantic import BaseModel, Field

from core.uploads.numbered import MAX_NUMBER, number_in, with_number
from core.uploads.roles import extra_words, has_same_words, job_number, numbers_in

PIPELINE_FILE = "pipeline.toml"


class ChainScripts(BaseModel, frozen=True):
    """The scripts of one chain of jobs. In each name, `#` stands for a job's number."""

    needed: tuple[str, ...]
    optional: tuple[str, ...] = ()
    first: int = Field(default=0, description="The lowest number that counts.")
    taken: tuple[int, ...] = Field(default=(), description="Numbers that other stages have.")

    @property
    def patterns(self) -> tuple[str, ...]:
        return (*self.needed, *self.optional)

    def counts(self, number: int) -> bool:
        return self.first <= number <= MAX_NUMBER and number not in self.taken

    def usual_first_job(self) -> list[str]:
        """Names the scripts of the job that is asked for when an upload has none."""
        number = next(each for each in count(max(self.first, 1)) if each not in self.taken)
        return [with_number(pattern, str(number)) for pattern in self.patterns]

    def named_exactly(self, names: Collection[str]) -> list[str]:
        """Lists those of the names that belong to a job, in the order of the jobs."""
        making_a_job = self.needed or self.optional
        numbers = {number_in(pattern, name) for pattern in making_a_job for name in names}
        return [
            name
            for number in sorted(each for each in numbers if each is not None and self.counts(each))
            for pattern in self.patterns
            for name in sorted(names)
            if number_in(pattern, name) == number
        ]

    def roles_among(self, paths: Collection[str]) -> list[str]:
        """Names every script of each job that an upload seems to have, handed in or not."""
        numbers = self._numbers_among(paths)
        if numbers and self._has_job_without_number(paths) and self.counts(numbers[0] - 1):
            numbers.insert(0, numbers[0] - 1)  # `mapper.py` may come before `mapper2.py`
        names = sorted({PurePosixPath(path).name for path in paths})
        roles = []
        for number in numbers:
            for pattern in self.patterns:
                as_written = [name for name in names if number_in(pattern, name) == number]
                roles += as_written or [with_number(pattern, str(number))]
        return roles

    def _numbers_among(self, paths: Collection[str]) -> list[int]:
        """Finds the jobs' numbers. What looks like a leftover makes no job."""
        found = list(self._fitting(paths))
        # Beside `map1.py`, `old_map2.py` is a leftover, and beside `wc_map1.py` it may not be.
        plain = [(n, role, path) for n, role, path in found if not extra_words(role, path)]
        found = plain or found
        # So is `old/map2.py`, but not `job2/map2.py`.
        top = min((path.count("/") for _, _, path in found), default=0)
        numbers = {
            number
            for number, _, path in found
            if path.count("/") == top or number in numbers_in(PurePosixPath(path).parent.name)
        }
        return sorted(numbers)

    def _fitting(self, paths: Collection[str]) -> Iterator[tuple[int, str, str]]:
        """Gives each path that could make a job, after that job's number and its own role."""
        for pattern in self.needed or self.optional:
            for path in paths:
                number = job_number(pattern, path)
                if number is not None and self.counts(number):
                    yield number, with_number(pattern, str(number)), path

    def _has_job_without_number(self, paths: Collection[str]) -> bool:
        return all(
            any(
                has_same_words(with_number(pattern, ""), path) and job_number(pattern, path) is None
                for path in paths
            )
            for pattern in self.needed or self.optional
        )


class VaryingScripts(BaseModel, frozen=True):
    """What a student may hand in, beside the scripts that everybody must."""

    optional: tuple[str, ...] = Field(default=(), description="Each is run if it is handed in.")
    chains: tuple[ChainScripts, ...] = ()
    takes_pipeline_file: bool = Field(default=False, description="Whether `pipeline.toml` is read.")
    replaced: tuple[str, ...] = Field(
        default=(), description="The scripts whose place the stages of a `pipeline.toml` take."
    )

    @property
    def patterns(self) -> list[str]:
        return [pattern for chain in self.chains for pattern in chain.patterns]

    @property
    def optional_names(self) -> list[str]:
        """The scripts and patterns without which a job still runs."""
        return [*self.optional, *(pattern for chain in self.chains for pattern in chain.optional)]

    def is_optional(self, role: str) -> bool:
        return role in self.optional or _fits_any(self.optional_names, role)

    def may_take(self, name: str) -> bool:
        """Whether some submission could have a script of this name."""
        is_own = self.takes_pipeline_file and name.endswith(".py")
        return is_own or name in self.optional or _fits_any(self.patterns, name)

    def beside_pipeline_file(self) -> "VaryingScripts":
        """Leaves only what still runs for a student who has a pipeline of their own."""
        optional = tuple(script for script in self.optional if script not in self.replaced)
        chains = tuple(each for each in self.chains if each.patterns[0] not in self.replaced)
        return self.model_copy(update={"optional": optional, "chains": chains})

    def named_exactly(self, names: Collection[str]) -> list[str]:
        """Lists those of the names that would be run."""
        of_chains = [name for chain in self.chains for name in chain.named_exactly(names)]
        return [*(script for script in self.optional if script in names), *of_chains]


def _fits_any(patterns: Iterable[str], name: str) -> bool:
    return any(number_in(pattern, name) is not None for pattern in patterns)
