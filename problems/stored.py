"""A problem whose files are blobs."""

import functools
from collections.abc import Iterator, Mapping
from pathlib import Path

from core.base import Frozen
from core.storage.blobs import BlobStore
from problems.loader import parse_manifest
from problems.manifest import Manifest
from problems.problem import MANIFEST, Problem


class StoredFile(Frozen):
    name: str
    blob: str
    size: int


class StoredDataset(Frozen):
    inputs: dict[str, StoredFile]
    expected: StoredFile


def store_problem(problem: Problem, blobs: BlobStore) -> dict[str, str]:
    return {name: blobs.put_file(path) for name, path in problem.files.items()}


class _CheckedFiles(Mapping[str, Path]):
    """Each file's path. A file is fetched and checked when it is asked for, and not before."""

    def __init__(self, files: Mapping[str, str], blobs: BlobStore) -> None:
        self._files, self._blobs = files, blobs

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
    manifest = _parsed(blobs.read(files[MANIFEST], MANIFEST))
    return Problem(manifest, _CheckedFiles(files, blobs)).with_visible_first()


def stored_manifest(files: Mapping[str, str], blobs: BlobStore) -> Manifest:
    return stored_problem(files, blobs).manifest


def outline_of(manifest: Manifest) -> dict[str, dict[str, float | bool]]:
    return {
        each.name: {"points": each.points, "visible": each.visible} for each in manifest.dataset
    }
