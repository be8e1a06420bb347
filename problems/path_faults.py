"""Faults in the files that `problem.toml` names by path."""

from collections.abc import Iterator
from pathlib import Path

from core.uploads.mend import UTF16_BOMS
from problems.input_folders import (
    folder_complaints,
    folder_entries,
    input_paths,
    is_folder,
    plain_folder,
)
from problems.key_errors import Key, fault, nearest
from problems.problem import Problem

_GZIP = b"\x1f\x8b"
_BZIP2 = b"BZh"
_OTHER_PACKING = (b"PK\x03\x04", b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_IN_PLACE_OF_SEVERAL = {
    "input": "Name the folder that holds the files.",
    "expected": "Join the part files into one, and name that.",
    "side_files": "Name the folder that holds the files.",
}


def missing_file(problem: Problem, key: Key, path: str) -> Iterator[str]:
    """Gives a fault if a key names a path that is no file of the problem."""
    if path in problem.files:
        return
    for_several = _IN_PLACE_OF_SEVERAL.get(str(key[-1]), "Name the script itself.")
    if is_folder(path, problem.files):
        yield fault(key, f"`{path}` is a folder, and this key takes files. {for_several}")
    elif "*" in path:
        yield fault(key, f"`{path}` is a pattern, and this key takes plain paths. {for_several}")
    else:
        advice = nearest(path, problem.files, cutoff=70) or " Add it, or correct the path."
        no_folder = ", nor a folder with files in it" if key[-1] == "input" else ""
        yield fault(key, f"there is no file `{path}` in the problem's folder{no_folder}.{advice}")


def own_files_complaint(typed: str) -> str | None:
    """Refuses a folder of data that holds the problem's manifest or its solutions."""
    folder = plain_folder(typed)
    if folder == "." or folder.partition("/")[0] == "solutions":
        return f"`{typed}` holds the problem's own files. Give the data its own folder."
    return None


def input_faults(problem: Problem, key: Key, typed: str) -> Iterator[str]:
    """Finds what keeps a job from reading an input, which is a file or a folder."""
    if not is_folder(typed, problem.files):
        yield from _input_file_faults(problem, key, typed)
        return
    folder = plain_folder(typed)
    entries = folder_entries(folder, problem.files)
    if complaint := own_files_complaint(typed):
        yield fault(key, complaint)
    elif complaints := list(folder_complaints(folder, entries, problem.manifest.takes_subfolders)):
        yield from (fault(key, complaint) for complaint in complaints)
    else:
        for path in input_paths(folder, problem.files):
            yield from _input_file_faults(problem, key, path)


def _input_file_faults(problem: Problem, key: Key, path: str) -> Iterator[str]:
    if not (problem.manifest.takes_bzip2 and path.endswith(".bz2") and path in problem.files):
        yield from data_file_faults(problem, key, path, is_gzip=path.endswith(".gz"))
    elif not starts_as_bzip2(problem.files[path]):
        yield fault(key, f"`{path}` is not bzip2. Take `.bz2` off its name, or compress it.")


def starts_as_bzip2(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_BZIP2)) == _BZIP2


def data_file_faults(problem: Problem, key: Key, path: str, is_gzip: bool) -> Iterator[str]:
    """Gives a fault if a file of data is missing, or is packed or encoded in the wrong way."""
    if path not in problem.files:
        yield from missing_file(problem, key, path)
        return
    with problem.files[path].open("rb") as file:
        start = file.read(8)
    if is_gzip and not start.startswith(_GZIP):
        yield fault(key, f"`{path}` is not gzip. Take `.gz` off its name, or compress it.")
    elif not is_gzip and start.startswith((_GZIP, *_OTHER_PACKING)):
        advice = "Unpack it. Only an input whose name ends in `.gz` may be compressed, by gzip."
        yield fault(key, f"`{path}` is compressed, or a spreadsheet. {advice}")
    elif start.startswith(UTF16_BOMS):
        yield fault(
            key, f"`{path}` is saved as UTF-16, which Hadoop cannot read. Save it as UTF-8."
        )
