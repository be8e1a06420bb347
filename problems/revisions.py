"""Compares two versions of a problem: which datasets were renamed, and whether grading differs."""

import posixpath

from core.course.points import dataset_ids
from core.db.grading import ProblemVersion
from core.storage.blobs import BlobStore, DamagedBlobError
from problems.input_folders import input_paths
from problems.loader import parse_manifest
from problems.manifest import Dataset, Manifest
from problems.problem import MANIFEST, REFERENCE
from problems.stored import StoredDataset, file_key, stored_manifest


def renamed_datasets(new: ProblemVersion, blobs: BlobStore) -> dict[str, str]:
    """Finds the datasets that a version to be published renames: each old name by its new one.

    A name that has gone and one that has come are the same dataset if their files are the same, or
    else if they stand in the same place.
    """
    if not new.problem.published:
        return {}
    old = new.problem.current
    try:
        before = _datasets_as_written(old, blobs)
        after = _datasets_as_written(new, blobs)
    except DamagedBlobError:  # publishing is how a damaged version is replaced
        return {}
    gone = [each for each in before if each.name not in new.outline]
    added = [each for each in after if each.name not in old.outline]
    old_names: dict[str, str] = {}
    for dataset in added:
        same = [each for each in gone if _source_of(each, old) == _source_of(dataset, new)]
        if same:
            old_names[dataset.name] = same[0].name
            gone.remove(same[0])
    if len(after) >= len(before):  # or the later ones have moved up, and places say nothing
        for earlier, dataset in zip(before, after, strict=False):
            is_unmatched = earlier in gone and dataset in added and dataset.name not in old_names
            if is_unmatched and earlier.visible == dataset.visible:
                old_names[dataset.name] = earlier.name
    return old_names


def grade_alike(old: ProblemVersion, new: ProblemVersion, blobs: BlobStore) -> bool:
    """Whether two versions have the same data and rules, whatever their names and points."""
    try:
        return old is new or _grading_of(old, blobs) == _grading_of(new, blobs)
    except DamagedBlobError:
        return False


def _datasets_as_written(version: ProblemVersion, blobs: BlobStore) -> tuple[Dataset, ...]:
    return parse_manifest(blobs.read(version.files[MANIFEST], MANIFEST)).dataset


def _source_of(dataset: Dataset, version: ProblemVersion) -> object:
    """Gathers what a dataset's inputs are made from, wherever they lie in the problem."""
    generated = None
    if generator := dataset.generator:
        generated = (version.files[generator.script], generator.args, generator.inputs)
    return _given_blobs(dataset, version), generated, dataset.arguments


def _given_blobs(dataset: Dataset, version: ProblemVersion) -> dict[str, str]:
    """Gives the blob of each input file that is not generated, by its key in a `StoredDataset`."""
    blobs = {}
    for name, typed in dataset.given_inputs.items():
        for path in input_paths(typed, version.files):
            key = name if path == typed else file_key(name, posixpath.basename(path))
            blobs[key] = version.files[path]
    return blobs


def _grading_of(version: ProblemVersion, blobs: BlobStore) -> object:
    """Gathers all that a verdict depends on."""
    files = version.files
    manifest = stored_manifest(files, blobs)
    ids = dataset_ids(version)
    checker = manifest.compare.checker
    return (
        manifest.model_dump(exclude={"title", "seed", "validator", "side_files", "dataset"}),
        files[checker] if checker else None,
        [files.get(f"{REFERENCE}/{script}") for script in manifest.supplied],
        [(ids.get(each.name), _data_of(each, manifest, version)) for each in manifest.dataset],
    )


def _data_of(dataset: Dataset, manifest: Manifest, version: ProblemVersion) -> object:
    files = version.files
    if dataset.name in version.datasets:
        made = StoredDataset.model_validate(version.datasets[dataset.name])
        inputs = {key: file.blob for key, file in made.inputs.items()}
        expected = made.expected.blob
    else:  # a bundled problem is published before its datasets are made
        inputs = _given_blobs(dataset, version)
        expected = files.get(dataset.expected or "", "")
    side_files = {name: files[path] for name, path in manifest.side_files_of(dataset).items()}
    return inputs, expected, side_files, dataset.visible, dataset.own_settings
