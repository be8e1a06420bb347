"""Chooses the dataset that is traced, and the one that is run again under other schedules.

The choice rests on sizes and never on a result. So a run that is resumed chooses as it did
before, and nothing that a student sees depends on how a hidden dataset went.
"""

from collections.abc import Sequence
from functools import cached_property

from core.jobs.limits import MB
from problems.dataset import Dataset
from problems.manifest import Manifest
from worker.grading.data_files import input_size
from worker.grading.datasets import DataSource
from worker.grading.execution import SMALL

# Only a visible dataset can show a student what went wrong, which is worth this much more input.
WORTH_SHOWING = 16 * MB


class DatasetChoice:
    """Picks those datasets for one run, measuring each at most once."""

    def __init__(self, manifest: Manifest, data: DataSource) -> None:
        self._manifest = manifest
        self._data = data
        self._visible = [dataset for dataset in manifest.dataset if dataset.visible]
        self._sizes: dict[str, int] = {}

    def is_traced(self, dataset: Dataset) -> bool:
        """Whether it is the first small, visible dataset."""
        if not dataset.visible:
            return False
        up_to_it = self._visible[: self._visible.index(dataset) + 1]
        return self._first_small(up_to_it) == dataset

    def is_varied(self, dataset: Dataset) -> bool:
        """Whether it is the one dataset that is run again, if the problem varies schedules."""
        return self._manifest.vary_schedules and dataset == self._varied

    @cached_property
    def _varied(self) -> Dataset:
        if self._visible:
            cheapest = self._cheapest(self._visible)
            if self._size(cheapest) <= WORTH_SHOWING:
                return cheapest
        return self._cheapest(self._manifest.dataset)

    def _cheapest(self, datasets: Sequence[Dataset]) -> Dataset:
        """Picks the first small one or else the smallest, since measuring may mean generating."""
        return self._first_small(datasets) or min(datasets, key=self._size)

    def _first_small(self, datasets: Sequence[Dataset]) -> Dataset | None:
        return next((each for each in datasets if self._size(each) <= SMALL), None)

    def _size(self, dataset: Dataset) -> int:
        if dataset.name not in self._sizes:
            self._sizes[dataset.name] = input_size(self._data(dataset).inputs, WORTH_SHOWING)
        return self._sizes[dataset.name]
