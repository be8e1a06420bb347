"""A problem as a student may have it: its visible data, and no solution or generator."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from core.storage.blobs import BlobStore
from problems.manifest import Manifest
from problems.problem import MANIFEST, STATEMENT, Problem
from problems.stored import StoredDataset


def can_be_checked_offline(manifest: Manifest) -> bool:
    """Not if that would take an instructor's script."""
    has_data = any(dataset.visible for dataset in manifest.dataset)
    return has_data and not manifest.supplied and not manifest.compare.checker


def student_copy(
    problem: Problem, datasets: Mapping[str, Any], blobs: BlobStore
) -> dict[str, Path | bytes]:
    """The manifest is written anew, so not even an instructor's comment goes with it."""
    manifest, files = problem.manifest, dict[str, Path | bytes]()
    private = {"seed", "validator", "side_files", "dataset"}
    table = manifest.model_dump(mode="json", exclude=private, exclude_unset=True)
    table["dataset"] = []
    for dataset in [each for each in manifest.dataset if each.visible]:
        stored, folder = (
            StoredDataset.model_validate(datasets[dataset.name]),
            f"data/{dataset.name}",
        )
        inputs = {name: f"{folder}/{name}/{file.name}" for name, file in stored.inputs.items()}
        files |= {inputs[name]: blobs.path(file.blob) for name, file in stored.inputs.items()}
        side_files = manifest.side_files_of(dataset)
        files |= {f"{folder}/side.files/{name}": problem.files[p] for name, p in side_files.items()}
        files[f"{folder}/expected.txt"] = blobs.path(stored.expected.blob)
        public = {"name", "visible", "points", "args", "threshold"}
        entry = dataset.model_dump(mode="json", include=public, exclude_unset=True)
        entry |= {"input": inputs, "expected": f"{folder}/expected.txt"}
        entry["side_files"] = [f"{folder}/side.files/{name}" for name in side_files]
        table["dataset"].append(entry)
    if STATEMENT in problem.files:
        files[STATEMENT] = problem.files[STATEMENT]
    if can_be_checked_offline(manifest):
        files[MANIFEST] = tomlkit.dumps(table).encode()
    return files
