"""Lets a script change a shipped file that is too large to copy for every run.

The working folder holds a link to the read-only file. A script that opens it for writing gets a
read-only descriptor. At its first write the file is copied, and both the link and the open
descriptors are moved to the copy.
"""

import io
import posix

from sandbox.jail.inside.habits import path_text
from sandbox.jail.inside.layout import COPIES_FOLDER, SHIPPED_FOLDER, WORKING_FOLDER
from sandbox.jail.inside.patching import after_import, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WRITING = posix.O_WRONLY | posix.O_RDWR
# The first argument of each is the descriptor that it writes to.
_WRITERS = ("write", "pwrite", "writev", "ftruncate", "sendfile")
_CHUNK = 1 << 24


class LargeFile:
    """A shipped file that is copied only when the script first changes it."""

    def __init__(self, name: str) -> None:
        self.shipped = f"{SHIPPED_FOLDER}/{name}"
        self.link = f"{WORKING_FOLDER}/{name}"
        self.copy = f"{COPIES_FOLDER}/{name}"
        self.is_copied = False

    def is_at(self, place: "str | int", folder: "int | None" = None) -> bool:
        """Whether a path or a descriptor leads to the read-only file."""
        try:
            found = posix.stat(place, dir_fd=folder)
        except OSError:
            return False
        shipped = posix.stat(self.shipped)
        return (found.st_dev, found.st_ino) == (shipped.st_dev, shipped.st_ino)

    def open_without_copying(self, flags: int) -> int:
        """Opens the read-only file, and remembers the flags that the script asked for."""
        descriptor = real_open(self.shipped, flags & ~_WRITING)
        _descriptors[descriptor] = (self, flags & (_WRITING | posix.O_APPEND))
        return descriptor

    def redirect(self, descriptor: int, flags: int) -> None:
        """Points an open descriptor at the read-only file, until the copy is made."""
        opened = real_open(self.shipped, posix.O_RDONLY)
        posix.dup2(opened, descriptor, inheritable=False)
        posix.close(opened)
        _descriptors[descriptor] = (self, flags)

    def make_writable(self, keep_content: bool = True) -> None:
        """Makes the copy, once, and moves the link and every open descriptor to it."""
        if self.is_copied:
            return
        with io.FileIO(self.shipped) as source, io.FileIO(self.copy, "w") as target:
            while keep_content and _real_sendfile(target.fileno(), source.fileno(), None, _CHUNK):
                pass
        self.is_copied = True
        if self.is_at(self.link):
            posix.unlink(self.link)
            posix.symlink(self.copy, self.link)
        for descriptor, (file, flags) in list(_descriptors.items()):
            if file is not self:
                continue
            del _descriptors[descriptor]
            if self.is_at(descriptor):  # or it has been closed
                moved = real_open(self.copy, flags)
                posix.lseek(moved, posix.lseek(descriptor, 0, io.SEEK_CUR), io.SEEK_SET)
                posix.dup2(moved, descriptor, inheritable=False)
                posix.close(moved)


real_open = posix.open
_real_sendfile = posix.sendfile
_files: "dict[str, LargeFile]" = {}
_descriptors: "dict[int, tuple[LargeFile, int]]" = {}
"""Each descriptor of a file that is not yet copied, and the flags that the script asked for."""


def allow_changes_to(names: "list[str]") -> None:
    """Patches each way of writing to a file, so that these files are copied first."""
    _files.update({name: LargeFile(name) for name in names})
    wrap(io, "open", _open)
    wrap(posix, "open", _open_descriptor)
    wrap(posix, "truncate", _truncate)
    for name in _WRITERS:
        wrap(posix, name, _write)
    after_import("mmap", _patch_mmap)
    for name in ("_gdbm", "_dbm"):
        after_import(name, lambda module: wrap(module, "open", _open_dbm))


def large_file_at(path: object, folder: "int | None" = None) -> "LargeFile | None":
    """Finds the large file whose read-only original a path leads to, if any."""
    text = path_text(path)
    file = _files.get(text.rpartition("/")[2])
    return file if file and file.is_at(text, folder) else None


def _opened_for_writing(descriptor: object) -> "LargeFile | None":
    if not isinstance(descriptor, int) or descriptor not in _descriptors:
        return None
    file, flags = _descriptors[descriptor]
    return file if flags & _WRITING and file.is_at(descriptor) else None


def _write(original: "Any", /, *args: object, **options: object) -> object:
    if args and (file := _opened_for_writing(args[0])):
        file.make_writable()
    return original(*args, **options)


def _truncate(original: "Any", /, path: object, length: int) -> object:
    if file := large_file_at(path):
        file.make_writable()
        path = file.copy
    return _write(original, path, length)


def _open_descriptor(
    original: "Any", /, path: object, flags: int, mode: int = 0o777, *, dir_fd: "int | None" = None
) -> object:
    file = large_file_at(path, dir_fd)
    if file is None or flags & (posix.O_EXCL | posix.O_PATH):
        return original(path, flags, mode, dir_fd=dir_fd)
    if flags & posix.O_TRUNC:
        file.make_writable(keep_content=False)
    return original(file.copy, flags) if file.is_copied else file.open_without_copying(flags)


def _open(original: "Any", /, file: object, *args: object, **options: object) -> object:
    if large_file_at(file):
        options["opener"] = options.get("opener") or posix.open
    opened = original(file, *args, **options)
    if _descriptors and (large := _opened_for_writing(opened.fileno())):
        buffered = getattr(opened, "buffer", opened)
        _copy_before_changing(getattr(buffered, "raw", buffered), large)
    return opened


def _copy_before_changing(raw: io.FileIO, file: LargeFile) -> None:
    def change(original: "Any", /, *args: object) -> object:
        file.make_writable()
        return original(*args)

    wrap(raw, "write", change)
    wrap(raw, "truncate", change)


def _patch_mmap(module: "Any") -> None:
    original: Any = module.mmap

    class Map(original):  # type: ignore[misc]
        def __new__(cls, fileno: int, *args: object, **options: object) -> "Any":
            try:
                return original.__new__(cls, fileno, *args, **options)
            except PermissionError:  # it is to be a mapping that can be written to
                file = _opened_for_writing(fileno)
                if file is None:
                    raise
            file.make_writable()
            return original.__new__(cls, fileno, *args, **options)

    module.mmap = Map


def _open_dbm(original: "Any", /, path: object, flags: str = "r", *args: object) -> object:
    """Copies a dbm database that is opened for writing.

    These libraries open files themselves, and some add to the name.
    """
    if not flags.startswith("r"):
        for suffix in ("", ".db", ".dir", ".pag"):
            if file := large_file_at(path_text(path) + suffix):
                file.make_writable()
    return original(path, flags, *args)
