"""Unpacks a wheel into the cache, and compiles it there, since a jail can keep no bytecode."""

import json
import re
import subprocess
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.jobs.limits import MB
from core.storage.blobs import digest_of_file
from sandbox.runtimes.building import building
from sandbox.runtimes.packages.downloading import PackageError
from sandbox.runtimes.packages.package import Package, place_of
from sandbox.runtimes.packages.wheels import WheelPin
from sandbox.runtimes.python import Interpreter

MOST_UNPACKED_MB = 2000
MOST_FILES = 50_000

_FILES = "files"
_FACTS = "facts.json"
_INSTALLED_DATA = re.compile(r"^[^/]+\.data/(purelib|platlib)/")
# Commands and headers, and the files that `site` would run.
_LEFT_OUT = re.compile(r"[^/]+\.data/.*|[^/]+\.pth")
_SHARED_LIBRARY = re.compile(r".*\.so(\.\d+)*")


def find_unpacked(pin: WheelPin, python: Interpreter, home: Path) -> Package | None:
    """Finds a wheel that was unpacked within the folder `home`."""
    folder = _folder_for(pin, python, home)
    return read_package(folder) if folder.exists() else None


def unpack(pin: WheelPin, wheel: Path, python: Interpreter, home: Path) -> Package:
    """Checks a wheel against its pin, and makes a package of it within the folder `home`."""
    folder = _folder_for(pin, python, home)
    with writing_package(folder, pin.name, str(pin), python) as files:
        _extract(pin, wheel, files)
    return read_package(folder)


@contextmanager
def writing_package(folder: Path, name: str, pin: str, python: Interpreter) -> Iterator[Path]:
    """Yields a path at which to put a package's files, then compiles them into `folder`."""
    with building(folder) as draft:
        yield draft / _FILES
        _compile(draft / _FILES, place_of(name), python)
        (draft / _FACTS).write_text(json.dumps([name, pin, *_facts(draft / _FILES)]))


def read_package(folder: Path) -> Package:
    """Reads the package that `unpack` made in this folder."""
    name, pin, modules, library_bytes = json.loads((folder / _FACTS).read_text())
    return Package(name, pin, folder / _FILES, tuple(modules), library_bytes)


def _folder_for(pin: WheelPin, python: Interpreter, home: Path) -> Path:
    return home / f"{pin.name}-{pin.sha256[:32]}-python{python.minor_version}"


def _extract(pin: WheelPin, wheel: Path, target: Path) -> None:
    if digest_of_file(wheel) != pin.sha256:
        raise PackageError(f"{pin.file_name} is not the file that was pinned.")
    target.mkdir()
    try:
        with zipfile.ZipFile(wheel) as archive:
            members = archive.infolist()
            size = sum(member.file_size for member in members)
            if len(members) > MOST_FILES or size > MOST_UNPACKED_MB * MB:
                raise PackageError(
                    f"{pin.file_name} holds over {MOST_FILES} files or {MOST_UNPACKED_MB} MB."
                )
            for member in members:
                member.filename = _INSTALLED_DATA.sub("", member.filename)
                if member.filename and not _LEFT_OUT.fullmatch(member.filename):
                    archive.extract(member, target)  # it makes no link, and stays within `target`
    except (zipfile.BadZipFile, zlib.error) as error:
        raise PackageError(f"{pin.file_name} is damaged: {error}") from error


def _compile(folder: Path, place: str, python: Interpreter) -> None:
    """Compiles all but the tests. A file that does not compile fails if a script imports it."""
    command = [str(python.executable), "-I", "-S", "-B", "-m", "compileall", "-qq", "-d", place]
    command += ["--invalidation-mode=unchecked-hash", "-x", "/tests/", "."]
    subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)


def _facts(folder: Path) -> tuple[list[str], int]:
    """Finds a package's modules, and the size of its shared libraries."""
    names = {
        path.name if path.is_dir() else path.name.partition(".")[0]
        for path in folder.iterdir()
        if path.is_dir() or path.suffix in (".py", ".so")
    }
    modules = sorted(name for name in names - {"__pycache__"} if name.isidentifier())
    libraries = [path for path in folder.rglob("*.so*") if _SHARED_LIBRARY.fullmatch(path.name)]
    return modules, sum(path.stat().st_size for path in libraries)
