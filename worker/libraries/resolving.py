"""Turns a problem's `libraries` into jars, within limits on their number and their size."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from core.jobs.limits import MB
from core.storage.blobs import digest_of_file
from problems.errors import ProblemError
from sandbox.runtimes.confined_maven import LibraryError, download
from sandbox.runtimes.pins import Coordinate, Pin

MOST_JARS = 100
MOST_MB = 200
MOST_SECONDS = 300
_MB_FOR_MAVEN = 50
"""Room for the poms, and for the plugin that Maven needs."""


def resolve(libraries: Sequence[str], target: Path) -> list[Pin]:
    """Fetches the libraries and all that they need into a folder, and pins each jar.

    Hadoop's own jars are left out of what they need, since every program has those.
    """
    try:
        coordinates = [Coordinate.parse(each) for each in libraries]
    except ValueError as error:
        raise _fault(str(error)) from error
    return _fetch(coordinates, "org.apache.hadoop", target)


def fetch_pinned(pins: Sequence[Pin], target: Path) -> None:
    """Fetches just these jars into a folder, and refuses any that has another content."""
    fetched = _fetch([pin.coordinate for pin in pins], "*", target)
    for pin in pins:
        if pin not in fetched:
            raise _fault(
                f"Maven's repository has another {pin.coordinate} than the problem was published "
                "with. Look at the mirrors in Maven's settings."
            )


def _fetch(coordinates: Sequence[Coordinate], left_out: str, target: Path) -> list[Pin]:
    _refuse_two_versions(coordinates)
    _refuse_too_many(len(coordinates))
    with tempfile.TemporaryDirectory() as name:
        try:
            jars = download(
                coordinates, left_out, Path(name), MOST_SECONDS, MOST_MB + _MB_FOR_MAVEN
            )
        except LibraryError as error:
            raise _fault(str(error)) from error
        _refuse_too_many(len(jars))
        if sum(path.stat().st_size for path in jars.values()) > MOST_MB * MB:
            raise _fault(f"With what they need, they are over {MOST_MB} MB. Name smaller ones.")
        for coordinate, path in jars.items():
            shutil.move(path, target / coordinate.file_name)
    return [Pin(each, digest_of_file(target / each.file_name)) for each in jars]


def _refuse_two_versions(coordinates: Sequence[Coordinate]) -> None:
    seen: dict[tuple[str, str, str], Coordinate] = {}
    for each in coordinates:
        first = seen.setdefault((each.group, each.artifact, each.classifier), each)
        if first != each:
            raise _fault(f"`{first}` and `{each}` are versions of one library. Keep one.")


def _refuse_too_many(count: int) -> None:
    if count > MOST_JARS:
        raise _fault(f"With what they need, they are {count} jars. The most is {MOST_JARS}.")


def _fault(message: str) -> ProblemError:
    return ProblemError(f"problem.toml, `program.libraries`: {message}")
