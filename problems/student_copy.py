"""A problem as a student may have it: its visible data, and no solution or generator."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from core.storage.blobs import BlobStore
from problems.criteria import checkers_of
from problems.dataset import Dataset
from problems.manifest import Manifest, top_of
from problems.pictures import shown_files
from problems.pinned_files import ALL_PINNED
from problems.problem import MANIFEST, STATEMENT, Problem
from problems.stored import StoredDataset, input_of


def can_be_checked_offline(manifest: Manifest) -> bool:
    """Whether a student's copy, which has no instructor's script, is enough to grade with."""
    has_data = any(dataset.visible for dataset in manifest.dataset)
    return has_data and not manifest.supplied and not checkers_of(manifest)


def student_copy(
    problem: Problem, datasets: Mapping[str, Any], blobs: BlobStore
) -> dict[str, Path | bytes]:
    """Gives the files of a student's copy, by their paths. `datasets` are a version's stored ones.

    The manifest is written anew from the keys that are listed as public, so neither a key that is
    added later nor an instructor's comment goes with it.
    """
    manifest = problem.manifest
    files: dict[str, Path | bytes] = {}
    table = _public_part(manifest)
    table["dataset"] = []
    for dataset in manifest.dataset:
        if dataset.visible:
            stored = StoredDataset.model_validate(datasets[dataset.name])
            entry, dataset_files = _copy_of_dataset(problem, dataset, stored, blobs)
            table["dataset"].append(entry)
            files |= dataset_files
    if STATEMENT in problem.files:
        files[STATEMENT] = problem.files[STATEMENT]
        # The copy's own data comes first, should a picture have the same path.
        files = {path: problem.files[path] for path in shown_files(problem)} | files
    if can_be_checked_offline(manifest):
        files[MANIFEST] = tomlkit.dumps(table).encode()
        for pinned in ALL_PINNED:
            if pinned.stored_as in datasets:
                files[pinned.lock_file] = problem.files[pinned.lock_file]
    return files


def _public_part(table: Manifest | Dataset) -> dict[str, Any]:
    return table.model_dump(mode="json", include=table.public_keys(), exclude_unset=True)


def _copy_of_dataset(
    problem: Problem, dataset: Dataset, stored: StoredDataset, blobs: BlobStore
) -> tuple[dict[str, Any], dict[str, Path]]:
    """Gives a dataset's entry in the copy's manifest, and the files that it names."""
    folder = f"data/{dataset.name}"
    files: dict[str, Path] = {}
    inputs = {}
    for key, file in stored.inputs.items():
        name = input_of(key)
        file_or_folder = file.name.partition("/")[0]
        inputs[name] = f"{folder}/{name}/{file_or_folder}"
        files[f"{folder}/{name}/{file.name}"] = blobs.path(file.blob)
    side_folder = f"{folder}/side.files"
    for name, path in problem.side_files_of(dataset).items():
        files[f"{side_folder}/{name}"] = path
    tops = dict.fromkeys(map(top_of, problem.manifest.side_files_of(dataset)))
    sides = [f"{side_folder}/{name}" for name in tops]
    expected = f"{folder}/expected.txt"
    files[expected] = blobs.path(stored.expected.blob)
    entry = _public_part(dataset)
    entry.update(input=inputs, expected=expected, side_files=sides)
    if stored.cpu_seconds:
        entry["cpu_seconds"] = stored.cpu_seconds
    for name, file in stored.criteria.items():
        files[f"{folder}/{file.name}"] = blobs.path(file.blob)
        settings = entry.setdefault("criteria", {}).setdefault(name, {})
        settings["expected"] = f"{folder}/{file.name}"
    return entry, files
