"""What a script's jail holds: the bubblewrap command line.

A cluster's nodes run this too, so it needs only the standard library.
"""

import functools
import shutil
from pathlib import Path
from typing import NamedTuple

from sandbox.errors import SandboxError
from sandbox.interpreter import Interpreter
from sandbox.jailed.layout import CODE_FOLDER, COPIES_FOLDER, SHIPPED_FOLDER, WORKING_FOLDER

# Not even under root does anything inside keep a capability.
ISOLATION = (
    *("--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL"),
    *("--hostname", "localhost", "--new-session"),
)
_DEVICES = (
    *("--dev-bind", "/dev/null", "/dev/null"),
    *("--dev-bind", "/dev/urandom", "/dev/urandom", "--symlink", "urandom", "/dev/random"),
    # It reads as /dev/zero does, but cannot be mapped, which would give a script shared memory.
    *("--dev-bind", "/dev/full", "/dev/zero"),
)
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
    """The folder of the program's files, within the job's folder."""
    script: str
    args: tuple[str, ...]
    copied: tuple[str, ...]
    """The small files, which every task gets a copy of."""
    linked: tuple[str, ...]
    """The large files, which a task copies only if it changes them."""
    scratch_bytes: int
    copies_bytes: int
    """The room for copies of the large files."""


def bubblewrap() -> str:
    path = shutil.which("bwrap")
    if path is None:
        raise SandboxError("bubblewrap is not installed: sudo apt-get install bubblewrap")
    return path


def jail_command(contents: Contents, python: Interpreter) -> list[str]:
    """The command for a warden, which fills in the descriptors named in braces."""
    command = [bubblewrap(), *ISOLATION, "--die-with-parent", "--seccomp", "{seccomp}"]
    command += [*_runtime_mounts(python), *_DEVICES, "--file", "{launcher}", _LAUNCHER]
    command += _working_folder(contents)
    command += interpreter_mounts(python)
    for packages in python.package_folders:
        command += ["--tmpfs", str(packages), "--remount-ro", str(packages)]
    command += ["--remount-ro", "/"]
    command += [str(python.executable), "-S", "-B", _LAUNCHER, "{channel}"]
    command += ["\n".join(contents.copied), "\n".join(contents.linked)]
    return [*command, f"{CODE_FOLDER}/{contents.script}", *contents.args]


def _working_folder(contents: Contents) -> list[str]:
    words = ["--ro-bind", contents.code, SHIPPED_FOLDER]
    words += ["--size", str(contents.scratch_bytes), "--tmpfs", "/tmp"]
    for folder in sorted({Path(WORKING_FOLDER, name).parent for name in contents.copied}):
        words += ["--dir", str(folder)]
    words += ["--chdir", WORKING_FOLDER, "--symlink", WORKING_FOLDER, CODE_FOLDER]
    for name in contents.linked:
        words += ["--symlink", f"{SHIPPED_FOLDER}/{name}", f"{WORKING_FOLDER}/{name}"]
    if contents.linked:
        words += ["--size", str(contents.copies_bytes), "--tmpfs", COPIES_FOLDER]
    return words


def interpreter_mounts(python: Interpreter) -> list[str]:
    return read_only(*python.folders, python.executable)


def read_only(*paths: Path) -> list[str]:
    return [word for path in paths for word in ("--ro-bind", str(path), str(path))]


@functools.cache
def _runtime_mounts(python: Interpreter) -> tuple[str, ...]:
    """The dynamic loader under each name that programs know it by, and the C library's data."""
    words = read_only(*(Path(name) for name in _SYSTEM_DATA if Path(name).exists()))
    for top in (Path("/lib"), Path("/lib64")):
        if top.is_symlink():
            words += ["--symlink", str(top.readlink()), str(top)]
        for loader in top.resolve().glob("ld-*.so*"):
            if loader.is_symlink() and loader.parent not in python.folders:
                words += ["--symlink", str(loader.resolve()), str(loader)]
    return tuple(words)
