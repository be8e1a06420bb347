"""The inputs of a dataset. Each is a file, plain or packed, or a folder of such files."""

import bz2
import gzip
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from problems.path_faults import starts_as_bzip2
from sandbox.files.lines import read_split, read_unpacked


@dataclass(frozen=True)
class DataFile:
    """One input file: where it lies, and what it is called."""

    path: Path
    name: str
    """The name that scripts and students know it by. A stored file's path does not say."""

    @property
    def files(self) -> tuple["DataFile", ...]:
        """Itself alone, so that a file and a folder can be read alike."""
        return (self,)

    def paths_by_name(self) -> dict[str, Path]:
        """Gives where it lies, by the name that a job sees."""
        return {self.name: self.path}

    def as_lines(self, target: Path) -> Path:
        """Writes it out as Hadoop reads it: unpacked, with no byte-order mark and LF line ends."""
        return _write_lines(self.files, target)

    @property
    def is_gzip(self) -> bool:
        return self.name.endswith(".gz")

    @property
    def is_packed(self) -> bool:
        """Whether it is gzip or bzip2. Where bzip2 is not taken, plain text may have its ending."""
        return self.is_gzip or (self.name.endswith(".bz2") and starts_as_bzip2(self.path))

    def open_packed(self) -> gzip.GzipFile | bz2.BZ2File:
        return gzip.GzipFile(self.path) if self.is_gzip else bz2.BZ2File(self.path)

    def unpacked_size(self, most: int) -> int:
        """Measures it in bytes. A packed file is unpacked only until it has given over `most`."""
        size = self.path.stat().st_size
        if not self.is_packed or size > most:
            return size
        with self.open_packed() as unpacked:
            return unpacked.seek(most + 1)


@dataclass(frozen=True)
class DataFolder:
    """An input that is a folder. It has no path, since stored files do not lie together."""

    name: str
    files: tuple[DataFile, ...]
    """Those that a job reads, in order of name."""

    def paths_by_name(self) -> dict[str, Path]:
        """Gives where each file lies, by the name that a job sees, such as `ratings/part-0`."""
        return {f"{self.name}/{file.name}": file.path for file in self.files}

    def as_lines(self, target: Path) -> Path:
        """Writes out all its files as one, each as Hadoop reads it."""
        return _write_lines(self.files, target)

    def unpacked_size(self, most: int) -> int:
        """Measures its files in bytes, but only until they have given over `most`."""
        size = 0
        for file in self.files:
            size += file.unpacked_size(most - size)
            if size > most:
                break
        return size


DataInput = DataFile | DataFolder


def input_size(inputs: Mapping[str, DataInput], most: int) -> int:
    """Counts the bytes that a job reads. An answer above `most` may be too low."""
    return sum(each.unpacked_size(most) for each in inputs.values())


def _write_lines(files: Sequence[DataFile], target: Path) -> Path:
    with target.open("wb") as plain:
        for file in files:
            if file.is_packed:
                with file.open_packed() as unpacked:
                    plain.writelines(read_unpacked(unpacked))
            else:
                plain.writelines(read_split(file.path, 0, file.path.stat().st_size))
    return target
