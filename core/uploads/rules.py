"""What a problem takes from an upload, and the name that each such file is graded under.

An upload is a tree of files. A kind of job either matches its files to roles, such as `mapper.py`,
or takes the tree as it is.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from core.uploads.import_paths import files_seen_by, top_name
from core.uploads.modules import imported_files

# What common file systems allow for the name of one file or folder.
_MAX_NAME_BYTES = 255


@dataclass(frozen=True)
class UploadRules:
    """The files that a problem takes."""

    roles: Sequence[str] = ()
    """The scripts that a student hands in."""
    reserved: Collection[str] = ()
    """The names of the problem's own files, which no uploaded file may take."""
    helpers: Collection[str] = ()
    """Those of the roles that are only imported, and never run by themselves."""
    takes_whole_tree: bool = False
    """There are no roles, and every script is graded under its own path."""

    def graded_paths(self, files: Mapping[str, bytes], chosen: Mapping[str, str]) -> dict[str, str]:
        """Finds the path of each file that is graded, by the name that it is graded under.

        `chosen` is the path for each role. The files that those scripts import come with them.
        """
        if self.takes_whole_tree:
            return self._whole_tree(files)
        return {**chosen, **imported_files(files, chosen, self.reserved)}

    def take_by_exact_names(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Takes the files of a problem's own solution, whose names are never guessed at."""
        chosen = {role: role for role in self.roles if role in files}
        return {name: files[path] for name, path in self.graded_paths(files, chosen).items()}

    def files_in_jail_of(self, script: str, names: Collection[str]) -> dict[str, str]:
        """Lists the files that a script sees, without any that would hide one of the problem's own.

        It gives the name of each within the submission, by its name in the script's jail.
        """
        reserved = {top_name(name) for name in self.reserved}
        return {
            name: stored
            for name, stored in files_seen_by(script, names).items()
            if name in self.roles or top_name(name) not in reserved
        }

    def _whole_tree(self, paths: Collection[str]) -> dict[str, str]:
        """Names each path without the folders that all share, unless no jail could hold it."""
        parts = {path: _plain_parts(path) for path in paths}
        shared = _shared_folders(list(parts.values()))
        reserved = {top_name(name) for name in self.reserved}
        taken: dict[str, str] = {}
        # The shallowest first, so that a file wins over a folder of the same name.
        for path in sorted(paths, key=lambda path: len(parts[path])):
            name = PurePosixPath(*parts[path][shared:])
            is_too_long = any(len(part.encode()) > _MAX_NAME_BYTES for part in name.parts)
            is_in_the_way = any(str(place) in taken for place in (name, *name.parents))
            if not is_too_long and not is_in_the_way and top_name(str(name)) not in reserved:
                taken[str(name)] = path
        return taken


def _plain_parts(path: str) -> list[str]:
    """Splits a path into its folders and name, without any step that could lead out of a tree."""
    return [part for part in path.split("/") if part not in ("", ".", "..")]


def _shared_folders(paths: Sequence[list[str]]) -> int:
    """Counts the leading folders that all the paths have in common."""
    count = 0
    for folders in zip(*(parts[:-1] for parts in paths), strict=False):
        if len(set(folders)) > 1:
            break
        count += 1
    return count
