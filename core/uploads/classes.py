"""Reads many authors' scripts, from uploads or from a folder."""

import io
import shutil
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import IO

from core.jobs.limits import MB
from core.text.display import one_row
from core.uploads import file_types
from core.uploads.archive import archive_type, folder_for, is_named_as_archive, open_archive
from core.uploads.budget import Budget
from core.uploads.class_layout import ClassScripts, PathParts, by_author
from core.uploads.errors import OverBudgetError, UploadError
from core.uploads.languages import PYTHON, SourceLanguage
from core.uploads.left_out import explain
from core.uploads.members import Member, environments_among, is_clutter
from core.uploads.unpack import MAX_NAME, MAX_UNPACKED, read_script, shown_name

# Each is for a whole upload, however many archives it has.
MAX_LISTED = 200_000
MAX_CLASS_UNPACKED = 500 * MB
MAX_CLASS_SCRIPTS = 50_000
MAX_CLASS_CODE = 64 * MB

_MAX_DEPTH = 2
_MAX_FOLDERS = 30
_UNREADABLE_WORK = (file_types.NOTEBOOK, *file_types.OTHER_ARCHIVES)


def is_work(path: str, language: SourceLanguage = PYTHON) -> bool:
    """Whether a file may be or hold somebody's script, so that it is either read or named."""
    if language.is_source(path):
        return True
    holds_scripts = is_named_as_archive(path) or file_types.type_by_name(path) in _UNREADABLE_WORK
    return holds_scripts and not is_clutter(path)


class ClassReader:
    """Collects the scripts in a class's files and archives.

    One author's mess must not stop the class, so what cannot be read is only noted in `left_out`.
    Only `OverBudgetError` ends the reading.
    """

    def __init__(self, budget: Budget, language: SourceLanguage = PYTHON) -> None:
        self._language = language
        self.files: dict[PathParts, bytes] = {}
        self.left_out: list[str] = []
        self._budget = budget
        self._code_size = 0
        self._seen: set[tuple[PathParts, bytes]] = set()
        self._copies = Counter[PathParts]()

    def add(self, path: str, file: IO[bytes]) -> None:
        """Reads a script, or the scripts in an archive."""
        self._add(Member(path, lambda: file), path, depth=0)

    def _add(self, member: Member, path: str, depth: int) -> None:
        if len(self.files) + len(self.left_out) >= MAX_CLASS_SCRIPTS:
            raise OverBudgetError(
                f"There are more than {MAX_CLASS_SCRIPTS:,} scripts here. Send fewer at a time."
            )
        try:
            self._read(member, path, depth)
        except OverBudgetError:
            raise
        except UploadError as error:
            self.left_out.append(one_row(str(error)))

    def _read(self, member: Member, path: str, depth: int) -> None:
        name = shown_name(path)
        if path.count("/") > _MAX_FOLDERS:
            raise UploadError(f"{name} lies within more than {_MAX_FOLDERS} folders.")
        if self._language.is_source(path):
            with member.open() as file:
                self._keep(path, read_script(name, file, self._language))
        elif not is_named_as_archive(path):
            raise UploadError(_why_unreadable(name, self._language))
        elif depth >= _MAX_DEPTH:
            raise UploadError(f"{name} lies within two other archives. Unpack it first.")
        else:
            with member.open() as file:
                content = _in_memory(file) if depth else file
                if file_type := archive_type(name, content, self._language):
                    self._read_archive(path, content, file_type, depth)

    def _read_archive(
        self, path: str, file: IO[bytes], file_type: file_types.FileType, depth: int
    ) -> None:
        with open_archive(shown_name(path), file, file_type, MAX_UNPACKED, self._budget) as members:
            environments = environments_among(members)
            folder = folder_for(path)
            for member in members:
                is_wanted = is_work(member.path, self._language)
                if is_wanted and not member.path.startswith(environments):
                    self._add(member, f"{folder}/{member.path}", depth + 1)

    def _keep(self, path: str, content: bytes) -> None:
        """Adds a script to `files`. Two different files of one name both stay."""
        self._code_size += len(path) + len(content)
        if self._code_size > MAX_CLASS_CODE:
            raise OverBudgetError(
                f"There are more than {MAX_CLASS_CODE // MB} MB of scripts here. "
                "Send fewer at a time."
            )
        name = tuple(one_row(part[:MAX_NAME])[:MAX_NAME] for part in path.split("/"))
        first, *rest = name
        if (name, content) in self._seen:
            return
        self._seen.add((name, content))
        free = name
        while free in self.files:
            self._copies[name] += 1
            copy = self._copies[name] + 1
            free = (f"{first} ({copy})", *rest) if rest else (f"upload {copy}", first)
        self.files[free] = content


def _in_memory(file: IO[bytes]) -> IO[bytes]:
    """Copies a file a block at a time, since one read of it all takes over twice its size."""
    copy = io.BytesIO()
    shutil.copyfileobj(file, copy)
    return copy


def _why_unreadable(name: str, language: SourceLanguage) -> str:
    file_type = file_types.type_by_name(name)
    if file_type and file_type in file_types.OTHER_ARCHIVES:
        return f"{name} is not a zip or a tar, but {file_type.noun}. Unpack it first."
    return explain(name, language)


def read_class(
    uploads: Iterable[tuple[str, IO[bytes]]], slug: str, language: SourceLanguage = PYTHON
) -> tuple[ClassScripts, list[str]]:
    """Reads each author's scripts, and says what was left out.

    Each archive is a class, or one author's work.
    """
    reader = ClassReader(Budget(MAX_LISTED, MAX_CLASS_UNPACKED), language)
    authors: ClassScripts = {}
    for name, file in uploads:
        reader.add(name, file)
    by_upload: dict[str, dict[PathParts, bytes]] = defaultdict(dict)
    for path, text in reader.files.items():
        by_upload[path[0] if len(path) > 1 else ""][path] = text
    for upload, files in by_upload.items():
        is_one_of_several = bool(upload) and len(by_upload) > 1
        found = by_author(files, "files", slug, language, is_one_of_several)
        is_named = len(by_upload) == 1 or not upload or list(found) == [upload]
        for author, scripts in found.items():
            full_name = author if is_named else f"{upload}, {author}"
            authors[full_name] = scripts
    if not authors:
        lack = f"There is no {language.full_noun} here. Send a zip with a folder for each author."
        raise UploadError(next(iter(reader.left_out), lack))
    return authors, reader.left_out


def pack_class(authors: ClassScripts) -> bytes:
    """Makes a zip with a folder for each author."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for author, scripts in authors.items():
            for path, content in scripts.items():
                archive.writestr(f"{author}/{path}", content)
    return buffer.getvalue()


def unpack_class(content: bytes) -> ClassScripts:
    """Reads a zip that `packed` made."""
    authors: ClassScripts = defaultdict(dict)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for path in archive.namelist():
            author, _, name = path.partition("/")
            authors[author][name] = archive.read(path)
    return dict(authors)
