"""The keys of one `[[stage]]`: a Hadoop Streaming job."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from core.base import Frozen
from core.jobs.keys import KeyRules
from core.uploads.numbered import MAX_NUMBER
from problems.dataset import SOLE_INPUT, Dataset
from problems.key_types import Distance, FileName, FileOrPattern, Name, ScriptOrPattern, Word, Words

MAX_MAPPERS = 20
MAX_CHAIN = 20


Mappers = Annotated[dict[Name, ScriptOrPattern], Field(min_length=1, max_length=MAX_MAPPERS)]
Variables = Annotated[dict[str, Word], Field(max_length=20)]


class Repeat(Frozen):
    """Runs a stage again on its own output, for some rounds or until it stops changing."""

    rounds: int = Field(ge=1, le=200)
    threshold: Distance | None = None
    feeds: FileName | None = None


class LastJob(KeyRules):
    """What a chain's last job has in place of the chain's own settings. Only set keys count."""

    maps: int = Field(default=2, ge=1, le=32)
    reducers: int = Field(default=1, ge=1, le=32)
    args: dict[ScriptOrPattern, Words] = Field(default_factory=dict)
    env: Variables = Field(default_factory=dict)


class Chain(Frozen):
    """Makes a stage as many jobs as were handed in, in the order of their numbers."""

    first: int = Field(default=0, ge=0, le=MAX_NUMBER)
    """The lowest number that counts."""
    most: int = Field(default=9, ge=1, le=MAX_CHAIN)
    """How many jobs there may be."""
    last: LastJob = LastJob()


class Stage(KeyRules):
    """One job of a pipeline, or a chain of jobs."""

    name: Name | None = None
    mapper: ScriptOrPattern | Mappers
    combiner: ScriptOrPattern | None = None
    reducer: ScriptOrPattern | None = None
    maps: int = Field(default=2, ge=1, le=32)
    reducers: int | None = Field(default=None, ge=0, le=32)
    args: dict[ScriptOrPattern, Words] = Field(default_factory=dict)
    env: Variables = Field(default_factory=dict)
    writes: FileName | None = None
    saves: FileOrPattern | None = None
    optional: tuple[ScriptOrPattern, ...] = ()
    chain: Chain | None = None
    repeat: Repeat | None = None
    supplied: bool | tuple[ScriptOrPattern, ...] = False

    @property
    def mappers(self) -> list[str]:
        """The scripts that map, each once."""
        if isinstance(self.mapper, str):
            return [self.mapper]
        return list(dict.fromkeys(self.mapper.values()))

    @property
    def scripts(self) -> list[str]:
        """The scripts that the stage runs, each once."""
        return list(dict.fromkeys(filter(None, [*self.mappers, self.combiner, self.reducer])))

    @property
    def made_files(self) -> list[str]:
        """The side files that it leaves for later stages."""
        return [name for name in (self.writes, self.saves) if name]

    @property
    def supplied_scripts(self) -> list[str]:
        if isinstance(self.supplied, bool):
            return self.scripts if self.supplied else []
        return list(self.supplied)

    @property
    def is_fixed(self) -> bool:
        """Whether it runs as it is, even for a student who has a pipeline of their own."""
        return bool(self.supplied_scripts)

    def with_nothing_supplied(self) -> "Stage":
        if not self.supplied_scripts:
            return self
        values: dict[str, Any] = vars(self) | {"supplied": False}
        return _OnceSupplied.model_construct(self.model_fields_set, **values)

    @property
    def reducer_count(self) -> int:
        """The number of reduce tasks, which is 0 for a map-only stage."""
        if self.reducers is not None:
            return self.reducers
        return 1 if self.reducer else 0

    @property
    def keys(self) -> KeyRules:
        """The rules for keys that the job is run with."""
        rules = {name: getattr(self, name) for name in KeyRules.model_fields}
        # Hadoop cuts a combiner's output by the reducer's rule, and it must keep its keys.
        cut_alike = self.separator == self.reducer_separator
        if self.combiner and cut_alike and "reducer_key_fields" not in self.model_fields_set:
            rules["reducer_key_fields"] = self.key_fields
        return KeyRules(**rules)


class _OnceSupplied(Stage):
    """A stage whose supplied scripts count as the reference's own, while that is run."""

    @property
    def is_fixed(self) -> bool:
        return True


def file_names_of(stage: Stage) -> list[tuple[str, str]]:
    """Lists the scripts that a stage runs and the files that it makes, each after its key."""
    others = [(key, getattr(stage, key)) for key in ("combiner", "reducer", "writes", "saves")]
    mappers = [("mapper", script) for script in stage.mappers]
    return mappers + [(key, name) for key, name in others if name]


def names_of(stages: Sequence[Stage]) -> list[str]:
    """Gives each stage's name, or else its number."""
    return [stage.name or str(number) for number, stage in enumerate(stages, 1)]


def mappers_by_source(
    stage: Stage, previous: str | None, dataset: Dataset | None
) -> dict[str, str]:
    """Gives a stage's mapper for each input or earlier stage that it reads.

    A mapper that names no source reads the `previous` stage or, with none, every input.
    """
    if not isinstance(stage.mapper, str):
        return stage.mapper
    if previous is not None:
        return {previous: stage.mapper}
    return dict.fromkeys(dataset.input_names if dataset else [SOLE_INPUT], stage.mapper)
