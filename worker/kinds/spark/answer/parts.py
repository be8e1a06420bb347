"""Finds the files that make up an answer, as Spark would when it reads the answer back."""

import posixpath
import re
import stat
from dataclasses import dataclass
from urllib.parse import unquote

from sandbox.jail.program import Ending
from sandbox.program_jail.limits import TreeLimits
from sandbox.program_jail.scratch import DEEPEST_LISTED, Scratch, TooLargeError

STREAM_LOG = "_spark_metadata"
"""The folder in which a stream's sink lists the files that it has committed."""

_MARKERS = ("_SUCCESS", STREAM_LOG)
_NULL = "__HIVE_DEFAULT_PARTITION__"
_LOG_BYTES = 32 << 20
_LOGGED_NAME = re.compile(rb'"path":"[^"]*/([^"/]+)"')
_WRITE_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")

Columns = tuple[tuple[str, str | None], ...]


@dataclass(frozen=True)
class Part:
    """One file of an answer."""

    path: str
    size: int
    written_at: int
    columns: Columns = ()
    """The columns that `partitionBy` has moved from its rows to the names of its folders."""

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)


def find_parts(scratch: Scratch, place: str) -> list[Part] | None:
    """Lists the parts at `place` that are not empty, in order, or gives None if it has no answer.

    A single file is an answer of one part. Raises `TooLargeError`.
    """
    found = dict(scratch.entries(posixpath.dirname(place))).get(place)
    if found is not None and stat.S_ISREG(found.st_mode):
        return [Part(place, found.st_size, 0)] if found.st_size else []
    names = {posixpath.basename(path) for path, _ in scratch.entries(place)}
    parts = _parts_under(scratch, place)
    # A job that has nothing to write may leave its marker alone.
    if not parts and names.isdisjoint(_MARKERS):
        return None
    parts = _in_order([part for part in parts if part.size])
    if STREAM_LOG not in names:
        return parts
    rank = _committed(scratch, f"{place}/{STREAM_LOG}")
    return sorted((part for part in parts if part.name in rank), key=lambda part: rank[part.name])


def _parts_under(scratch: Scratch, place: str) -> list[Part]:
    parts = []
    folders: list[tuple[str, Columns]] = [(place, ())]
    for folder, columns in folders:  # which grows meanwhile
        for path, found in scratch.entries(folder):
            name = posixpath.basename(path)
            column, equals, value = name.partition("=")
            if stat.S_ISREG(found.st_mode) and not name.startswith(("_", ".")):
                parts.append(Part(path, found.st_size, found.st_mtime_ns, columns))
            elif stat.S_ISDIR(found.st_mode) and equals and len(columns) < DEEPEST_LISTED:
                own = (unquote(column), None if value == _NULL else unquote(value))
                folders.append((path, (*columns, own)))
        if len(parts) + len(folders) > TreeLimits.files:
            raise TooLargeError(Ending.FILES)
    return parts


def _in_order(parts: list[Part]) -> list[Part]:
    """Sorts parts by their folders, then by the write that made them, and then by number.

    Each write puts a random id in its parts' names, which must not decide the order of writes.
    """
    began: dict[str, int] = {}
    for part in sorted(parts, key=lambda part: part.written_at):
        began.setdefault(_write_id(part), len(began))
    return sorted(
        parts,
        key=lambda part: (
            [_by_number(value or "") for _, value in part.columns],
            began[_write_id(part)],
            _by_number(part.name),
        ),
    )


def _write_id(part: Part) -> str:
    found = _WRITE_ID.search(part.name)
    return found[0] if found else ""


def _by_number(text: str) -> list[str | int]:
    """Makes a key by which `month=2` comes before `month=10`."""
    pieces = re.split(r"([0-9]+)", text)
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)]


def _committed(scratch: Scratch, log: str) -> dict[str, int]:
    """Numbers the files of a stream's finished batches. A batch that was cut off leaves others."""
    paths = [path for path, _ in scratch.entries(log) if posixpath.basename(path)[0].isdigit()]
    rank: dict[str, int] = {}
    room = _LOG_BYTES
    for path in sorted(paths, key=_by_number):
        text = scratch.head(path, room + 1) or b""
        room -= len(text)
        if room < 0:
            raise TooLargeError(Ending.FILES)
        for name in _LOGGED_NAME.findall(text):
            rank.setdefault(name.decode(errors="replace"), len(rank))
    return rank
