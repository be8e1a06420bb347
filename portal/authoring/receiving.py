"""Stores what an instructor drops or imports: a folder's files, loose files, or zips."""

import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from core.jobs.limits import MB
from core.storage.blobs import BlobStore
from core.uploads.archive import folder_for, is_named_as_archive
from core.uploads.errors import UploadError
from core.uploads.members import check_totals, member_path
from core.uploads.unpack import Source, shown_name
from portal.authoring.staging import StagedFiles
from problems.errors import ProblemError
from problems.guessing.folder import common_folder, made_by_tools
from problems.loader import parse_manifest
from problems.package import MAX_UNPACKED, problem_folders, unpack_zip, within_problem
from problems.problem import MANIFEST, is_junk
from problems.toml_limits import MAX_MANIFEST

MAX_FILES = 2000
"""In a folder without a `problem.toml`, but for what tools made."""
_MAX_PATH = 500
_THE_UPLOAD = "The upload"


def receive_package(blobs: BlobStore, package: Source) -> StagedFiles:
    """Stores a zip of a problem's folder, finished or not."""
    name = shown_name(package.name)
    with tempfile.TemporaryDirectory() as scratch:
        return _as_it_is(blobs, name, _unzipped(package, Path(scratch), MAX_UNPACKED))


def receive_drop(blobs: BlobStore, sources: Sequence[Source]) -> StagedFiles:
    """Stores a drop. If that is a problem already, the files have `problem.toml` at their top."""
    files = _by_path(sources)
    name = _THE_UPLOAD
    with tempfile.TemporaryDirectory() as scratch:
        if len(files) == 1 and is_named_as_archive(path := next(iter(files))):
            name = shown_name(path)
            files = _unzipped(files[path], Path(scratch), MAX_UNPACKED)
        if problem_folders(files):
            return _as_it_is(blobs, name, files)
        return _to_be_guessed(blobs, name, _with_zips_opened(files, Path(scratch)))


def _by_path(sources: Sequence[Source]) -> dict[str, Source]:
    files = {}
    for source in sources:
        path = member_path(_THE_UPLOAD, source.name)
        if path in files or not path.isprintable():
            raise UploadError(f"The upload holds {path[:100]!r} twice, or under a broken name.")
        if path and not is_junk(path):
            files[path] = source
    if not files:
        raise UploadError("Drop a folder, or choose its files or a zip of it.")
    return files


def _unzipped(source: Source, scratch: Path, most: int) -> dict[str, Source]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    with source.open() as file:
        unpacked = unpack_zip(shown_name(source.name), file, folder, most)
    return {path: Source(path, place) for path, place in unpacked.items()}


def _with_zips_opened(files: Mapping[str, Source], scratch: Path) -> dict[str, Source]:
    """Takes a zip such as `data.zip` as the folder `data`. A zip within that stays shut."""
    opened = dict(files)
    size = 0
    for path, source in files.items():
        if not path.lower().endswith(".zip") or made_by_tools(path):
            continue
        try:
            inner = _unzipped(source, scratch, MAX_UNPACKED - size)
        except UploadError:  # it is listed as left out, and so are any after it
            break
        if problem_folders(inner):  # an export that lies beside its sources
            continue
        size += sum(
            each.content.stat().st_size for each in inner.values() if isinstance(each.content, Path)
        )
        check_totals(_THE_UPLOAD, len(opened) + len(inner), size, MAX_UNPACKED)
        home = folder_for(path)
        repeated = f"{home.rpartition('/')[2]}/"
        del opened[path]
        for within, each in inner.items():
            opened.setdefault(f"{home}/{within.removeprefix(repeated)}", each)
    return opened


def _as_it_is(blobs: BlobStore, name: str, files: Mapping[str, Source]) -> StagedFiles:
    """Stores a problem's folder. Only its manifest must be right, as in any draft."""
    own = within_problem(name, files)
    if MANIFEST not in own:
        raise ProblemError(
            f"{name} holds no {MANIFEST}. To have one guessed, drop it under “New problem”."
        )
    with own[MANIFEST].open() as file:
        parse_manifest(file.read(MAX_MANIFEST + 1))
    return StagedFiles(name=name, files=_stored(blobs, own))


def _to_be_guessed(blobs: BlobStore, name: str, files: Mapping[str, Source]) -> StagedFiles:
    top = common_folder(files)
    within = {path.removeprefix(top): source for path, source in files.items()}
    by_tools = {path: made for path in within if (made := made_by_tools(path))}
    kept = {path: source for path, source in within.items() if path not in by_tools}
    if not kept:
        raise UploadError(
            f"{name} holds only what tools made. Drop a statement, data and a solution."
        )
    if len(kept) > MAX_FILES:
        raise UploadError(f"{name} holds over {MAX_FILES:,} files. Drop only one problem's folder.")
    if long := next((path for path in kept if len(path) > _MAX_PATH), None):
        raise UploadError(
            f"{shown_name(long)} has a path of over {_MAX_PATH} characters. Shorten it."
        )
    folder_name = top.strip("/").rpartition("/")[2] or (
        "" if name == _THE_UPLOAD else folder_for(name)
    )
    skipped = tuple(dict.fromkeys(map(shown_name, by_tools.values())))
    return StagedFiles(name=folder_name, files=_stored(blobs, kept), skipped=skipped)


def _stored(blobs: BlobStore, files: Mapping[str, Source]) -> dict[str, str]:
    stored = {}
    for path, source in files.items():
        with source.open() as file:
            stored[path] = blobs.put_blocks(iter(partial(file.read, MB), b""))
    return stored
