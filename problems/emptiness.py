"""Finds what is empty in a problem. That may be meant, so it is said and not refused."""

import bz2
import gzip
import zlib
from collections.abc import Callable
from io import BufferedIOBase
from pathlib import Path

from problems.dataset import Dataset
from problems.input_folders import input_paths
from problems.problem import Problem

EMPTY_STATEMENT = "The statement is empty, so students are not told what to do."
_HEAD = 4096
_OPENERS: dict[str, Callable[[Path], BufferedIOBase]] = {".gz": gzip.GzipFile, ".bz2": bz2.BZ2File}


def empty_parts(problem: Problem) -> list[str]:
    """Says in a sentence each that the statement is empty, or an input of a dataset."""
    found = []
    if not problem.statement.strip():
        found.append(EMPTY_STATEMENT)
    for dataset in problem.manifest.dataset:
        for name, typed in dataset.given_inputs.items():
            paths = input_paths(typed, problem.files)
            if paths and all(is_blank(problem.files[path], path) for path in paths):
                found.append(empty_input(dataset, name))
    return found


def empty_input(dataset: Dataset, name: str) -> str:
    """Says that one of a dataset's inputs is empty."""
    which = f"input `{name}`" if len(dataset.input_names) > 1 else "input"
    return f"The {which} of the dataset `{dataset.name}` is empty."


def is_blank(file: Path, name: str) -> bool:
    """Whether a file of data holds nothing but white space. Its `name` says if it is packed."""
    if file.stat().st_size > _HEAD:
        return False
    opener = _OPENERS.get(Path(name).suffix, lambda path: path.open("rb"))
    try:
        with opener(file) as opened:
            head = opened.read(_HEAD)
    except (OSError, EOFError, zlib.error):  # a broken file has a fault of its own
        return False
    return len(head) < _HEAD and not head.removeprefix(b"\xef\xbb\xbf").strip()
