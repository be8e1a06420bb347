"""What a problem grades besides the rows of its output: counters, part files, a stage's output."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from core.base import Frozen
from core.results.report import scored_name
from core.text.display import listed
from problems.comparison import Comparison
from problems.dataset import Dataset
from problems.key_types import Distance, Name, PublicKeys
from problems.kinds.values import DatasetWithValues
from problems.manifest import Manifest
from problems.row_order import RowOrder

MAX_CRITERIA = 10


def _group_and_name(counter: str) -> str:
    fields = counter.split(",")
    if len(fields) != 2 or not all(each.strip() for each in fields) or not counter.isprintable():
        raise ValueError('a group and a name with a comma between, as in "Lines,Skipped"')
    return counter.lstrip()  # Hadoop drops spaces before the group, and keeps the others


CounterName = Annotated[str, Field(max_length=200), AfterValidator(_group_and_name)]


class Criterion(Frozen):
    """One thing that is graded on every dataset. With no other key, it is a stage's output."""

    name: Name
    stage: Name | None = None
    counters: tuple[CounterName, ...] = Field(default=(), max_length=20)
    part_files: bool = False
    points: Distance | None = None
    """Without points of its own, it must be right for the dataset's points to be earned."""
    compare: Comparison | None = None

    @property
    def has_points(self) -> bool:
        return self.points is not None

    @property
    def checker(self) -> str | None:
        return self.compare.checker if self.compare else None

    @property
    def subject(self) -> str:
        """Says what is graded, in words that can stand within a sentence."""
        if self.part_files:
            return "the part file of each row"
        if not self.counters:
            return f"the output of stage {self.stage}"
        noun = "counter" if len(self.counters) == 1 else "counters"
        names = listed([counter.replace(",", "/") for counter in self.counters])
        return f"the {noun} {names}" + (f" in stage {self.stage}" if self.stage else "")


class CriterionOnDataset(Frozen):
    """What one dataset says of a criterion."""

    points: Distance | None = None
    expected: str | None = None


class DatasetWithCriteria(DatasetWithValues):
    """A dataset that may give a criterion other points, or its expected values."""

    criteria: dict[Name, CriterionOnDataset] = Field(default_factory=dict)

    @classmethod
    def public_keys(cls) -> PublicKeys:
        return super().public_keys() | {"criteria": {"__all__": {"points"}}}


class ManifestWithCriteria(Manifest):
    """The manifest of a kind whose counters and part files are seen from outside the jail."""

    criterion: tuple[Criterion, ...] = Field(default=(), max_length=MAX_CRITERIA)

    @classmethod
    def public_keys(cls) -> PublicKeys:
        public = super().public_keys()
        keys = dict.fromkeys(("name", "stage", "counters", "part_files", "points"), True)
        return public | {"criterion": {"__all__": keys | {"compare": public["compare"]}}}

    @property
    def named_stages(self) -> list[str]:
        """The stages that a criterion may name."""
        return []

    def order_of_stage(self, name: str) -> RowOrder:
        """Gives the order of rows that every right solution has in a named stage's output."""
        return RowOrder("any")


class ScoredCriterion(NamedTuple):
    """A criterion with points of its own, on one dataset."""

    name: str
    """What it goes by in a version's outline and in a run's `passed`."""
    criterion: Criterion
    points: float


def criteria_of(manifest: Manifest) -> tuple[Criterion, ...]:
    """Gives the criteria of a problem of any kind."""
    return manifest.criterion if isinstance(manifest, ManifestWithCriteria) else ()


def criteria_on(dataset: Dataset) -> dict[str, CriterionOnDataset]:
    """Gives what a dataset of any kind says of criteria, by their names."""
    return dataset.criteria if isinstance(dataset, DatasetWithCriteria) else {}


def given_criteria(dataset: Dataset) -> dict[str, str]:
    """Gives the path of each criterion's expected values, for those that the dataset has."""
    settings = criteria_on(dataset)
    return {name: each.expected for name, each in settings.items() if each.expected is not None}


def scored_criteria(manifest: Manifest, dataset: Dataset) -> Iterator[ScoredCriterion]:
    """Lists the criteria that have points of their own, with what each is worth on a dataset."""
    for criterion in criteria_of(manifest):
        if criterion.points is not None:
            own = criteria_on(dataset).get(criterion.name, CriterionOnDataset()).points
            points = criterion.points if own is None else own
            yield ScoredCriterion(scored_name(dataset.name, criterion.name), criterion, points)


def expected_name(criterion: str) -> str:
    """Names the file with a criterion's expected values, as students download it."""
    return f"expected-{criterion}.txt"


def checkers_of(manifest: Manifest) -> list[str]:
    """Lists the paths of the problem's checker and of those of its criteria."""
    checkers = [manifest.compare.checker, *(each.checker for each in criteria_of(manifest))]
    return [checker for checker in checkers if checker]


def needs_the_reference(manifest: Manifest, dataset: Dataset) -> bool:
    """Whether the reference solution must run to make something that is expected on a dataset."""
    given = given_criteria(dataset)
    return dataset.expected is None or any(each.name not in given for each in criteria_of(manifest))
