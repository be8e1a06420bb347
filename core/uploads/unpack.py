"""Finds the scripts among loose files and archives, and notes the files that are not scripts."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from core.jobs.limits import MB
from core.text.display import one_row
from core.uploads.archive import archive_type, folder_for, is_named_as_archive, open_archive
from core.uploads.budget import Budget
from core.uploads.errors import OverBudgetError, UploadError
from core.uploads.file_types import HEAD_SIZE, FileType, type_by_content
from core.uploads.languages import PYTHON, SourceLanguage
from core.uploads.members import (
    MAX_ENTRIES,
    PACKAGE_FOLDERS,
    Member,
    environments_among,
    is_clutter,
)
from core.uploads.notebooks import is_notebook
from core.uploads.notebooks.document import MAX_NOTEBOOK, NotebookError, without_outputs
from core.uploads.notebooks.written_files import written_beside

MAX_UPLOAD = 20 * MB
MAX_UNPACKED = 200 * MB
MAX_DEPTH = 3
"""How many archives may lie around a script."""
MAX_INNER_ARCHIVES = 100
MAX_SCRIPT = 256 * 1024
MAX_BUILD_FILES = 20
MAX_BUILD_FILE = 32 * 1024
MAX_NAME = 200

_PACKAGE_FOLDER = re.compile(rf"(^|/)({'|'.join(PACKAGE_FOLDERS)})/")


@dataclass(frozen=True)
class Source:
    """One file of an upload."""

    name: str
    content: IO[bytes] | Path
    is_in_folder: bool = False
    """It was not picked by itself, so it is treated like a member of an archive."""

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Opens the file at its start. It can be opened more than once."""
        if isinstance(self.content, Path):
            with self.content.open("rb") as file:
                yield file
        else:
            self.content.seek(0)
            yield self.content


@dataclass
class Unpacked:
    """What was found in an upload."""

    scripts: dict[str, bytes] = field(default_factory=dict)
    """By path. Two different files of one name both stay."""
    ignored: dict[str, FileType | None] = field(default_factory=dict)
    """Every other file, with what its first bytes showed it to be if they were read."""
    build_files: dict[str, bytes] = field(default_factory=dict)
    """Those of the other files that may name a main class."""
    has_inner_archives: bool = False
    faults: list[str] = field(default_factory=list)
    """Why inner archives and notebooks could not be read."""
    unread_notebooks: dict[str, NotebookError] = field(default_factory=dict)
    """The reason for each of those notebooks."""


def unpack(
    sources: Iterable[Source], opens_inner: bool = True, language: SourceLanguage = PYTHON
) -> Unpacked:
    """Reads a whole upload under one budget. An inner archive is one in an archive or a folder."""
    reader = _Reader(opens_inner, language)
    for source in sources:
        reader.add(source)
    reader.add_what_notebooks_write()
    return reader.found


def read_script(name: str, file: IO[bytes], language: SourceLanguage = PYTHON) -> bytes:
    """Reads a source, and refuses one that is too large. A notebook loses its outputs first."""
    if is_notebook(name) and language.takes_notebooks:
        return without_outputs(name, file.read(MAX_NOTEBOOK + 1), MAX_SCRIPT)
    content = file.read(MAX_SCRIPT + 1)
    if len(content) > MAX_SCRIPT:
        raise UploadError(
            f"{name} is larger than {MAX_SCRIPT // 1024} KB, the limit for a {language.noun}. "
            "Take out any data that is pasted into it."
        )
    return content


def shown_name(path: str) -> str:
    """Gives a path as it is stored and shown: on one line, and of bounded length."""
    return one_row(path[-MAX_NAME:])[-MAX_NAME:]


class _Reader:
    """Reads the files of one upload, one after the other, into `found`."""

    def __init__(self, opens_inner: bool, language: SourceLanguage) -> None:
        self._language = language
        self.found = Unpacked()
        self._opens_inner = opens_inner
        self._budget = Budget(MAX_ENTRIES, MAX_UNPACKED)
        self._inner_archives = 0

    def add(self, source: Source) -> None:
        name = shown_name(source.name)
        if self._language.is_build_file(source.name):
            with source.open() as file:
                self._keep_build_file(name, file)
            return
        if source.is_in_folder and not self._language.is_source(source.name):
            if self._is_to_be_opened(name):
                with source.open() as file:
                    self._read_inner(name, file, depth=1)
            return
        with source.open() as file:
            if self._language.is_source(source.name):
                self._read_source(name, file)
            elif file_type := archive_type(name, file, self._language):
                self._read_archive(name, file, file_type, folder="", depth=1)
            elif name:  # a form with no file chosen sends one that has no name
                file.seek(0)
                self.found.ignored[name] = type_by_content(file.read(HEAD_SIZE))

    def add_what_notebooks_write(self) -> None:
        if self._language.takes_notebooks:
            for path, content in written_beside(self.found.scripts).items():
                self._keep(shown_name(path), content)

    def _read_archive(
        self, name: str, file: IO[bytes], file_type: FileType, folder: str, depth: int
    ) -> None:
        if depth > MAX_DEPTH:
            raise UploadError(f"{name} lies within {MAX_DEPTH} other archives. Unpack it first.")
        if file.seek(0, os.SEEK_END) > MAX_UPLOAD:
            raise UploadError(
                f"{name} is larger than {MAX_UPLOAD // MB} MB. "
                f"Pack only the {self._language.noun}s."
            )
        with open_archive(name, file, file_type, MAX_UNPACKED, self._budget) as members:
            environments = environments_among(members)
            for member in members:
                if packages := _package_folder(member.path, environments):
                    self.found.ignored[shown_name(folder + packages)] = None
                elif not is_clutter(member.path):
                    self._read_member(shown_name(folder + member.path), member, depth)

    def _read_member(self, name: str, member: Member, depth: int) -> None:
        if self._language.is_source(member.path):
            with member.open() as file:
                self._read_source(name, file)
        elif self._language.is_build_file(member.path):
            with self._noting_faults(name), member.open() as file:
                self._keep_build_file(name, file)
        elif self._is_to_be_opened(name):
            with self._noting_faults(name), member.open() as file:
                self._read_inner(name, io.BytesIO(file.read(MAX_UPLOAD + 1)), depth + 1)

    def _read_source(self, name: str, file: IO[bytes]) -> None:
        """Keeps a source. A notebook that cannot be taken is left out, and the reason noted."""
        try:
            content = read_script(name, file, self._language)
        except NotebookError as error:
            self.found.ignored[name] = None
            self.found.faults.append(str(error))
            self.found.unread_notebooks[name] = error
        else:
            self._keep(name, content)

    def _is_to_be_opened(self, name: str) -> bool:
        """Decides whether an inner file is an archive to open. If not, lists it as ignored."""
        is_archive = is_named_as_archive(name)
        if is_archive:
            self.found.has_inner_archives = True
        if is_archive and self._opens_inner:
            return True
        self.found.ignored[name] = None
        return False

    def _read_inner(self, name: str, file: IO[bytes], depth: int) -> None:
        with self._noting_faults(name):
            self._inner_archives += 1
            if self._inner_archives > MAX_INNER_ARCHIVES:
                raise UploadError(
                    f"{name} was not opened, since there are more than {MAX_INNER_ARCHIVES} "
                    f"archives here. Pack only the {self._language.noun}s."
                )
            if file_type := archive_type(name, file, self._language):
                self._read_archive(name, file, file_type, f"{folder_for(name)}/", depth)
            else:
                self.found.ignored[name] = None

    @contextmanager
    def _noting_faults(self, archive: str) -> Iterator[None]:
        """Notes why an inner archive cannot be read, drops its scripts, and goes on."""
        before = dict(self.found.scripts)
        try:
            yield
        except OverBudgetError:
            raise
        except UploadError as error:
            self.found.scripts = before
            self.found.ignored[archive] = None
            self.found.faults.append(str(error))

    def _keep(self, name: str, content: bytes) -> None:
        """Adds a script. If a different one has its name, it goes into a numbered folder."""
        scripts = self.found.scripts
        path = name
        copies = 1
        while path in scripts and scripts[path] != content:
            copies += 1
            path = f"upload {copies}/{name}"
        scripts[path] = content
        language = self._language
        advice = "Send only those that the problem asks for."
        if len(scripts) > language.max_sources:
            raise UploadError(
                f"There are more than {language.max_sources} {language.noun}s here. {advice}"
            )
        if sum(map(len, scripts.values())) > language.max_code:
            raise UploadError(
                f"There are more than {language.max_code // MB} MB of {language.noun}s here. "
                f"{advice}"
            )

    def _keep_build_file(self, name: str, file: IO[bytes]) -> None:
        """Keeps a build file, or its start. None is ever needed, so none is a reason to refuse."""
        self.found.ignored[name] = None
        if len(self.found.build_files) < MAX_BUILD_FILES:
            self.found.build_files[name] = file.read(MAX_BUILD_FILE)


def _package_folder(path: str, environments: tuple[str, ...]) -> str | None:
    """Finds the folder of installed packages that holds this path, if there is one."""
    for environment in environments:
        if path.startswith(environment):
            return environment
    found = _PACKAGE_FOLDER.search(path)
    return path[: found.end()] if found else None
