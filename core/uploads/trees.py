"""Names the files of a tree so that any jail can hold them."""

from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from core.uploads.import_paths import top_name

# What common file systems allow for the name of one file or folder.
_MAX_NAME_BYTES = 255


def tree_names(paths: Collection[str], reserved: Collection[str] = ()) -> dict[str, str]:
    """Names each path without the folders that all share, unless no jail could hold it."""
    parts = {path: plain_parts(path) for path in paths}
    shared = shared_folders(list(parts.values()))
    reserved_tops = {top_name(name) for name in reserved}
    taken: dict[str, str] = {}
    # The shallowest first, so that a file wins over a folder of the same name.
    for path in sorted(paths, key=lambda path: len(parts[path])):
        name = PurePosixPath(*parts[path][shared:])
        is_too_long = any(len(part.encode()) > _MAX_NAME_BYTES for part in name.parts)
        is_in_the_way = any(str(place) in taken for place in (name, *name.parents))
        if not is_too_long and not is_in_the_way and top_name(str(name)) not in reserved_tops:
            taken[str(name)] = path
    return taken


def plain_parts(path: str) -> list[str]:
    """Splits a path into its folders and name, without any step that could lead out of a tree."""
    return [part for part in path.split("/") if part not in ("", ".", "..")]


def shared_folders(paths: Sequence[Sequence[str]]) -> int:
    """Counts the leading folders that all the paths have in common."""
    count = 0
    for folders in zip(*(parts[:-1] for parts in paths), strict=False):
        if len(set(folders)) > 1:
            break
        count += 1
    return count
