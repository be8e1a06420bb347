"""A problem whose files are blobs."""

import functools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from core.base import Frozen
from core.storage.blobs import BlobStore
from problems.criteria import scored_criteria
from problems.loader import parse_manifest
from problems.manifest import Manifest
from problems.problem import MANIFEST, Problem
from problems.side_folders import with_side_folders_listed


class StoredFile(Frozen):
    """A file of a dataset: the name that scripts and students see, and its blob."""

    name: str
    """In an input that is a folder, it begins with the folder's name and a slash."""
    blob: str
    size: int


class StoredDataset(Frozen):
    """A dataset's files, once they have been made."""

    inputs: dict[str, StoredFile]
    """Each file by its input's name or, if the input is a folder, by its `file_key`."""
    expected: StoredFile
    criteria: dict[str, StoredFile] = Field(default_factory=dict, exclude_if=lambda some: not some)
    """The expected values of each criterion, by its name."""
    cpu_seconds: float | None = Field(default=None, exclude_if=lambda seconds: seconds is None)
    """The time limit that was scaled from the reference's time, once for all workers."""


def time_limits_of(manifest: Manifest, stored: Mapping[str, Any]) -> dict[str, float]:
    """Gives each dataset's limit on CPU time, by its name. `stored` are a version's datasets."""
    return {
        dataset.name: dataset.cpu_seconds
        or stored.get(dataset.name, {}).get("cpu_seconds")
        or manifest.limits.cpu_seconds
        for dataset in manifest.dataset
    }


def file_key(input_name: str, file_name: str) -> str:
    """Gives the key of one file of an input that is a folder. No input's name has a colon."""
    return f"{input_name}:{file_name}"


def input_of(key: str) -> str:
    """Names the input to which the file with this key belongs."""
    return key.partition(":")[0]


def store_problem(problem: Problem, blobs: BlobStore) -> dict[str, str]:
    """Stores a problem's files, and gives the blob of each by its path."""
    return {name: blobs.put_file(path) for name, path in problem.files.items()}


class _CheckedFiles(Mapping[str, Path]):
    """Each file's path. A file is fetched and checked when it is asked for, and not before."""

    def __init__(self, files: Mapping[str, str], blobs: BlobStore) -> None:
        self._files = files
        self._blobs = blobs

    def __getitem__(self, name: str) -> Path:
        return self._blobs.path(self._files[name], name)

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


_parsed = functools.lru_cache(64)(parse_manifest)


def stored_problem(files: Mapping[str, str], blobs: BlobStore) -> Problem:
    """Opens a problem from the blob of each of its paths."""
    manifest = _parsed(blobs.read(files[MANIFEST], MANIFEST))
    problem = Problem(manifest, _CheckedFiles(files, blobs))
    return with_side_folders_listed(problem).with_visible_first()


def stored_manifest(files: Mapping[str, str], blobs: BlobStore) -> Manifest:
    return stored_problem(files, blobs).manifest


def outline_of(manifest: Manifest) -> dict[str, dict[str, float | bool]]:
    """Gives all that has points, and whether it is visible, as a version's row keeps them.

    Each dataset is followed by those of its criteria that have points of their own.
    """
    outline: dict[str, dict[str, float | bool]] = {}
    for dataset in manifest.dataset:
        outline[dataset.name] = {"points": dataset.points, "visible": dataset.visible}
        for scored in scored_criteria(manifest, dataset):
            outline[scored.name] = {"points": scored.points, "visible": dataset.visible}
    return outline
