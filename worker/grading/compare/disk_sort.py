"""Sorts rows, in memory while they are few and on disk after that."""

import uuid
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from sandbox.files.sorting import sort_file

BYTES_IN_MEMORY = 1 << 20
DIGEST_LENGTH = 32
_BYTES_OF_AN_EMPTY_ENTRY = 150


class RowEntry(NamedTuple):
    """A row, with what it is sorted by."""

    order: bytes
    """What it is sorted by. It holds no tab or line end."""
    number: int
    """The row's place in its file."""
    row: bytes


EntryPair = tuple[RowEntry | None, RowEntry | None]
"""An expected row and an actual one. A row that has no partner comes with None."""


def digest(data: bytes) -> bytes:
    """A short hash of the data, in hexadecimal."""
    return blake2b(data, digest_size=DIGEST_LENGTH // 2).hexdigest().encode()


class DiskSorter:
    """Takes entries with `add`, and hands them back sorted. `folder` is for its temporary file."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path: Path | None = None
        self._entries: list[RowEntry] = []
        self._bytes = 0

    def add(self, entry: RowEntry) -> None:
        self._entries.append(entry)
        self._bytes += _BYTES_OF_AN_EMPTY_ENTRY + len(entry.row)
        if self._bytes > BYTES_IN_MEMORY:
            self._write_out()

    def in_order(self) -> Iterator[RowEntry]:
        """Gives the entries by `order`, and otherwise as added. It can be read once."""
        if self._path is None:
            yield from sorted(self._entries, key=attrgetter("order"))
            return
        self._write_out()
        sort_file([self._path], self._path, "--stable", "-k1,1")
        with self._path.open("rb") as file:
            self._path.unlink()
            for line in file:
                order, number, row = line[:-1].split(b"\t", 2)
                yield RowEntry(order, int(number), row)

    def _write_out(self) -> None:
        self._path = self._path or self._folder / uuid.uuid4().hex
        with self._path.open("ab") as file:
            file.writelines(b"%s\t%d\t%s\n" % entry for entry in self._entries)
        self._entries.clear()
        self._bytes = 0


def in_order(entries: Iterable[RowEntry], folder: Path) -> Iterator[RowEntry]:
    """Sorts entries by their `order`."""
    sorter = DiskSorter(folder)
    for entry in entries:
        sorter.add(entry)
    return sorter.in_order()
