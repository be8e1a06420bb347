"""Which files an input has when it is a folder. The rules are Hadoop's."""

import posixpath
from collections.abc import Collection, Iterator

from problems.problem import is_junk

MAX_FOLDER_FILES = 200
"""Each file takes a map task of its own, and Spark writes as many part files by default."""


def is_read(name: str) -> bool:
    """Whether a job reads this entry of a folder. It skips the likes of `_SUCCESS` and `.crc`."""
    return not any(part.startswith(("_", ".")) or is_junk(part) for part in name.split("/"))


def plain_folder(typed: str) -> str:
    """Gives `data` for a folder that was typed as `data/`, `./data` or `data\\`."""
    return posixpath.normpath(typed.replace("\\", "/"))


def is_folder(typed: str, paths: Collection[str]) -> bool:
    """Whether something typed as a path is a folder that holds one of a problem's `paths`."""
    folder = plain_folder(typed)
    if folder == ".":
        return typed != ""
    return typed not in paths and any(path.startswith(f"{folder}/") for path in paths)


def folder_entries(typed: str, paths: Collection[str]) -> list[str]:
    """Names the files that a job reads in a folder of a problem, in order, by their paths in it."""
    prefix = f"{plain_folder(typed)}/"
    within = (path.removeprefix(prefix) for path in paths if path.startswith(prefix))
    return sorted(filter(is_read, within))


def input_paths(typed: str, paths: Collection[str]) -> list[str]:
    """Lists the paths that an input reads: its own if it is a file, or else its folder's files."""
    if typed in paths:
        return [typed]
    return [f"{plain_folder(typed)}/{name}" for name in folder_entries(typed, paths)]


def folder_complaints(
    folder: str, entries: Collection[str], takes_subfolders: bool = False
) -> Iterator[str]:
    """Says why a folder cannot be an input, given its entries as `folder_entries` names them."""
    subfolders = [name.partition("/")[0] for name in entries if "/" in name]
    if not entries:
        yield (
            f"`{folder}` holds no file to read. Add one whose name starts with neither `_` nor "
            "`.`, since Hadoop skips those."
        )
    elif subfolders and not takes_subfolders:
        yield (
            f"`{folder}` holds the folder `{subfolders[0]}/`, and Hadoop reads no folder within a "
            "folder. Move its files up, or name it as an input of its own."
        )
    elif len(entries) > MAX_FOLDER_FILES:
        yield (
            f"`{folder}` holds {len(entries):,} files, and a folder may hold {MAX_FOLDER_FILES}. "
            "Join some of them."
        )
    elif odd := next((name for name in entries if not _is_usable(name)), None):
        yield (
            f"`{folder}` holds {odd!r}. Rename it without `:`, `\\` or any character that cannot "
            "be printed."
        )


def _is_usable(name: str) -> bool:
    """Whether a file can keep its name in Hadoop's paths, and in a zip on any system."""
    return name.isprintable() and ":" not in name and "\\" not in name
