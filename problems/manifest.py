"""The keys of `problem.toml`."""

from pathlib import PurePosixPath
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from core.base import Frozen
from core.jobs.keys import KeyRules, Separator
from core.jobs.limits import Limits
from problems.row_order import RowOrder, order_after_mappers, order_after_reducers

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"
FILE_PATTERN = r"^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$"
SCRIPT_PATTERN = r"^[A-Za-z0-9_][A-Za-z0-9_.-]{0,96}\.py$"
PYTHON_PATTERN = r"^3\.([89]|1[0-9])$"
DOTTED_PATTERN = r"^[A-Za-z_][A-Za-z0-9_.]*$"
LINE_PATTERN = r"^[^\x00\r\n]*$"

Name = Annotated[str, StringConstraints(pattern=NAME_PATTERN)]
FileName = Annotated[str, StringConstraints(pattern=FILE_PATTERN)]
Script = Annotated[str, StringConstraints(pattern=SCRIPT_PATTERN)]
Dotted = Annotated[str, StringConstraints(pattern=DOTTED_PATTERN)]
Word = Annotated[str, Field(pattern=LINE_PATTERN, max_length=1000, coerce_numbers_to_str=True)]
Words = Annotated[tuple[Word, ...], Field(max_length=50)]
Distance = Annotated[float, Field(ge=0, allow_inf_nan=False)]
AnyCase = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)
Imports = Literal["stdlib"] | tuple[Dotted, ...]
SideFiles = tuple[str, ...] | dict[FileName, str]

SOLE_INPUT = "input"
DEFAULT_PYTHON = "3.10"


class ScriptRules(Frozen):
    imports: Imports | None = None
    forbid: tuple[Dotted, ...] | None = None


class Rules(Frozen):
    shebang: Annotated[Literal["require", "warn"], AnyCase] = "require"
    line_endings: Annotated[Literal["require", "warn"], AnyCase] = "require"
    imports: Imports = "stdlib"
    forbid: tuple[Dotted, ...] = ()
    script: dict[Script, ScriptRules] = Field(default_factory=dict)

    def imports_for(self, script: str) -> Imports:
        own = self.script.get(script, ScriptRules()).imports
        return self.imports if own is None else own

    def forbidden_in(self, script: str) -> tuple[str, ...]:
        own = self.script.get(script, ScriptRules()).forbid
        return self.forbid if own is None else own


def _field_or_member(value: object) -> int | str:
    if (type(value) is int and value >= 1) or (isinstance(value, str) and value):
        return value
    raise ValueError("a field's number, counted from 1, or a JSON member's name in quotes")


FieldOrMember = Annotated[int | str, BeforeValidator(_field_or_member)]


class Comparison(Frozen):
    format: Annotated[Literal["text", "json"], AnyCase] = "text"
    order: Annotated[Literal["exact", "any"], AnyCase] | None = None
    """As written in the file. `Manifest.row_order` says what holds."""
    separator: Separator | None = None
    tolerance: Distance | None = None
    inexact: tuple[FieldOrMember, ...] | None = Field(default=None, min_length=1, max_length=200)
    """The only fields, or JSON members, whose numbers have the tolerance."""
    checker: str | None = None


class Repeat(Frozen):
    rounds: int = Field(ge=1, le=200)
    threshold: Distance | None = None
    feeds: FileName | None = None


class Stage(KeyRules):
    name: Name | None = None
    mapper: Script | Annotated[dict[Name, Script], Field(min_length=1, max_length=20)]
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
        mappers = [self.mapper] if isinstance(self.mapper, str) else self.mapper.values()
        return list(dict.fromkeys(filter(None, [*mappers, self.combiner, self.reducer])))

    @property
    def supplied_scripts(self) -> list[str]:
        return self.scripts if self.supplied is True else list(self.supplied or ())

    @property
    def reducer_count(self) -> int:
        return int(self.reducer is not None) if self.reducers is None else self.reducers

    @property
    def keys(self) -> KeyRules:
        rules = {name: getattr(self, name) for name in KeyRules.model_fields}
        # Hadoop cuts a combiner's output by the reducer's rule, and it must keep its keys.
        cut_alike = self.separator == self.reducer_separator
        if self.combiner and cut_alike and "reducer_key_fields" not in self.model_fields_set:
            rules["reducer_key_fields"] = self.key_fields
        return KeyRules(**rules)


class Generator(Frozen):
    """Run once for each of `inputs`, as `script SEED INPUT ARGS...`. What it prints is the file."""

    script: str
    args: Words = ()
    inputs: tuple[Name, ...] = Field(default=(SOLE_INPUT,), min_length=1, max_length=20)


class Dataset(Frozen):
    name: Name
    visible: bool = False
    points: Distance = 1
    input: str | Annotated[dict[Name, str], Field(max_length=20)] | None = None
    generator: Generator | None = None
    expected: str | None = None
    args: dict[Script, Words] = Field(default_factory=dict)
    side_files: SideFiles = ()
    threshold: Distance | None = None

    @property
    def given_inputs(self) -> dict[str, str]:
        return {SOLE_INPUT: self.input} if isinstance(self.input, str) else self.input or {}

    @property
    def input_names(self) -> list[str]:
        return [*self.given_inputs, *(self.generator.inputs if self.generator else ())]


class Manifest(Frozen):
    title: str = Field(min_length=1, max_length=200, pattern=LINE_PATTERN)
    python: str = Field(default=DEFAULT_PYTHON, pattern=PYTHON_PATTERN)
    seed: Word = ""
    stop_at_first_failure: bool = True
    vary_schedules: bool = True
    validator: str | None = None
    helpers: tuple[Script, ...] = Field(default=(), max_length=20)
    side_files: SideFiles = ()
    rules: Rules = Rules()
    limits: Limits = Limits()
    compare: Comparison = Comparison()
    # A problem needs one of each, but a draft may be without.
    stage: tuple[Stage, ...] = Field(default=(), max_length=50)
    dataset: tuple[Dataset, ...] = Field(default=(), max_length=50)

    @property
    def supplied(self) -> list[str]:
        """The scripts that come from the reference solution, whoever is being graded."""
        return list(dict.fromkeys(each for stage in self.stage for each in stage.supplied_scripts))

    @property
    def roles(self) -> list[str]:
        """The scripts that a student hands in."""
        scripts = [*(script for stage in self.stage for script in stage.scripts), *self.helpers]
        return [script for script in dict.fromkeys(scripts) if script not in self.supplied]

    @property
    def stage_names(self) -> list[str]:
        return [stage.name or str(number) for number, stage in enumerate(self.stage, 1)]

    @property
    def own_modules(self) -> set[str]:
        """What a script may import whatever the rule: helpers, and side files that are modules."""
        side_files = (name for each in self.dataset for name in self.side_files_of(each))
        return {name[:-3] for name in (*self.helpers, *side_files) if name.endswith(".py")}

    @property
    def row_order(self) -> RowOrder:
        """The order that answers are held to: `compare.order`, or else what the stages promise."""
        if self.compare.order == "any":
            return RowOrder("any")
        if self.compare.order == "exact":
            return RowOrder("exact")
        return self._order_of_last_stage()

    @property
    def keys_decide_order(self) -> bool:
        """Whether several reducers make the output, so that keys pick each row's part."""
        return self._order_of_last_stage().kind != "exact"

    def _order_of_last_stage(self) -> RowOrder:
        order = order_of_input = RowOrder("exact")
        by_stage: dict[str, RowOrder] = {}
        for number, stage in enumerate(self.stage):
            if stage.reducer_count:
                order = order_after_reducers(stage.keys, stage.reducer_count)
            else:
                sources = self.mappers_of(number, None)
                order = order_after_mappers([by_stage.get(s, order_of_input) for s in sources])
            by_stage[self.stage_names[number]] = order
        return order

    def mappers_of(self, number: int, dataset: Dataset | None) -> dict[str, str]:
        """The script for each input or earlier stage that a stage reads."""
        mapper = self.stage[number].mapper
        if not isinstance(mapper, str):
            return mapper
        inputs = dataset.input_names if dataset else [SOLE_INPUT]
        return dict.fromkeys([self.stage_names[number - 1]] if number else inputs, mapper)

    def side_files_of(self, dataset: Dataset) -> dict[str, str]:
        """Each one's path, by the name that scripts open."""
        return named_files(self.side_files) | named_files(dataset.side_files)


def named_files(files: SideFiles) -> dict[str, str]:
    return files if isinstance(files, dict) else {PurePosixPath(path).name: path for path in files}
