"""Which files a side file has when it is a folder."""

import re
from collections.abc import Collection, Iterator

from problems.input_folders import plain_folder
from problems.key_types import FILE_PATTERN, SideFiles
from problems.manifest import named_files
from problems.problem import Problem, is_junk

MAX_SIDE_FOLDER_FILES = 200
"""In all the side folders of one dataset. A jail holds a copy of each file, or a link to it."""
MAX_SIDE_FOLDER_DEPTH = 4


def with_side_folders_listed(problem: Problem) -> Problem:
    """Copies a problem with each side folder's files in its place, named as `words/en.txt` is.

    Every problem is opened so. What runs or copies one therefore meets only files.
    """
    manifest = problem.manifest
    typed = (path for each in manifest.dataset for path in manifest.side_files_of(each).values())
    if all(path in problem.files for path in typed):
        return problem
    datasets = tuple(
        each.model_copy(update={"side_files": _listed(each.side_files, problem.files)})
        for each in manifest.dataset
    )
    shared = _listed(manifest.side_files, problem.files)
    return problem.with_settings(side_files=shared, dataset=datasets)


def _listed(files: SideFiles, paths: Collection[str]) -> SideFiles:
    found = {}
    for name, typed in named_files(files).items():
        if typed in paths:
            found[name] = typed
        else:
            for within in files_within(typed, paths):
                found[f"{name}/{within}"] = f"{plain_folder(typed)}/{within}"
    return found


def files_within(typed: str, paths: Collection[str]) -> list[str]:
    """Names a side folder's files from the folder down, but for those that begin with a dot."""
    prefix = f"{plain_folder(typed)}/"
    within = (path.removeprefix(prefix) for path in paths if path.startswith(prefix))
    return sorted(name for name in within if "/." not in f"/{name}" and not is_junk(name))


def side_folder_complaints(typed: str, paths: Collection[str]) -> Iterator[str]:
    """Says why a folder of a problem cannot be a side file."""
    names = files_within(typed, paths)
    if not names:
        yield f"`{typed}` holds no file whose name does not begin with a dot. Add one."
    elif deep := next((name for name in names if name.count("/") >= MAX_SIDE_FOLDER_DEPTH), None):
        yield (
            f"`{typed}` holds `{deep}`, and a side folder may have {MAX_SIDE_FOLDER_DEPTH} levels. "
            "Move the file up."
        )
    elif odd := next((name for name in names if not _is_plain(name)), None):
        yield f"`{typed}` holds {odd!r}. Give it a name of letters, digits, dots, - and _."


def _is_plain(name: str) -> bool:
    return all(re.fullmatch(FILE_PATTERN, part) for part in name.split("/"))
