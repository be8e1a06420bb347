"""The keys of `problem.toml` that every kind of job has. Each kind adds its own."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from core.base import Frozen
from core.jobs.frameworks import Framework
from core.jobs.keys import Separator
from core.jobs.limits import Limits
from core.results.verification import Remark
from core.text.package_names import PackageName
from core.uploads.numbered import MAX_NUMBER, NUMBER, number_in
from core.uploads.rules import UploadRules
from problems.description import Box, Flow, JobDescription, Note, Wording
from problems.editor.kind_fields import KindFields
from problems.row_order import RowOrder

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
DEFAULT_KIND = "streaming"

PublicKeys = dict[str, Any]
"""Keys that students may see, as pydantic's `include` takes them. Any other key is secret."""


def _maybe_numbered(pattern: str, example: str) -> AfterValidator:
    """Makes the validator for a file name that may have one `#`, as in a chain."""

    def validate(name: str) -> str:
        if not re.fullmatch(pattern, name.replace(NUMBER, str(MAX_NUMBER), 1)):
            raise ValueError(f'a plain file name such as "{example}"')
        return name

    return AfterValidator(validate)


ScriptOrPattern = Annotated[str, _maybe_numbered(SCRIPT_PATTERN, "mapper.py")]
FileOrPattern = Annotated[str, _maybe_numbered(FILE_PATTERN, "count.txt")]


class ScriptRules(Frozen):
    """One script's own rules, each in place of the problem's."""

    imports: Imports | None = None
    forbid: tuple[Dotted, ...] | None = None


class Rules(Frozen):
    """What is checked in a submission before it may run."""

    shebang: Annotated[Literal["require", "python3", "warn"], AnyCase] = "require"
    """With `python3`, any shebang that starts Python 3 will do."""
    line_endings: Annotated[Literal["require", "warn"], AnyCase] = "require"
    imports: Imports = "stdlib"
    forbid: tuple[Dotted, ...] = ()
    script: dict[ScriptOrPattern, ScriptRules] = Field(default_factory=dict)

    @property
    def takes_any_python3(self) -> bool:
        return self.shebang == "python3"

    def imports_for(self, script: str) -> Imports:
        """Gives what a script may import: by its own rule, or else by the problem's."""
        own = self._own_rules(script).imports
        return self.imports if own is None else own

    def forbidden_in(self, script: str) -> tuple[str, ...]:
        """Gives what a script may not use: by its own rule, or else by the problem's."""
        own = self._own_rules(script).forbid
        return self.forbid if own is None else own

    def _own_rules(self, script: str) -> ScriptRules:
        """Finds a script's rules by its name, or else by its chain's: `map#.py` for `map2.py`."""
        if script in self.script:
            return self.script[script]
        patterns = (name for name in self.script if number_in(name, script) is not None)
        return self.script.get(next(patterns, script), ScriptRules())


def _field_or_member(value: object) -> int | str:
    if type(value) is int and value >= 1:  # `isinstance` would let `true` through
        return value
    if isinstance(value, str) and value:
        return value
    raise ValueError("a field's number, counted from 1, or a JSON member's name in quotes")


FieldOrMember = Annotated[int | str, BeforeValidator(_field_or_member)]


class Comparison(Frozen):
    """How an output is compared with the expected one."""

    format: Annotated[Literal["text", "json"], AnyCase] = "text"
    order: Annotated[Literal["exact", "any"], AnyCase] | None = None
    """As written in the file. `Manifest.row_order` says what holds."""
    separator: Separator | None = None
    tolerance: Distance | None = None
    inexact: tuple[FieldOrMember, ...] | None = Field(default=None, min_length=1, max_length=200)
    """The only fields, or JSON members, whose numbers have the tolerance."""
    checker: str | None = None

    respells_json: ClassVar[bool] = False
    """Whether a field of a text row that is JSON may be spelt in any way."""


class Generator(Frozen):
    """A script that prints a dataset's inputs. It runs for each as `script SEED INPUT ARGS...`."""

    script: str
    args: Words = ()
    inputs: tuple[Name, ...] = Field(default=(SOLE_INPUT,), min_length=1, max_length=20)


class Dataset(Frozen):
    """Inputs that a submission runs on, and the output that is expected of it."""

    name: Name
    visible: bool = False
    points: Distance = 1
    input: str | Annotated[dict[Name, str], Field(max_length=20)] | None = None
    generator: Generator | None = None
    expected: str | None = None
    side_files: SideFiles = ()

    @classmethod
    def public_keys(cls) -> PublicKeys:
        """Lists what a student's copy keeps of a visible dataset, beside its files."""
        return dict.fromkeys(("name", "visible", "points"), True)

    @property
    def given_inputs(self) -> dict[str, str]:
        """The path of each input that is a file or a folder of the problem, by the input's name."""
        if isinstance(self.input, str):
            return {SOLE_INPUT: self.input}
        return self.input or {}

    @property
    def input_names(self) -> list[str]:
        generated = self.generator.inputs if self.generator else ()
        return [*self.given_inputs, *generated]

    @property
    def arguments(self) -> object:
        """What the program is told for this dataset, which tells two with the same files apart."""
        return None

    def describe_settings(self) -> list[Note]:
        """Words the keys that its kind adds, for students. Only a visible dataset is asked."""
        return []

    @property
    def own_settings(self) -> dict[str, Any]:
        """The values of the keys that its kind adds."""
        return self.model_dump(exclude=set(Dataset.model_fields))


class Manifest(Frozen):
    """A problem's `problem.toml`. A kind of job is a subclass, listed in `problems.kinds.table`."""

    kind: Annotated[str, AnyCase] = DEFAULT_KIND
    title: str = Field(min_length=1, max_length=200, pattern=LINE_PATTERN)
    python: str = Field(default=DEFAULT_PYTHON, pattern=PYTHON_PATTERN)
    packages: tuple[PackageName, ...] = Field(default=(), max_length=30)
    seed: Word = ""
    stop_at_first_failure: bool = True
    vary_schedules: bool = True
    validator: str | None = None
    side_files: SideFiles = ()
    rules: Rules = Rules()
    limits: Limits = Limits()
    compare: Comparison = Comparison()
    # A problem needs one, but a draft may be without.
    dataset: tuple[Dataset, ...] = Field(default=(), max_length=50)

    # Every kind says these.

    @property
    @abstractmethod
    def upload_rules(self) -> UploadRules:
        """The files that a student hands in."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """The job in a few words, for a list of problems."""

    # A kind overrides these where it has more to say.

    included_packages: ClassVar[tuple[str, ...]] = ()
    """The Python packages that its framework comes with."""
    framework_modules: ClassVar[tuple[str, ...]] = ()
    """The modules of that framework itself."""
    takes_indented_json: ClassVar[bool] = False
    """Whether a value of a JSON answer may be spread over several lines."""
    takes_subfolders: ClassVar[bool] = False
    """Whether an input's folder may hold folders."""
    takes_bzip2: ClassVar[bool] = False
    """Whether an input may be packed by bzip2, as well as by gzip."""
    wording: ClassVar[Wording] = Wording()
    editor_fields: ClassVar[KindFields] = KindFields()
    framework: ClassVar[Framework | None] = None
    """What a worker needs for it, beyond Python and a streaming engine."""
    rules_of_new_problems: ClassVar[Mapping[str, str]] = {}
    """The keys of `[rules]` that a new problem is given, where the defaults are not the best."""

    def scripts_needed(self, files: Mapping[str, bytes]) -> list[str]:
        """Lists the scripts that a submission with these files needs, handed in or not."""
        return list(self.upload_rules.roles)

    @property
    def libraries(self) -> tuple[str, ...]:
        """The Maven coordinates of the jars that programs may use."""
        return ()

    @classmethod
    def public_keys(cls) -> PublicKeys:
        """Lists what a student's copy keeps, beside the visible datasets."""
        whole = ("kind", "title", "python", "stop_at_first_failure", "vary_schedules")
        public: PublicKeys = dict.fromkeys((*whole, "packages", "rules", "limits"), True)
        public["compare"] = {"format", "order", "separator", "tolerance", "inexact"}
        return public

    def describe_job(self) -> JobDescription:
        """Describes the job for students: by default, as one program that reads every input."""
        names = self.dataset[0].input_names if self.dataset else [SOLE_INPUT]
        inputs = [[Box("dataset", name, is_data=True)] for name in names]
        return JobDescription([Flow(inputs, [Box("your program", self.summary)])])

    def describe_plan(self, files: Mapping[str, bytes]) -> JobDescription | None:
        """Describes one submission's job, where its files decide the shape and nothing must run."""
        return None

    def faults(self) -> Iterator[str]:
        """Finds what is wrong between the kind's own keys. Such a problem does not load."""
        return iter(())

    def publishing_faults(self) -> dict[str, list[str]]:
        """Finds what lets a problem load but not be verified, by the title of the failed step."""
        return {}

    def notes(self) -> Iterator[Remark]:
        """Finds settings of the kind that are sound, but may not do what was meant."""
        return iter(())

    @property
    def promised_order(self) -> RowOrder:
        """The order of rows that every right solution has, whichever way it is written."""
        return RowOrder("exact")

    def row_order_in(self, part_count: int) -> RowOrder:
        """Gives the order that one answer is held to, which was joined from so many part files."""
        return self.row_order

    @property
    def forgives_lost_bytes(self) -> bool:
        """Whether U+FFFD in an answer may stand for expected bytes that are not UTF-8."""
        return False

    @property
    def supplied(self) -> list[str]:
        """The scripts that come from the reference solution, whoever is being graded."""
        return []

    def with_nothing_supplied(self) -> Self:
        """Copies the manifest so that every script comes from the solution that is run."""
        return self

    @property
    def reserved_names(self) -> set[str]:
        """The names of the problem's own files, which no uploaded file may take."""
        return self.side_file_names

    # The rest holds for every kind.

    @property
    def all_packages(self) -> tuple[str, ...]:
        """The Python packages that scripts have: the problem's, and those of its kind."""
        return tuple(sorted({*self.packages, *self.included_packages}))

    @property
    def packages_to_pin(self) -> tuple[str, ...]:
        """The problem's packages that its kind does not include already."""
        return tuple(sorted(set(self.packages) - set(self.included_packages)))

    @property
    def solution_rules(self) -> UploadRules:
        """The files of an instructor's solution: a student's, and those that are supplied."""
        rules = self.upload_rules
        return replace(rules, roles=[*rules.roles, *self.supplied])

    @property
    def scripts_with_rules(self) -> list[str]:
        """The scripts whose own rules pages list: the roles, or in a tree those that have any."""
        rules = self.upload_rules
        return list(self.rules.script if rules.takes_whole_tree else rules.script_names)

    @property
    def row_order(self) -> RowOrder:
        """The order that answers are held to: `compare.order`, or else what the job promises."""
        if self.compare.order is None:
            return self.promised_order
        return RowOrder(self.compare.order)

    @property
    def keys_decide_order(self) -> bool:
        """Whether the output is in several parts, so that a student's keys pick each row's."""
        return self.promised_order.kind != "exact"

    @property
    def side_file_names(self) -> set[str]:
        return {top_of(name) for each in self.dataset for name in self.side_files_of(each)}

    @property
    def own_modules(self) -> set[str]:
        """What a script may import whatever the rule: helpers, and side files that are modules."""
        names = (*self.upload_rules.helpers, *self.side_file_names)
        return {name.removesuffix(".py") for name in names if name.endswith(".py")}

    def side_files_of(self, dataset: Dataset) -> dict[str, str]:
        """Gives the path of each side file of a dataset, by the name that scripts open."""
        own = named_files(dataset.side_files)
        replaced = set(map(top_of, own))
        shared = named_files(self.side_files)
        return {name: shared[name] for name in shared if top_of(name) not in replaced} | own


def top_of(name: str) -> str:
    """Gives a side file's name or, for a file of a side folder, that folder's."""
    return name.partition("/")[0]


def named_files(files: SideFiles) -> dict[str, str]:
    """Gives each path by its name. In a plain list, that is the last part of the path."""
    if isinstance(files, dict):
        return files
    return {PurePosixPath(path).name: path for path in files}
