"""Lists an uploaded zip without trusting it."""

import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from core.jobs.limits import MB
from core.uploads.budget import Budget
from core.uploads.errors import UploadError
from core.uploads.members import Member, check_totals, link_error, member_path

_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED = 0x1


@contextmanager
def zip_members(
    name: str, file: IO[bytes], max_unpacked: int, budget: Budget | None = None
) -> Iterator[list[Member]]:
    """Lists a zip's files, once it is known that none escapes or could unpack without bound."""
    # Listing entries takes memory for each, so they are counted before they are listed.
    check_totals(name, _count_entries(file), 0, max_unpacked)
    try:
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
            end = file.seek(0, os.SEEK_END)
            if budget:
                budget.spend(name, entries=len(entries))
            members = []
            for entry in entries:
                path = member_path(name, entry.filename)
                if not 0 <= entry.header_offset < end:
                    raise zipfile.BadZipFile
                if path and not entry.filename.endswith(("/", "\\")):
                    members.append(Member(path, partial(_open, name, archive, entry)))
            size = sum(entry.file_size for entry in entries)
            check_totals(name, len(entries), size, max_unpacked)
            if budget:
                budget.spend(name, size=size)
            yield members
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise UploadError(f"{name} is damaged or is not a zip. Make it again.") from error


def _open(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise link_error(name, entry.filename)
    if entry.flag_bits & _ENCRYPTED:
        raise UploadError(f"{name} has a password. Zip it again without one.")
    # Python bounds what one read unpacks only for these two methods.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UploadError(f"{name} uses an unusual compression. Zip it with the default, Deflate.")
    return archive.open(entry)


def _count_entries(file: IO[bytes]) -> int:
    file.seek(0)
    return sum(block.count(_ENTRY_SIGNATURE) for block in iter(lambda: file.read(MB), b""))
