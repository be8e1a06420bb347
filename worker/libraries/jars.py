"""Finds the jars of a problem's `libraries` on this machine.

A published version brings its jars. Those of a problem in a folder are fetched into the cache: the
ones in its lock file, or without one, whatever its `libraries` come to at their first use.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from core.settings import Settings
from core.storage.blobs import digest_of_file
from problems.errors import ProblemError
from problems.pinned_files import LIBRARIES
from problems.problem import Problem
from sandbox.runtimes.building import building, short_hash
from sandbox.runtimes.pins import Pin, read_pins, write_pins
from worker.libraries.resolving import fetch_pinned, resolve


def library_pins(problem: Problem) -> tuple[str, ...]:
    """Names the very jars that a problem's programs get, for a cache key."""
    return tuple(map(str, _pins(problem)))


def library_jars(problem: Problem) -> Mapping[str, Path]:
    """Gives each jar by its file name, in the order of the class path. A path may be a blob's."""
    pins = _pins(problem)
    names = [pin.coordinate.file_name for pin in pins]
    if all(LIBRARIES.path_of(name) in problem.files for name in names):
        jars = {name: problem.files[LIBRARIES.path_of(name)] for name in names}
    else:
        folder = _fetched(pins) if _locked_pins(problem) else _resolved(problem.manifest.libraries)
        jars = {name: folder / name for name in names}
    for pin in pins:
        path = jars[pin.coordinate.file_name]
        if not path.is_file() or digest_of_file(path) != pin.sha256:
            raise ProblemError(f"The jar of {pin.coordinate} is damaged. Remove {path.parent}.")
    return jars


def _pins(problem: Problem) -> tuple[Pin, ...]:
    libraries = problem.manifest.libraries
    if not libraries:
        return ()
    return _locked_pins(problem) or read_pins(
        (_resolved(libraries) / LIBRARIES.lock_file).read_text()
    )


def _locked_pins(problem: Problem) -> tuple[Pin, ...] | None:
    return LIBRARIES.read_lock(problem, problem.manifest.libraries, read_pins)


def _resolved(libraries: Sequence[str]) -> Path:
    """Gives the cache's folder with the jars that these libraries came to, and their pins."""
    folder = _cache_folder("resolved", " ".join(libraries))
    if not folder.exists():
        with building(folder) as draft:
            (draft / LIBRARIES.lock_file).write_text(write_pins(resolve(libraries, draft)))
    return folder


def _fetched(pins: Sequence[Pin]) -> Path:
    """Gives the cache's folder with just these jars."""
    folder = _cache_folder("pinned", write_pins(pins))
    if not folder.exists():
        with building(folder) as draft:
            fetch_pinned(pins, draft)
    return folder


def _cache_folder(sort: str, content: str) -> Path:
    return Settings().cache.resolve() / "libraries" / f"{sort}-{short_hash(content.encode())}"
