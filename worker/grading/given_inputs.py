"""Opens the inputs that are given by a path: in a problem, or on the command line."""

import posixpath
import zlib
from pathlib import Path

from core.jobs.limits import MB
from problems.dataset import Dataset
from problems.errors import ProblemError
from problems.input_folders import (
    folder_complaints,
    folder_entries,
    is_read,
    plain_folder,
)
from problems.problem import Problem
from worker.grading.data_files import DataFile, DataFolder, DataInput


def given_inputs(problem: Problem, dataset: Dataset) -> dict[str, DataInput]:
    """Opens those of a dataset's inputs that are files or folders of the problem."""
    inputs = {name: _input_in(problem, path) for name, path in dataset.given_inputs.items()}
    for name, path in dataset.given_inputs.items():
        if complaint := _damage(inputs[name], path):
            raise ProblemError(f"{dataset.name}: {complaint}")
    return inputs


def input_at(path: Path, takes_subfolders: bool = False) -> DataInput:
    """Opens a file or a folder of this machine as an input, or says why it cannot be one."""
    found: DataInput
    if path.is_file():
        found = DataFile(path, path.name)
    elif path.is_dir():
        found = _folder_at(path, takes_subfolders)
    else:
        raise ProblemError(f"{path} is not a file or a folder.")
    if complaint := _damage(found, str(path)):
        raise ProblemError(complaint)
    return found


def _input_in(problem: Problem, path: str) -> DataInput:
    if path in problem.files:
        return DataFile(problem.files[path], posixpath.basename(path))
    folder = plain_folder(path)
    names = folder_entries(folder, problem.files)
    files = tuple(DataFile(problem.files[f"{folder}/{name}"], name) for name in names)
    return DataFolder(posixpath.basename(folder), files)


def _folder_at(folder: Path, takes_subfolders: bool) -> DataFolder:
    found = folder.iterdir()
    if takes_subfolders:
        found = (each for each in folder.rglob("*") if each.is_symlink() or not each.is_dir())
    names = sorted(filter(is_read, (each.relative_to(folder).as_posix() for each in found)))
    entries = [f"{name}/" if (folder / name).is_dir() else name for name in names]
    if complaints := list(folder_complaints(str(folder), entries, takes_subfolders)):
        raise ProblemError(*complaints)
    for name in names:
        if not (folder / name).is_file():  # a pipe, or a link that leads nowhere
            raise ProblemError(f"{folder / name} is not a file. Take it out of the folder.")
    files = tuple(DataFile(folder / name, name) for name in names)
    return DataFolder(folder.resolve().name, files)


def _damage(found: DataInput, path: str) -> str | None:
    """Names the first packed file of an input that cannot be unpacked. `path` is the input's."""
    for file in found.files:
        if file.is_packed and not _unpacks(file):
            place = path if file is found else f"{plain_folder(path)}/{file.name}"
            return f"`{place}` is damaged or cut short. Pack it again."
    return None


def _unpacks(packed: DataFile) -> bool:
    try:
        with packed.open_packed() as file:
            while file.read(MB):
                pass
    except (OSError, EOFError, zlib.error):
        return False
    return True
