"""A published version's datasets, as grading reads them."""

from core.db.grading import ProblemVersion
from core.services import Services
from core.storage.blobs import BlobStore, DamagedBlobError
from problems.manifest import Dataset
from problems.problem import Problem
from problems.stored import StoredDataset
from sandbox.engine import Engine
from worker.grading.datasets import DatasetFiles, DatasetMaker, DataSource
from worker.kinds.streaming.pipeline import DataFile


def stored_data(
    services: Services, version: ProblemVersion, problem: Problem, engine: Engine
) -> DataSource:
    """Each dataset from its blobs, which are checked first."""
    blobs = services.blobs

    def files_of(dataset: Dataset) -> DatasetFiles:
        if dataset.name not in version.datasets:  # just published: do not wait for the others
            return DatasetMaker(problem, engine, services.settings.dataset_cache)(dataset)
        stored = StoredDataset.model_validate(version.datasets[dataset.name])
        try:
            return _checked(dataset.name, stored, blobs)
        except DamagedBlobError:
            _make_again(problem, dataset, engine, blobs)
            return _checked(dataset.name, stored, blobs)

    return files_of


def _checked(dataset: str, stored: StoredDataset, blobs: BlobStore) -> DatasetFiles:
    inputs = {
        name: DataFile(blobs.path(file.blob, f"{dataset}/{file.name}"), file.name)
        for name, file in stored.inputs.items()
    }
    expected = blobs.path(stored.expected.blob, f"{dataset}/{stored.expected.name}")
    return DatasetFiles(inputs, expected)


def _make_again(problem: Problem, dataset: Dataset, engine: Engine, blobs: BlobStore) -> None:
    """Mends generated files, of which nobody holds a copy, if they come out the very same."""
    with engine.workspace.folder() as folder:
        remade = DatasetMaker(problem, engine, folder)(dataset)
        for path in (remade.expected, *(file.path for file in remade.inputs.values())):
            blobs.put_file(path)
