"""Builds the bubblewrap command line, which decides what a script's jail holds.

A cluster's nodes run this too, so it needs only the standard library.
"""

import functools
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sandbox.errors import SandboxError
from sandbox.jail.inside.layout import (
    CODE_FOLDER,
    COPIES_FOLDER,
    SHARED,
    SHIPPED_FOLDER,
    WORKING_FOLDER,
)
from sandbox.jail.packages import PACKAGE_VARIABLES
from sandbox.runtimes.packages.package import place_of
from sandbox.runtimes.python import Interpreter

# fmt: off
ISOLATION = (
    "--unshare-all",
    "--unshare-user",
    "--uid", "1000",
    "--gid", "1000",
    "--cap-drop", "ALL",  # not even under root does anything inside keep a capability
    "--hostname", "localhost",
    "--new-session",
)
DEVICES = (
    "--dev-bind", "/dev/null", "/dev/null",
    "--dev-bind", "/dev/urandom", "/dev/urandom",
    "--symlink", "urandom", "/dev/random",
    # It reads as /dev/zero does, but cannot be mapped, which would give a script shared memory.
    "--dev-bind", "/dev/full", "/dev/zero",
)
# fmt: on
_LAUNCHER = "/launcher.pyc"
_SYSTEM_DATA = (
    "/etc/ld.so.cache",
    "/usr/lib/locale/C.utf8",
    "/usr/lib/locale/C.UTF-8",
    "/usr/share/zoneinfo",
)


class Contents(NamedTuple):
    """The part of a jail that is the same on every host."""

    code: str
    """The folder of the program's files, within the wardens' folder."""
    script: str
    args: tuple[str, ...]
    copied: tuple[str, ...]
    """The small files, which every script run gets a copy of."""
    linked: tuple[str, ...]
    """The large files, which a script run copies only if it changes them."""
    scratch_bytes: int
    copies_bytes: int
    """The room for copies of the large files."""
    packages: tuple[str, ...]
    """The names of its packages, each a folder in `packages` within the wardens' folder."""
    env: tuple[str, ...] = ()
    """Its own variables, each as `NAME=value`."""


def bubblewrap() -> str:
    """Returns the path of `bwrap`. Raises `SandboxError` if it is not installed."""
    return _bubblewrap_on(os.environ.get("PATH"))


@functools.cache
def _bubblewrap_on(search_path: str | None) -> str:
    path = shutil.which("bwrap", path=search_path)
    if path is None:
        raise SandboxError("bubblewrap is not installed: sudo apt-get install bubblewrap")
    return path


def jail_command(contents: Contents, python: Interpreter) -> list[str]:
    """Builds the command that starts a jail. A warden fills in the descriptors named in braces."""
    mounts = [*_working_folder(contents), *_packages(contents.packages)]
    command = [*_launcher_command(python, contents.scratch_bytes, mounts), "{channel}"]
    command += ["\n".join(contents.copied), "\n".join(contents.linked)]
    command += ["\n".join(map(place_of, contents.packages))]
    command += [str(len(contents.env)), *contents.env]
    return [*command, *script_arguments(contents)]


def shared_jail_command(
    python: Interpreter, scratch_bytes: int, preloaded: Sequence[str]
) -> list[str]:
    """Builds the command that starts a shared jail, which holds no script's files yet."""
    options = ["--as-pid-1", "--info-fd", "{info}"]
    command = _launcher_command(python, scratch_bytes, options)
    return [*command, SHARED, "{control}", "{narrow}", *preloaded]


def script_arguments(contents: Contents) -> list[str]:
    """Gives a script's `sys.argv`."""
    return [f"{CODE_FOLDER}/{contents.script}", *contents.args]


def _launcher_command(python: Interpreter, scratch_bytes: int, options: list[str]) -> list[str]:
    command = [bubblewrap(), *ISOLATION, "--die-with-parent", "--seccomp", "{seccomp}"]
    command += [*c_library_mounts(python.folders), *DEVICES, "--file", "{launcher}", _LAUNCHER]
    command += ["--size", str(scratch_bytes), "--tmpfs", "/tmp"]
    command += ["--symlink", WORKING_FOLDER, CODE_FOLDER, *interpreter_mounts(python)]
    for packages in python.package_folders:
        command += ["--tmpfs", str(packages), "--remount-ro", str(packages)]
    command += [*options, "--remount-ro", "/"]
    return [*command, str(python.executable), "-S", "-B", _LAUNCHER]


def _working_folder(contents: Contents) -> list[str]:
    words = ["--ro-bind", contents.code, SHIPPED_FOLDER]
    for folder in sorted({Path(WORKING_FOLDER, name).parent for name in contents.copied}):
        words += ["--dir", str(folder)]
    words += ["--chdir", WORKING_FOLDER]
    for name in contents.linked:
        words += ["--symlink", f"{SHIPPED_FOLDER}/{name}", f"{WORKING_FOLDER}/{name}"]
    if contents.linked:
        words += ["--size", str(contents.copies_bytes), "--tmpfs", COPIES_FOLDER]
    return words


def _packages(names: tuple[str, ...]) -> list[str]:
    words = []
    for name in names:
        words += ["--ro-bind", f"packages/{name}", place_of(name)]
    if names:
        for variable, value in PACKAGE_VARIABLES.items():
            words += ["--setenv", variable, value]
    return words


def interpreter_mounts(python: Interpreter) -> list[str]:
    """Returns the options that show a Python and its libraries in a jail."""
    variables = [word for each in python.variables.items() for word in ("--setenv", *each)]
    return [*read_only(*python.folders, python.executable), *variables]


def read_only(*paths: Path) -> list[str]:
    """Returns the options that mount each path at the same place in a jail, read-only."""
    return [word for path in paths for word in ("--ro-bind", str(path), str(path))]


@functools.cache
def c_library_mounts(folders: tuple[Path, ...]) -> tuple[str, ...]:
    """Mounts the C library's data, and the dynamic loader under each of its names.

    `folders` are those of the shared libraries, which the caller mounts.
    """
    words = read_only(*(Path(name) for name in _SYSTEM_DATA if Path(name).exists()))
    for top in (Path("/lib"), Path("/lib64")):
        if top.is_symlink():
            words += ["--symlink", str(top.readlink()), str(top)]
        for loader in top.resolve().glob("ld-*.so*"):
            if loader.is_symlink() and loader.parent not in folders:
                words += ["--symlink", str(loader.resolve()), str(loader)]
    return tuple(words)
