"""The files that an instructor dropped."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from core.uploads.errors import UploadError
from core.uploads.languages import JAVA
from core.uploads.members import is_clutter
from core.uploads.mend import UTF16_BOMS, plain_text
from core.uploads.notebooks import is_notebook, python_source
from core.uploads.notebooks.document import MAX_NOTEBOOK, without_outputs
from core.uploads.unpack import MAX_SCRIPT
from problems.guessing.words import OUTDATED, has

_MAX_LINE = 20_000
_BY_TOOLS = re.compile(r"(\.(class|pyc|o|iml|swp|bak|tmp)|~)$|(^|/)(_SUCCESS$|~\$)")


def made_by_tools(path: str) -> str | None:
    """Gives the file, or the folder above it, that a tool made. No such file is even kept."""
    parts = path.split("/")
    for depth, part in enumerate(parts, 1):
        if is_clutter(part) or part == "node_modules":
            return "/".join(parts[:depth]) + ("/" if depth < len(parts) else "")
    # A folder such as `out` is a build's in a Java project, but data here.
    folder = JAVA.build_folder_of(path)
    if folder and folder.endswith(("target/", "build/")):
        return folder
    return path if _BY_TOOLS.search(path) else None


def common_folder(paths: Collection[str]) -> str:
    """Gives the folder that holds all of these, with a slash at its end, or ""."""
    shared = []
    for names in zip(*(path.split("/")[:-1] for path in paths), strict=False):
        if len(set(names)) > 1:
            break
        shared.append(f"{names[0]}/")
    return "".join(shared)


class DroppedFolder:
    """Files by their paths. Only the start of each is ever read, since data may be gigabytes."""

    def __init__(self, name: str, files: Mapping[str, Path]) -> None:
        self.name = name
        self.files = files
        self.paths = sorted(files, key=_in_natural_order)
        self._texts: dict[str, str] = {}

    def without_older_copies(self) -> "DroppedFolder":
        """Leaves out folders such as `old` and `backup`."""
        current = [path for path in self.paths if not has(path.rpartition("/")[0], OUTDATED)]
        return DroppedFolder(self.name, {path: self.files[path] for path in current})

    def size(self, path: str) -> int:
        return self.files[path].stat().st_size

    def head(self, path: str, size: int = 4096) -> bytes:
        with self.files[path].open("rb") as file:
            return file.read(size)

    def is_text(self, path: str) -> bool:
        head = self.head(path)
        return head.startswith(UTF16_BOMS) or b"\0" not in head

    def source(self, path: str) -> bytes:
        """Reads a program's file as a solution keeps it: plain, and a notebook without outputs."""
        if is_notebook(path):
            return without_outputs(path, self.head(path, MAX_NOTEBOOK + 1), MAX_SCRIPT)
        return plain_text(self.head(path, MAX_SCRIPT))

    def text(self, path: str) -> str:
        """Reads the start of a file, however it was saved. Of a notebook, it gives the code."""
        if path not in self._texts:
            try:
                content = python_source(path, self.source(path))
            except UploadError:
                content = b""
            lines = _decoded(content).split("\n")
            self._texts[path] = "\n".join(line[:_MAX_LINE] for line in lines)
        return self._texts[path]


def _decoded(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="ignore")


def _in_natural_order(path: str) -> str:
    """Sorts `2.in` before `10.in`."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), path.lower())
