"""Opens what the database names for grading: a version, its datasets and a submission."""

from collections.abc import Callable
from pathlib import Path

from core.db.grading import ProblemVersion, Submission
from core.services import Services
from core.storage.blobs import BlobStore, DamagedBlobError
from problems.criteria import expected_name
from problems.dataset import Dataset
from problems.pinned_files import files_with_pins
from problems.problem import Problem
from problems.stored import StoredDataset, StoredFile, stored_problem
from sandbox.streaming.engine import Engine
from worker.grading.data_files import DataFile
from worker.grading.datasets import DatasetFiles, DatasetMaker, DataSource
from worker.grading.flat_inputs import flattened, gathered
from worker.grading.runner import Runner
from worker.kinds.table import runner_for
from worker.languages.language import Files
from worker.runtime.pinned_engine import pinned_engine


def open_version(
    services: Services, version: ProblemVersion, slot_engine: Callable[[], Engine]
) -> tuple[Problem, Runner]:
    """Gives a version's problem, and a runner on the engine and the Python that it is pinned to."""
    problem = stored_problem(files_with_pins(version.files, version.datasets), services.blobs)
    manifest = problem.manifest
    engine = pinned_engine(
        services, version.id, manifest.python, slot_engine(), framework=manifest.framework
    )
    return problem, runner_for(manifest, engine)


def read_submission(submission: Submission, blobs: BlobStore) -> Files:
    """Reads a submission's files from their blobs."""
    return {name: blobs.read(blob, name) for name, blob in submission.scripts.items()}


def stored_data(
    services: Services,
    version: ProblemVersion,
    problem: Problem,
    runner: Runner,
    needs_limits: bool = False,
) -> DataSource:
    """Gives each dataset from its blobs, which are checked first.

    One that is not stored yet is made here, with its time limit only if the caller `needs_limits`.
    """
    blobs = services.blobs

    def files_of(dataset: Dataset) -> DatasetFiles:
        if dataset.name not in version.datasets:  # just published: do not wait for the others
            cache = services.settings.dataset_cache
            return DatasetMaker(problem, runner, cache, scales_limits=needs_limits)(dataset)
        stored = StoredDataset.model_validate(version.datasets[dataset.name])
        try:
            return _checked(dataset.name, stored, blobs)
        except DamagedBlobError:
            _make_again(problem, dataset, runner, blobs)
            return _checked(dataset.name, stored, blobs)

    return files_of


def store_dataset(files: DatasetFiles, blobs: BlobStore) -> StoredDataset:
    """Puts each file of a dataset in a blob, and gives what a version's row keeps of them."""

    def stored(name: str, path: Path) -> StoredFile:
        digest = path.name if blobs.folder in path.parents else blobs.put_file(path)
        return StoredFile(name=name, blob=digest, size=path.stat().st_size)

    inputs = {key: stored(file.name, file.path) for key, file in flattened(files.inputs).items()}
    criteria = {name: stored(expected_name(name), path) for name, path in files.criteria.items()}
    expected = stored("expected.txt", files.expected)
    return StoredDataset(
        inputs=inputs, expected=expected, criteria=criteria, cpu_seconds=files.cpu_seconds
    )


def _checked(dataset: str, stored: StoredDataset, blobs: BlobStore) -> DatasetFiles:
    def path_of(file: StoredFile) -> Path:
        return blobs.path(file.blob, f"{dataset}/{file.name}")

    files = {key: DataFile(path_of(file), file.name) for key, file in stored.inputs.items()}
    criteria = {name: path_of(file) for name, file in stored.criteria.items()}
    return DatasetFiles(gathered(files), path_of(stored.expected), criteria, stored.cpu_seconds)


def _make_again(problem: Problem, dataset: Dataset, runner: Runner, blobs: BlobStore) -> None:
    """Repairs generated files, of which nobody holds a copy, if they come out the very same."""
    with runner.sandbox.workspace.folder() as folder:
        remade = DatasetMaker(problem, runner, folder)(dataset)
        inputs = [file.path for file in flattened(remade.inputs).values()]
        for path in (remade.expected, *remade.criteria.values(), *inputs):
            blobs.put_file(path)
