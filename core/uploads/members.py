"""What holds for the members of any archive, whether it is a zip or a tar."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import IO

from core.jobs.limits import MB
from core.text.display import one_row
from core.uploads.errors import UploadError

MAX_ENTRIES = 10_000
"""The most files that one archive may hold."""
MAX_PATH = 4096
VIRTUAL_ENVIRONMENT = "pyvenv.cfg"
PACKAGE_FOLDERS = ("site-packages", "venv")
CLUTTER_NAMES = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", *PACKAGE_FOLDERS)
_MAX_ENVIRONMENTS = 20


@dataclass(frozen=True)
class Member:
    """A file in an archive."""

    path: str
    open: Callable[[], IO[bytes]]
    """Raises `UploadError` for one that cannot be read, such as a link."""


def member_path(archive: str, written: str) -> str:
    """A member's path with forward slashes, provided that it stays within the archive."""
    if len(written) > MAX_PATH:
        raise UploadError(f"{archive} holds a path of over {MAX_PATH:,} characters. Make it again.")
    # Some Windows tools write backslashes.
    parts = [part for part in re.split(r"[/\\]", written) if part not in ("", ".")]
    if re.match(r"[/\\]|[A-Za-z]:", written) or ".." in parts:
        raise UploadError(
            f"{archive} holds a path that leads outside it ({one_row(written[:100])}). "
            "Pack the files from inside their folder."
        )
    return "/".join(parts)


def check_totals(archive: str, entries: int, size: int, max_unpacked: int) -> None:
    """Raises if one archive has too many files, or unpacks to too much."""
    if entries > MAX_ENTRIES:
        raise UploadError(
            f"{archive} holds more than {MAX_ENTRIES:,} files. Pack only what is needed."
        )
    if size > max_unpacked:
        raise UploadError(
            f"{archive} unpacks to more than {max_unpacked // MB:,} MB. Pack only what is needed."
        )


def link_error(archive: str, path: str) -> UploadError:
    return UploadError(f"{one_row(path[:100])} in {archive} is a link. Pack the file itself.")


def is_clutter(path: str) -> bool:
    """Whether operating systems, editors or tools left this beside a person's own files."""
    return any(part.startswith(".") or part in CLUTTER_NAMES for part in path.split("/"))


def environments_among(members: Collection[Member]) -> tuple[str, ...]:
    """The folders that are virtual environments, each with a slash at its end."""
    folders = [
        member.path.removesuffix(VIRTUAL_ENVIRONMENT)
        for member in members
        if member.path.endswith(f"/{VIRTUAL_ENVIRONMENT}")
    ]
    return tuple(folders[:_MAX_ENVIRONMENTS])
