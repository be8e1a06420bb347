"""Finds the Python that scripts run on, and the files that it needs inside a jail.

A cluster's nodes run this too, so it needs only the standard library.
"""

import functools
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sandbox.errors import KILL_SIGNALS, KILLED_EXIT_CODES, KilledError, SandboxError

OLDEST_MINOR = 8
NEWEST_MINOR = 20

# The extension modules are imported so that the folders of their libraries show in the maps.
_PROBE = """
import json, os, sys
for name in "zlib", "_bz2", "_lzma", "_hashlib", "_sqlite3", "_decimal", "_ctypes":
    try:
        __import__(name)
    except ImportError:
        pass
with open("/proc/self/maps") as maps:
    mapped = {line.split(None, 5)[-1].strip() for line in maps if ".so" in line}
folders = {os.path.dirname(path) for path in [os.__file__, *mapped]}
print(json.dumps([sys.version_info[:3], os.path.realpath(sys.executable), sorted(folders)]))
"""
_PRINT_RELEASE = "import sys; print(*sys.version_info[:3], sep='.')"


@dataclass(frozen=True)
class Interpreter:
    """One installed Python."""

    release: tuple[int, int, int]
    executable: Path
    folders: tuple[Path, ...]
    """The standard library and the shared libraries."""
    needs_origin: bool = False
    """Whether it finds its libraries by `$ORIGIN`, its own folder, which it learns from /proc."""

    @property
    def variables(self) -> dict[str, str]:
        """What it needs in its environment to start in a jail that has no /proc."""
        return {"LD_ORIGIN_PATH": str(self.executable.parent)} if self.needs_origin else {}

    @property
    def version(self) -> str:
        return ".".join(map(str, self.release))

    @property
    def minor_version(self) -> str:
        """Such as "3.10". Wheels and bytecode are made for one of these."""
        return ".".join(map(str, self.release[:2]))

    @functools.cached_property
    def package_folders(self) -> list[Path]:
        """The folders of third-party packages that lie within `folders`. A jail hides them."""
        patterns = ("*-packages", "python*/*-packages")
        found = {path for top in self.folders for each in patterns for path in top.glob(each)}
        return sorted(path for path in found if path.is_dir() and not path.is_symlink())


@functools.cache
def find_interpreter(version: str) -> Interpreter:
    """Finds that version of Python, or failing it the nearest newer one."""
    wanted = int(version.split(".")[1])
    for minor in range(wanted, NEWEST_MINOR + 1):
        if found := _find_minor(minor):
            return found
    raise SandboxError(f"This problem needs Python {version} or newer: install python{version}.")


def installed_pythons() -> list[str]:
    """Lists each version that scripts can run on here, such as "3.11", the oldest first."""
    minors = range(OLDEST_MINOR, NEWEST_MINOR + 1)
    return [f"3.{minor}" for minor in minors if _find_minor(minor)]


def own_interpreter() -> Interpreter:
    """Finds the Python that Mapgrade runs on, outside its virtual environment."""
    found = _probe(Path(sys.executable).resolve())
    if found is None:
        raise SandboxError(f"{sys.executable} cannot be started.")
    return _for_a_jail(found) or found


@functools.cache
def _find_minor(minor: int) -> Interpreter | None:
    """Finds the first Python 3.`minor` that starts in a jail, and no other version."""
    for candidate in _candidates(minor):
        found = _probe(candidate)
        if found and found.release[:2] == (3, minor) and (usable := _for_a_jail(found)):
            return usable
    return None


@functools.cache
def _for_a_jail(python: Interpreter) -> Interpreter | None:
    """Gives the Python with what it needs to start in a jail, or None if nothing helps."""
    return next(filter(_starts_alone, (python, replace(python, needs_origin=True))), None)


def _starts_alone(python: Interpreter) -> bool:
    """Whether it starts as in a jail: without /proc, and with none of our variables.

    It must also be the same release, since it may have loaded another Python's library.
    """
    bubblewrap = shutil.which("bwrap")
    if bubblewrap is None:
        return True
    command = [bubblewrap, "--unshare-user", "--ro-bind", "/", "/", "--tmpfs", "/proc"]
    command += [str(python.executable), "-I", "-S", "-B", "-c", _PRINT_RELEASE]
    trial = subprocess.run(
        command, env=python.variables, capture_output=True, stdin=subprocess.DEVNULL
    )
    _raise_if_killed(trial.returncode)
    if trial.stderr.startswith(b"bwrap:"):  # no fault of this Python's; the jail's self-test tells
        return True
    return trial.stdout.strip() == python.version.encode()


def _raise_if_killed(exit_code: int) -> None:
    """Keeps a kill from passing for a Python that is unfit, after which another would be chosen."""
    if -exit_code in KILL_SIGNALS or exit_code in KILLED_EXIT_CODES:
        raise KilledError("Something killed a Python while it was being tried.")


def _candidates(minor: int) -> Iterator[Path]:
    name = f"python3.{minor}"
    if minor == sys.version_info.minor:
        yield Path(sys.executable).resolve()
    pyenv = Path(os.environ.get("PYENV_ROOT") or os.path.expanduser("~/.pyenv"))
    if os.access(pyenv, os.R_OK | os.X_OK):
        yield from sorted(pyenv.glob(f"versions/3.{minor}.*/bin/{name}"))
    for folder in os.get_exec_path():
        if os.access(Path(folder, name), os.X_OK):
            yield Path(folder, name)


@functools.cache
def _probe(executable: Path) -> Interpreter | None:
    """Asks a Python for its version and its folders. Returns None if it does not start."""
    try:
        probe = subprocess.run(
            [executable, "-I", "-S", "-c", _PROBE], capture_output=True, stdin=subprocess.DEVNULL
        )
    except OSError:  # a broken link, or a build for another processor
        return None
    _raise_if_killed(probe.returncode)
    if probe.returncode != 0:  # a version manager's shim for a version that is not selected
        return None
    release, real_path, names = json.loads(probe.stdout)
    folders = [Path(name) for name in names]
    outermost = [each for each in folders if not any(other in each.parents for other in folders)]
    return Interpreter(tuple(release), Path(real_path), tuple(outermost))
