"""What each dataset of a problem is worth in an assignment.

A criterion with points of its own counts here, and for every mark, as one more dataset.
"""

from collections.abc import Iterable, Mapping

from core.db.assignments import Item
from core.db.grading import ProblemVersion


def dataset_ids(version: ProblemVersion) -> dict[str, str]:
    """By name, what identifies each dataset from one version to the next, even if renamed."""
    return {name: dataset.get("id", name) for name, dataset in version.outline.items()}


def hidden_ids(version: ProblemVersion) -> set[str]:
    """The ids of the version's hidden datasets."""
    ids = dataset_ids(version)
    return {ids[name] for name, dataset in version.outline.items() if not dataset["visible"]}


def has_hidden(item: Item) -> bool:
    """Whether any version of the item's problem has a hidden dataset."""
    return any(hidden_ids(each) for each in item.problem.published)


def worth_of(item: Item, version: ProblemVersion, with_hidden: bool = True) -> dict[str, float]:
    """The points of each dataset, by its name in that version.

    Without hidden datasets, one that has been hidden since that version is left out too.
    """
    ids = dataset_ids(version)
    left_out = set() if with_hidden else hidden_ids(version) | hidden_ids(item.problem.current)
    return {
        name: item.points.get(ids[name], dataset["points"])
        for name, dataset in version.outline.items()
        if ids[name] not in left_out
    }


def worth_by_id(item: Item, version: ProblemVersion) -> dict[str, float]:
    """The points of each of the version's datasets, by its id."""
    ids = dataset_ids(version)
    return {ids[name]: points for name, points in worth_of(item, version).items()}


def total_of(item: Item, with_hidden: bool = True) -> float:
    """What the item's marks are out of."""
    return sum_of(worth_of(item, item.problem.current, with_hidden).values())


def set_points(item: Item, points: Mapping[str, float]) -> None:
    """Sets the points of the current version's datasets, which are given by name.

    They hold for results on every version, and datasets that the problem no longer has count 0.
    So no submission can score more than the total.
    """
    ids = dataset_ids(item.problem.current)
    earlier = [each for version in item.problem.published for each in dataset_ids(version).values()]
    item.points = dict.fromkeys(earlier, 0) | {ids[name]: points[name] for name in ids}


def sum_of(points: Iterable[float]) -> float:
    """Adds points up, to the two decimals that marks have."""
    return round(sum(points), 2) or 0  # never -0.0
