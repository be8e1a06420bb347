"""Reads what a program left in its scratch space, which may be laid out to mislead us."""

import errno
import os
import posixpath
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sandbox.jail.program import Ending
from sandbox.program_jail.setup import HOME

MOST_LISTED = 2000
DEEPEST_LISTED = 16
_FLAGS = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
# What a program can bring about: no such file, a link, a socket, or a file that it made private.
_NOT_THERE = (
    errno.ENOENT,
    errno.ENOTDIR,
    errno.ELOOP,
    errno.ENXIO,
    errno.EACCES,
    errno.ENAMETOOLONG,
)


class TooLargeError(Exception):
    """A program's result is past a limit, which `ending` names. It is the program's fault."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(f"The result is past the limit on {ending}.")
        self.ending = ending


class Scratch:
    """A jail's scratch space. No link is followed, even if the program still changes it meanwhile.

    Paths are as the program saw them, and a relative one starts at its working folder.
    """

    def __init__(self, root: int) -> None:
        self._root = root
        self._device = os.fstat(root).st_dev

    def take(
        self, path: str, target: Path, most_bytes: int, most_files: int = 1000
    ) -> list[Path] | None:
        """Copies a file, or a folder's part files, into the folder `target`, and lists the copies.

        Part files are the plain files that Hadoop would read: not `_SUCCESS`, nor a `.crc` file.
        Returns None if `path` is no plain file or folder. Raises `TooLargeError`.
        """
        sizes = self._parts(_absolute(path))
        if sizes is None:
            return None
        if len(sizes) > most_files:
            raise TooLargeError(Ending.FILES)
        # By length, since a file with holes can be far longer than the space that it takes.
        if sum(sizes.values()) > most_bytes:
            raise TooLargeError(Ending.OUTPUT)
        target.mkdir(parents=True, exist_ok=True)
        copies = []
        for part in sorted(sizes):
            with self._opened(part) as source:
                if source is None or not stat.S_ISREG(os.fstat(source).st_mode):
                    continue
                copies.append(target / posixpath.basename(part))
                _copy(source, copies[-1], sizes[part])
        return copies

    def head(self, path: str, size: int) -> bytes | None:
        """Returns the start of a plain file, or None if there is none."""
        with self._opened(_absolute(path)) as file:
            if file is None or not stat.S_ISREG(os.fstat(file).st_mode):
                return None
            return os.read(file, size)

    def files(self, under: str = "/") -> dict[str, int]:
        """Lists the plain files that are not empty, with their lengths, the shallowest first.

        It looks into at most `MOST_LISTED` folders, and lists as many files.
        """
        sizes = {}
        folders = [_absolute(under)]
        for folder in folders:  # which grows meanwhile
            for path, found in self.entries(folder):
                if stat.S_ISREG(found.st_mode) and found.st_size:
                    sizes[path] = found.st_size
                    if len(sizes) == MOST_LISTED:
                        return sizes
                is_in_reach = path.count("/") < DEEPEST_LISTED and len(folders) < MOST_LISTED
                if stat.S_ISDIR(found.st_mode) and is_in_reach:
                    folders.append(path)
        return sizes

    def _parts(self, path: str) -> dict[str, int] | None:
        """Finds the length of each file that makes up the result at `path`."""
        with self._opened(path) as result:
            if result is None:
                return None
            found = os.fstat(result)
        if stat.S_ISREG(found.st_mode):
            return {path: found.st_size}
        return {
            part: found.st_size
            for part, found in self.entries(path)
            if stat.S_ISREG(found.st_mode) and not posixpath.basename(part).startswith(("_", "."))
        }

    def entries(self, path: str) -> list[tuple[str, os.stat_result]]:
        """Lists what a folder holds, by whole path. It is empty if `path` is no folder."""
        with self._opened(path) as folder:
            if folder is None or not stat.S_ISDIR(os.fstat(folder).st_mode):
                return []
            entries = []
            for name in sorted(os.listdir(folder)):
                # It has just been removed, or the program made a folder that cannot be searched.
                with suppress(FileNotFoundError, PermissionError):
                    entries.append((posixpath.join(path, name), os.lstat(name, dir_fd=folder)))
        return [(name, found) for name, found in entries if found.st_dev == self._device]

    @contextmanager
    def _opened(self, path: str) -> Iterator[int | None]:
        """Opens a path one name at a time, and yields None unless it stays in the scratch space."""
        current: int | None = os.dup(self._root)
        try:
            for name in filter(None, path.split("/")):
                if current is None:
                    break
                parent, current = current, self._open_entry(current, name)
                os.close(parent)
            yield current
        finally:
            if current is not None:
                os.close(current)

    def _open_entry(self, folder: int, name: str) -> int | None:
        try:
            entry = os.open(name, _FLAGS, dir_fd=folder)
        except ValueError:  # a name that no file can have
            return None
        except OSError as error:
            if error.errno in _NOT_THERE:
                return None
            raise
        if os.fstat(entry).st_dev == self._device:
            return entry
        os.close(entry)
        return None


def _copy(source: int, target: Path, size: int) -> None:
    """Copies no more than `size` bytes, however the source grows."""
    with target.open("wb") as copy:
        while chunk := os.read(source, min(size, 1 << 20)):
            size -= copy.write(chunk)


def _absolute(path: str) -> str:
    """Returns the path from the root, with no `..` left in it."""
    return posixpath.normpath(posixpath.join(HOME, path))
