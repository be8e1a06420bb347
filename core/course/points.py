"""What each dataset of a problem is worth in an assignment."""

from collections.abc import Iterable

from core.db.assignments import Item
from core.db.grading import ProblemVersion


def dataset_ids(version: ProblemVersion) -> dict[str, str]:
    """By name, what identifies each dataset from one version to the next, even if renamed."""
    return {name: dataset.get("id", name) for name, dataset in version.outline.items()}


def worth_of(item: Item, version: ProblemVersion, with_hidden: bool = True) -> dict[str, float]:
    """The points of each dataset, by its name in that version."""
    ids = dataset_ids(version)
    return {
        name: item.points.get(ids[name], dataset["points"])
        for name, dataset in version.outline.items()
        if with_hidden or dataset["visible"]
    }


def sum_of(points: Iterable[float]) -> float:
    """Their sum, to the two decimals that marks have."""
    return round(sum(points), 2)
