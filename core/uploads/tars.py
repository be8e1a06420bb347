"""Lists an uploaded tar archive, compressed or not, without trusting it."""

import re
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, cast

from core.jobs.limits import MB
from core.uploads.budget import Budget
from core.uploads.decompress import (
    MAX_XZ_MEMORY,
    DecompressionError,
    XzMemoryError,
    decompressed_blocks,
)
from core.uploads.errors import UploadError
from core.uploads.file_types import FileType
from core.uploads.members import Member, check_totals, link_error, member_path

# `tarfile` keeps a member's headers in memory, and takes quadratic time over long numbers and
# overlapping fields in them. No tool writes headers past these limits.
_MAX_HEADERS = 16 << 10
_USUAL_HEADERS = 2 << 10
_MAX_HEADER_FIELDS = 100
_OVERLONG_NUMBER = re.compile(rb"(?<!\d)\d{120}")


class _Content:
    """The decompressed tar, as a file for `tarfile`. Seeking backwards starts it again."""

    def __init__(self, file: IO[bytes], file_type: FileType) -> None:
        self._file = file
        self._file_type = file_type
        self._rewind()
        self.header_allowance: int | None = None
        """While only headers are read: how many more bytes the current member's may have."""
        self.last_read = b""

    def read(self, size: int) -> bytes:
        if self.header_allowance is not None:
            if not 0 <= size <= self.header_allowance:
                raise tarfile.ReadError
            self.header_allowance -= size
        self.last_read = b"".join(self._advance(size))
        if self.header_allowance is not None and _OVERLONG_NUMBER.search(self.last_read):
            raise tarfile.ReadError
        return self.last_read

    def seek(self, position: int) -> int:
        if position < self._position:
            self._rewind()
        for _ in self._advance(position - self._position):
            pass
        return self._position

    def tell(self) -> int:
        return self._position

    def seekable(self) -> bool:
        return True

    def _rewind(self) -> None:
        self._blocks = decompressed_blocks(self._file, self._file_type)
        self._rest = memoryview(b"")
        self._position = 0

    def _advance(self, size: int) -> Iterator[memoryview]:
        while size > 0:
            self._rest = self._rest or memoryview(next(self._blocks, b""))
            if not self._rest:
                return
            piece, self._rest = self._rest[:size], self._rest[size:]
            self._position += len(piece)
            size -= len(piece)
            yield piece


def is_one_compressed_file(file: IO[bytes], file_type: FileType) -> bool:
    """Whether this is something like `data.csv.gz`, which decompresses to no tar."""
    try:
        first_block = _Content(file, file_type).read(tarfile.BLOCKSIZE)
        tarfile.TarInfo.frombuf(first_block, "utf-8", "replace")
    except DecompressionError:
        return False
    except tarfile.HeaderError:
        return any(first_block)
    return False


@contextmanager
def tar_members(
    name: str, file: IO[bytes], file_type: FileType, max_unpacked: int, budget: Budget
) -> Iterator[list[Member]]:
    """Lists a tar's files, once all of it is known to be sound and within bounds.

    Open them in order, since going back starts the decompression again.
    """
    content = _Content(file, file_type)
    content.header_allowance = _MAX_HEADERS
    try:
        with tarfile.TarFile(fileobj=cast(IO[bytes], content), encoding="utf-8") as archive:
            members = list(_listed(name, archive, content, max_unpacked, budget))
            content.header_allowance = None
            _check_end(name, content, max_unpacked, budget)
            yield members
    except XzMemoryError as error:
        raise UploadError(
            f"{name} needs more than {MAX_XZ_MEMORY // MB} MB of memory to unpack. "
            "Compress it with xz's usual settings, or send a zip."
        ) from error
    except (tarfile.TarError, DecompressionError, ValueError, IndexError) as error:
        raise UploadError(f"{name} is damaged or is not a tar archive. Make it again.") from error


def _listed(
    name: str, archive: tarfile.TarFile, content: _Content, max_unpacked: int, budget: Budget
) -> Iterator[Member]:
    """Lists the members, charging each to the budget before its data is decompressed."""
    entries = size = offset = 0
    while entry := archive.next():
        if entry.size < 0 or archive.offset <= offset:
            raise tarfile.ReadError
        if len(entry.pax_headers) > _MAX_HEADER_FIELDS:
            raise tarfile.ReadError
        # Reading members that overlap would start the decompression again for each.
        if _is_plain(entry) and entry.offset_data + entry.size > archive.offset:
            raise tarfile.ReadError
        # A member with long headers counts as several, in step with the time that they take.
        weight = 1 + (content.tell() - offset) // _USUAL_HEADERS
        stored = max(entry.size, archive.offset - offset)  # a sparse file is longer than its data
        entries += weight
        size += stored
        offset = archive.offset
        check_totals(name, entries, size, max_unpacked)
        budget.spend(name, weight, stored)
        path = member_path(name, entry.name)
        if path and not entry.isdir():
            yield Member(path, partial(_open, name, archive, entry))
        content.header_allowance = _MAX_HEADERS


def _check_end(name: str, content: _Content, max_unpacked: int, budget: Budget) -> None:
    """Reads on to the file's end, and raises if it is damaged.

    `tarfile` takes a broken header for the end, and stops before the compression's checksum.
    """
    if any(content.last_read):
        raise tarfile.ReadError
    while padding := content.read(MB):
        check_totals(name, 0, content.tell(), max_unpacked)
        budget.spend(name, size=len(padding))


def _is_plain(entry: tarfile.TarInfo) -> bool:
    return entry.isfile() and not entry.issparse()


def _open(name: str, archive: tarfile.TarFile, entry: tarfile.TarInfo) -> IO[bytes]:
    file = archive.extractfile(entry) if _is_plain(entry) else None
    if file is None:
        raise link_error(name, entry.name)
    return file
