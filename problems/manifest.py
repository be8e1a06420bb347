"""The keys of `problem.toml` that every kind of job has. Each kind adds its own."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated, ClassVar, Self

from pydantic import Field

from core.base import Frozen
from core.jobs.frameworks import Framework
from core.jobs.limits import Limits
from core.results.verification import Remark
from core.text.package_names import PackageName
from core.uploads.rules import UploadRules
from problems.comparison import Comparison
from problems.dataset import SOLE_INPUT, Dataset
from problems.description import Box, Flow, JobDescription, Wording
from problems.editor.kind_fields import KindFields
from problems.key_types import LINE_PATTERN, PYTHON_PATTERN, AnyCase, PublicKeys, SideFiles, Word
from problems.row_order import RowOrder
from problems.rules import Rules

DEFAULT_PYTHON = "3.10"
DEFAULT_KIND = "streaming"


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
