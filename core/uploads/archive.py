"""Opens an uploaded zip or tar archive without trusting it. Nothing is ever unpacked to disk."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO

from core.uploads import file_types
from core.uploads.budget import Budget
from core.uploads.errors import UploadError
from core.uploads.languages import PYTHON, SourceLanguage
from core.uploads.members import Member, environments_among
from core.uploads.tars import is_one_compressed_file, tar_members
from core.uploads.zips import zip_members

_ARCHIVE_ENDING = re.compile(r"(\.tar)?\.\w+\s*$", re.IGNORECASE)


def is_named_as_archive(name: str) -> bool:
    """Whether its ending is that of an archive which can be opened here."""
    return file_types.type_by_name(name) in file_types.READABLE_ARCHIVES


def folder_for(archive: str) -> str:
    """The folder that an archive stands for: `hw/task1` for `hw/task1.tar.gz`."""
    return _ARCHIVE_ENDING.sub("", archive)


def archive_type(
    name: str, file: IO[bytes], wanted: SourceLanguage = PYTHON
) -> file_types.FileType | None:
    """Says which type of archive a file is, or None if it is none. Its bytes outweigh its name.

    Raises if it is named as an archive and proves to be something else.
    """
    file.seek(0)
    head = file.read(file_types.HEAD_SIZE)
    named = file_types.type_by_name(name)
    found = file_types.type_by_content(head)
    if named in file_types.READABLE_ARCHIVES:
        # A zip or a tar may begin with any file, so it can look like a jar or a document.
        found = next((each for each in file_types.READABLE_ARCHIVES if each.begins(head)), found)
        if found and found not in file_types.READABLE_ARCHIVES:
            raise UploadError(f"{name} is really {found.noun}. {found.advice_for(wanted)}")
        found = found or named
    elif found not in file_types.READABLE_ARCHIVES or named in file_types.ZIPPED_DOCUMENTS:
        return None
    is_compressed = found in (file_types.GZIP, file_types.BZIP2, file_types.XZ)
    if found and is_compressed and is_one_compressed_file(file, found):
        return None
    return found


def open_archive(
    name: str, file: IO[bytes], file_type: file_types.FileType, max_unpacked: int, budget: Budget
) -> AbstractContextManager[list[Member]]:
    """Lists an archive's files. `max_unpacked` is for this archive, `budget` for the upload."""
    if file_type is file_types.ZIP:
        return zip_members(name, file, max_unpacked, budget)
    return tar_members(name, file, file_type, max_unpacked, budget)


@contextmanager
def open_zip(
    name: str, file: IO[bytes], max_unpacked: int, is_wanted: Callable[[str], bool]
) -> Iterator[Iterator[tuple[str, IO[bytes]]]]:
    """Opens the wanted files of a zip in turn, once it is known that each of them can be opened."""
    with zip_members(name, file, max_unpacked) as members:
        environments = environments_among(members)
        wanted = [
            member
            for member in members
            if not member.path.startswith(environments) and is_wanted(member.path)
        ]
        for member in wanted:
            member.open().close()
        yield _opened(wanted)


def _opened(members: list[Member]) -> Iterator[tuple[str, IO[bytes]]]:
    for member in members:
        with member.open() as file:
            yield member.path, file
