"""Arrays of numbers that lie in a file once they are large, and are paged in as they are used."""

import mmap
import uuid
from array import array
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

ITEMS_IN_MEMORY = 1 << 16

Typecode = Literal["B", "i", "q", "Q", "d"]


class DiskArray:
    """An array that is filled with `extend`, and then used through `finished`."""

    def __init__(self, typecode: Typecode, folder: Path) -> None:
        self._typecode = typecode
        self._folder = folder
        self._items: array[Any] = array(typecode)
        self._path: Path | None = None
        self._written = 0

    def __len__(self) -> int:
        return self._written + len(self._items)

    def extend(self, items: Iterable[float]) -> None:
        self._items.extend(items)
        if len(self._items) > ITEMS_IN_MEMORY:
            self._write_out()

    def append(self, item: float) -> None:
        self.extend((item,))

    def finished(self) -> "memoryview[Any]":
        """Returns the items to read and change. None can be added afterwards."""
        if self._path is None:
            return memoryview(self._items)
        self._write_out()
        with self._path.open("r+b") as file:
            self._path.unlink()
            return memoryview(mmap.mmap(file.fileno(), 0)).cast(self._typecode)

    def _write_out(self) -> None:
        self._path = self._path or self._folder / uuid.uuid4().hex
        with self._path.open("ab") as file:
            self._items.tofile(file)
        self._written += len(self._items)
        del self._items[:]


def zeros(count: int, folder: Path) -> "memoryview[int]":
    """Makes an array of this many zeros."""
    # Really written: on a full disk, a sparse file would end the process at its first use.
    numbers = DiskArray("i", folder)
    for start in range(0, count, ITEMS_IN_MEMORY):
        numbers.extend(array("i", [0]) * min(ITEMS_IN_MEMORY, count - start))
    return numbers.finished()
