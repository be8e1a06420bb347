"""The input files of a dataset, plain or packed by gzip."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sandbox.files.lines import read_input


@dataclass(frozen=True)
class DataFile:
    """One input file: where it lies, and what it is called."""

    path: Path
    name: str
    """The name that scripts and students know it by. A stored file's path does not say."""

    def as_lines(self, target: Path) -> Path:
        """Writes it out as Hadoop reads it: unpacked, with no byte-order mark and LF line ends."""
        with target.open("wb") as plain:
            plain.writelines(read_input(self.path, self.is_gzip, 0, self.path.stat().st_size))
        return target

    @property
    def is_gzip(self) -> bool:
        return self.name.endswith(".gz")

    def unpacked_size(self, most: int) -> int:
        """Measures it in bytes. A gzip file is unpacked only until it has given over `most`."""
        size = self.path.stat().st_size
        if not self.is_gzip or size > most:
            return size
        with gzip.open(self.path) as unpacked:
            return unpacked.seek(most + 1)


def input_size(inputs: Mapping[str, DataFile], most: int) -> int:
    """Counts the bytes that a job reads. An answer above `most` may be too low."""
    return sum(file.unpacked_size(most) for file in inputs.values())
