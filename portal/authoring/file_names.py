"""Gives uploaded files the names that they have in a draft."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from core.text.display import counted, listed, one_row
from core.uploads.unpack import Source
from portal.web.exceptions import FormError
from problems.input_folders import folder_complaints, is_read
from problems.problem import is_junk
from problems.side_folders import MAX_SIDE_FOLDER_FILES, side_folder_complaints

_MAX_NAME = 100
_MAX_PATH = 250
_MAX_NAMED = 5


@dataclass(frozen=True)
class Folder:
    """The files of an upload that make one folder."""

    name: str
    """What it was called on the sender's computer, or "" for files that were chosen singly."""
    files: dict[str, Source]
    """By their paths within it."""
    remarks: list[str]


def safe_name(uploaded_name: str) -> str:
    """Makes a plain file name of an upload's. A long one keeps its end, for the extension."""
    name = re.sub(r"[^A-Za-z0-9._-]+", "_", PurePosixPath(uploaded_name).name)
    return name[-_MAX_NAME:].lstrip(".-") or "file"


def renaming_remarks(new_names: Mapping[str, str], is_side_file: bool) -> list[str]:
    """Says which files have another name in the draft than they came with."""
    renames = [f"`{one_row(old)}` is now `{new}`" for old, new in new_names.items() if old != new]
    if not renames:
        return []
    remarks = [f"A name may hold only letters, digits, dots, - and _, so {_some_of(renames)}."]
    return [*remarks, "Scripts must use the new name."] if is_side_file else remarks


def input_folder(uploads: Sequence[Source], takes_subfolders: bool) -> Folder:
    """Names the files of an input, without those that Hadoop would skip."""
    top, by_path = _below_top(uploads)
    # A subfolder keeps its name, since Spark reads `city=New York` as data.
    new_paths = {
        path: str(PurePosixPath(path).with_name(safe_name(path).lstrip("_") or "file"))
        for path in by_path
        if is_read(path)
    }
    for complaint in folder_complaints("This folder", list(new_paths.values()), takes_subfolders):
        raise FormError(complaint.replace("`This folder`", "This folder"))
    return _folder(top, by_path, new_paths, is_side_file=False)


def side_folder(uploads: Sequence[Source]) -> Folder:
    """Names the files of a side folder, without those whose names begin with a dot."""
    top, by_path = _below_top(uploads)
    new_paths = {
        path: "/".join(map(safe_name, path.split("/")))
        for path in by_path
        if "/." not in f"/{path}" and not is_junk(path)
    }
    if len(new_paths) > MAX_SIDE_FOLDER_FILES:
        raise FormError(f"A side folder may hold {MAX_SIDE_FOLDER_FILES} files. Join some of them.")
    paths = [f"This folder/{path}" for path in new_paths.values()]
    for complaint in side_folder_complaints("This folder", paths):
        raise FormError(complaint.replace("`This folder`", "This folder"))
    return _folder(top, by_path, new_paths, is_side_file=True)


def _below_top(uploads: Sequence[Source]) -> tuple[str, dict[str, Source]]:
    """Finds the folder that all the files lie in, if any, and their paths below it."""
    paths = [[part for part in each.name.split("/") if part] or ["file"] for each in uploads]
    has_top = all(len(parts) > 1 and parts[0] == paths[0][0] for parts in paths)
    by_path = {}
    for parts, upload in zip(paths, uploads, strict=True):
        path = "/".join(parts[1:] if has_top else parts)
        if path in by_path:
            raise _clash(path)
        if len(path.rpartition("/")[0].encode()) > _MAX_PATH:
            raise FormError(f"The path of `{one_row(parts[-1][-80:])}` is too long. Move it up.")
        by_path[path] = upload
    return paths[0][0] if has_top else "", by_path


def _folder(
    top: str, by_path: Mapping[str, Source], new_paths: Mapping[str, str], is_side_file: bool
) -> Folder:
    subfolders = {str(each) for path in new_paths.values() for each in PurePosixPath(path).parents}
    files = {}
    for path, new_path in new_paths.items():
        if new_path in files or new_path in subfolders:
            raise _clash(new_path)
        files[new_path] = by_path[path]
    remarks = renaming_remarks(new_paths, is_side_file)
    if skipped := [f"`{one_row(path)}`" for path in by_path if path not in new_paths]:
        remarks.append(f"Left out, since no job would read it: {_some_of(skipped)}.")
    return Folder(top, files, remarks)


def _clash(path: str) -> FormError:
    return FormError(f"Two of these files would be called `{one_row(path)}`. Rename one.")


def _some_of(words: list[str]) -> str:
    more = [counted(len(words) - _MAX_NAMED, "other")] if len(words) > _MAX_NAMED else []
    return listed([*words[:_MAX_NAMED], *more])
