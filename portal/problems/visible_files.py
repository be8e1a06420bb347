"""Lists the files of a problem that students may download."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from posixpath import dirname

from core.db.grading import ProblemVersion
from core.storage.blobs import BlobStore
from problems.stored import StoredDataset, StoredFile, stored_manifest


@dataclass(frozen=True)
class DownloadGroup:
    """The files of an input that is a folder, or else files that are in no folder."""

    folder: str
    files: dict[int, StoredFile]
    """Each by its place in the dataset's list, which is how it is asked for."""

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files.values())


def visible_files(version: ProblemVersion, blobs: BlobStore) -> dict[str, list[StoredFile]]:
    """Lists the inputs, side files and expected output of each dataset that students may see."""
    manifest = stored_manifest(version.files, blobs)
    listing = {}
    for dataset in manifest.dataset:
        if dataset.visible and dataset.name in version.datasets:
            stored = StoredDataset.model_validate(version.datasets[dataset.name])
            side_files = []
            for name, path in manifest.side_files_of(dataset).items():
                blob = version.files[path]
                side_files.append(StoredFile(name=name, blob=blob, size=_size(blobs, blob)))
            expected = [stored.expected, *stored.criteria.values()]
            listing[dataset.name] = [*stored.inputs.values(), *side_files, *expected]
    return listing


def download_groups(files: Sequence[StoredFile]) -> list[DownloadGroup]:
    """Groups one dataset's list of files, so that a page can fold each folder away."""
    groups = []
    for folder, members in groupby(enumerate(files), lambda each: dirname(each[1].name)):
        groups.append(DownloadGroup(folder, dict(members)))
    return groups


def _size(blobs: BlobStore, blob: str) -> int:
    """Gives a blob's size, or 0 if it is missing, so that the page still takes uploads."""
    try:
        return blobs.location(blob).stat().st_size
    except FileNotFoundError:
        return 0
