"""The part of Databricks' `dbutils` that coursework uses: files, widgets, and ending a notebook."""

import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple
from urllib.parse import urlsplit


class FileInfo(NamedTuple):
    """An entry of a folder. A folder's own name ends in a slash."""

    path: str
    name: str
    size: int

    def isDir(self) -> bool:  # noqa: N802
        return self.name.endswith("/")

    def isFile(self) -> bool:  # noqa: N802
        return not self.isDir()


class _Files:
    """`dbutils.fs`, on the jail's one file system."""

    def ls(self, dir: str) -> list[FileInfo]:
        place = _local(dir)
        infos = []
        for each in sorted(place.iterdir()) if place.is_dir() else [place]:
            slash = "/" if each.is_dir() else ""
            size = 0 if slash else each.stat().st_size
            infos.append(FileInfo(f"{each}{slash}", each.name + slash, size))
        return infos

    def head(self, file: str, max_bytes: int = 65536) -> str:
        with _local(file).open("rb") as opened:
            return opened.read(max_bytes).decode(errors="replace")

    def mkdirs(self, dir: str) -> bool:
        _local(dir).mkdir(parents=True, exist_ok=True)
        return True

    def put(self, file: str, contents: str, overwrite: bool = False) -> bool:
        with _with_folder(file).open("w" if overwrite else "x") as opened:
            opened.write(contents)
        return True

    def rm(self, dir: str, recurse: bool = False) -> bool:
        place = _local(dir)
        if not place.exists():
            return False
        if not place.is_dir():
            place.unlink()
        elif recurse:
            shutil.rmtree(place)
        else:
            place.rmdir()
        return True

    def cp(self, source: str, dest: str, recurse: bool = False) -> bool:
        if recurse and _local(source).is_dir():
            shutil.copytree(_local(source), _local(dest), dirs_exist_ok=True)
        else:
            shutil.copy(_local(source), _with_folder(dest))
        return True

    def mv(self, source: str, dest: str, recurse: bool = False) -> bool:
        shutil.move(_local(source), _with_folder(dest))
        return True


class _Widgets:
    """`dbutils.widgets`. Nobody is there to change one, so each keeps its default."""

    def __init__(self) -> None:
        self._values: dict[str, str] = {}

    def text(self, name: str, defaultValue: str, *_: Any, **__: Any) -> None:  # noqa: N803
        self._values.setdefault(name, defaultValue)

    dropdown = combobox = multiselect = text

    def get(self, name: str) -> str:
        return self._values[name]

    def remove(self, name: str) -> None:
        self._values.pop(name, None)

    def removeAll(self) -> None:  # noqa: N802
        self._values.clear()


def dbutils() -> SimpleNamespace:
    """Makes what a notebook finds under that name."""
    return SimpleNamespace(
        fs=_Files(),
        widgets=_Widgets(),
        notebook=SimpleNamespace(exit=lambda _="": sys.exit()),
        library=SimpleNamespace(restartPython=lambda: None),
    )


def _local(path: str) -> Path:
    """Drops a scheme such as `dbfs:`, and any host."""
    has_scheme = ":/" in path
    return Path(os.path.abspath(urlsplit(path).path if has_scheme else path))


def _with_folder(path: str) -> Path:
    _local(path).parent.mkdir(parents=True, exist_ok=True)
    return _local(path)
