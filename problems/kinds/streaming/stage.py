"""The keys of one `[[stage]]`: a Hadoop Streaming job."""

from typing import Annotated

from pydantic import Field

from core.base import Frozen
from core.jobs.keys import KeyRules
from problems.manifest import Distance, FileName, Name, Script, Words

MAX_MAPPERS = 20


class Repeat(Frozen):
    """Runs a stage again on its own output, for some rounds or until it stops changing."""

    rounds: int = Field(ge=1, le=200)
    threshold: Distance | None = None
    feeds: FileName | None = None


class Stage(KeyRules):
    """One job of a pipeline."""

    name: Name | None = None
    mapper: Script | Annotated[dict[Name, Script], Field(min_length=1, max_length=MAX_MAPPERS)]
    combiner: Script | None = None
    reducer: Script | None = None
    maps: int = Field(default=2, ge=1, le=32)
    reducers: int | None = Field(default=None, ge=0, le=32)
    args: dict[Script, Words] = Field(default_factory=dict)
    writes: FileName | None = None
    repeat: Repeat | None = None
    supplied: bool | tuple[Script, ...] = False

    @property
    def scripts(self) -> list[str]:
        """The scripts that the stage runs, each once."""
        mappers = [self.mapper] if isinstance(self.mapper, str) else self.mapper.values()
        return list(dict.fromkeys(filter(None, [*mappers, self.combiner, self.reducer])))

    @property
    def supplied_scripts(self) -> list[str]:
        if isinstance(self.supplied, bool):
            return self.scripts if self.supplied else []
        return list(self.supplied)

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
