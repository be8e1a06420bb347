"""A problem's folder as one zip."""

import shutil
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, TypeVar

from core.jobs.limits import MB
from core.uploads.archive import open_zip
from core.uploads.errors import UploadError
from core.uploads.file_types import HEAD_SIZE, ZIP, type_by_content
from problems.problem import MANIFEST, is_junk

MAX_PACKAGE = 4096 * MB
MAX_UNPACKED = 8192 * MB

Place = TypeVar("Place")


def unpack_package(name: str, file: IO[bytes], folder: Path) -> dict[str, Path]:
    """Unpacks a problem's zip, and gives where each file lies by its path within the problem."""
    return within_problem(name, unpack_zip(name, file, folder))


def unpack_zip(
    name: str, file: IO[bytes], folder: Path, most: int = MAX_UNPACKED
) -> dict[str, Path]:
    """Unpacks a zip of up to `most` bytes, and gives where each file lies by its path in the zip.

    On disk the files are numbered, so that no name in the zip decides where anything is written.
    """
    file.seek(0)
    head = file.read(HEAD_SIZE)
    if not ZIP.begins(head) and (file_type := type_by_content(head)):
        raise UploadError(f"{name} is {file_type.noun}, not a zip. Zip the problem's folder.")
    files: dict[str, Path] = {}
    with open_zip(name, file, most, lambda path: not is_junk(path)) as members:
        for path, member in members:
            if path in files or not path.isprintable():
                raise UploadError(f"{name} holds {path!r} twice, or under a broken name.")
            files[path] = folder / str(len(files))
            with files[path].open("wb") as target:
                shutil.copyfileobj(member, target, MB)
    return files


def problem_folders(paths: Iterable[str]) -> list[str]:
    """Lists the folders that hold a `problem.toml`, each with a slash at its end."""
    return [path.removesuffix(MANIFEST) for path in paths if f"/{path}".endswith(f"/{MANIFEST}")]


def within_problem(name: str, files: Mapping[str, Place]) -> dict[str, Place]:
    """Takes off each path the folders above `problem.toml`. `name` is what holds the files."""
    root = min(problem_folders(files), key=len, default="")
    if outside := [path for path in files if not path.startswith(root)]:
        raise UploadError(f"{name} holds {outside[0]} outside {root}. Zip one problem's folder.")
    return {path.removeprefix(root): place for path, place in files.items()}


def package_blocks(folder_name: str, files: Mapping[str, Path | bytes]) -> Iterator[bytes]:
    """Writes a zip a block at a time, so that its size takes no memory."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in sorted(files.items()):
            if isinstance(content, bytes):
                archive.writestr(f"{folder_name}/{name}", content)
                continue
            is_huge = content.stat().st_size > 1024 * MB
            with (
                content.open("rb") as source,
                archive.open(f"{folder_name}/{name}", "w", force_zip64=is_huge) as member,
            ):
                while block := source.read(MB):
                    member.write(block)
                    yield pipe.take()
    yield pipe.take()


class _Pipe:
    """A file for `zipfile` to write to, whose bytes are taken away as they come."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []

    def write(self, block: bytes) -> int:
        self._blocks.append(bytes(block))
        return len(block)

    def take(self) -> bytes:
        blocks, self._blocks = self._blocks, []
        return b"".join(blocks)

    def flush(self) -> None:
        """Does nothing, since no block is held back."""

    close = flush
