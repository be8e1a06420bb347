"""A dataset's inputs as one table of files, which is how they are stored and shrunk.

A file that is an input by itself has the input's name as its key. A folder's file has a key such
as `ratings:part-0`, and a name that begins with its folder's, such as `all-ratings/part-0`.
"""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from problems.stored import file_key, input_of
from worker.grading.data_files import DataFile, DataFolder, DataInput


def flattened(inputs: Mapping[str, DataInput]) -> dict[str, DataFile]:
    """Lists every file of the inputs by its key."""
    files = {}
    for name, each in inputs.items():
        if isinstance(each, DataFile):
            files[name] = each
            continue
        for file in each.files:
            files[file_key(name, file.name)] = DataFile(file.path, f"{each.name}/{file.name}")
    return files


def gathered(files: Mapping[str, DataFile]) -> dict[str, DataInput]:
    """Undoes `flattened`: puts each folder's files together again, in order of name."""
    by_input = defaultdict(list)
    for key, file in files.items():
        by_input[input_of(key)].append(file)
    return {name: files[name] if name in files else _folder(own) for name, own in by_input.items()}


def with_lines(inputs: Mapping[str, DataInput], lines: Mapping[str, Path]) -> dict[str, DataInput]:
    """Gives the inputs with other content: for each key, a file that is not packed.

    A folder's files stay apart, since a program may read their names. It leaves out those that
    are empty, but keeps at least one.
    """
    files: dict[str, DataFile] = {}
    filled = {key for key, path in lines.items() if path.stat().st_size}
    for name, each in inputs.items():
        own = flattened({name: each})
        taken = set()
        for key in [key for key in own if key in filled] or [next(iter(own))]:
            file = own[key]
            plain_name = file.name.rpartition(".")[0] if file.is_packed else file.name
            while plain_name in taken or plain_name.endswith(".gz"):  # `a` beside `a.gz`
                plain_name += ".txt"
            taken.add(plain_name)
            files[key] = DataFile(lines[key], plain_name)
    return gathered(files)


def _folder(files: list[DataFile]) -> DataFolder:
    folder = files[0].name.partition("/")[0]
    members = [DataFile(file.path, file.name.partition("/")[2]) for file in files]
    return DataFolder(folder, tuple(sorted(members, key=lambda file: file.name)))
