"""Where the jars of a problem's `libraries` are kept, once they have been pinned.

A version keeps them beside its datasets, since both are made from its files by a worker, and its
files must stay equal to the draft's. To all that opens the version, they are further files.
"""

from collections.abc import Mapping
from typing import Any

from problems.stored import StoredFile

LOCK_FILE = "libraries.lock"
"""Lists every jar with its SHA-256. A student's copy has this, and no jar."""
JAR_FOLDER = ".libraries"
STORED_AS = "(libraries)"
"""The key among a version's datasets. No dataset can have this name."""


def stored_libraries(lock: StoredFile, jars: list[StoredFile]) -> dict[str, Any]:
    """Gives the entry for a version's datasets. It has a dataset's shape, which backups read."""
    return {"inputs": {jar.name: jar.model_dump() for jar in jars}, "expected": lock.model_dump()}


def files_with_libraries(files: Mapping[str, str], datasets: Mapping[str, Any]) -> dict[str, str]:
    """Gives the blob of each of a version's files by its path, with its lock file and its jars."""
    stored = datasets.get(STORED_AS)
    if stored is None:
        return dict(files)
    jars = {f"{JAR_FOLDER}/{name}": jar["blob"] for name, jar in stored["inputs"].items()}
    return {**files, **jars, LOCK_FILE: stored["expected"]["blob"]}
