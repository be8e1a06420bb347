"""Builds the bubblewrap command line, which decides what a whole program's jail holds."""

import functools
import stat
from pathlib import Path

from core.jobs.limits import MB
from sandbox.errors import SandboxError
from sandbox.jail.command import DEVICES, ISOLATION, bubblewrap, c_library_mounts, read_only
from sandbox.jail.inside.layout import USER
from sandbox.program_jail.limits import MOST_SCRATCH_BYTES
from sandbox.program_jail.setup import HOME, REPORTS, REQUESTS, Setup
from sandbox.program_jail.warden.launch import FILTER_FD, REPORTS_FD, REQUESTS_FD

# Above every limit, so that a program meets the warden's verdict before the kernel's refusal.
SCRATCH_CEILING = MOST_SCRATCH_BYTES + 512 * MB
ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "TMPDIR": "/tmp",
    "HOME": HOME,
    "USER": USER,
    "LOGNAME": USER,
    "PATH": "/usr/bin:/bin",
}
_ETC = {
    "passwd": f"{USER}:x:1000:1000::{HOME}:/bin/false\n",
    "group": f"{USER}:x:1000:\n",
    "hosts": "127.0.0.1 localhost\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files\n",
}
_DESCRIPTORS = {
    "/dev/stdin": 0,
    "/dev/stdout": 1,
    "/dev/stderr": 2,
    REQUESTS: REQUESTS_FD,
    REPORTS: REPORTS_FD,
}
# Anyone may read these, but they tell of the host.
_TELLING = ("cmdline", "keys", "key-users", "sched_debug")


def given_path(folder: Path, inside: str) -> Path:
    """Returns where, in a jail's folder on the host, a given file lies."""
    return folder / "given" / inside.lstrip("/")


def prepare_command(setup: Setup, folder: Path) -> list[str]:
    """Puts what the jail mounts into its empty folder, and returns the command that starts it."""
    command = [bubblewrap(), *ISOLATION, "--die-with-parent", "--seccomp", str(FILTER_FD)]
    command += ["--size", str(SCRATCH_CEILING), "--tmpfs", "/"]
    command += ["--dir", "/tmp", "--dir", HOME, "--chdir", HOME, *_proc(), *DEVICES]
    command += ["--symlink", "/proc/self/fd", "/dev/fd"]
    for path, descriptor in _DESCRIPTORS.items():
        command += ["--symlink", f"/proc/self/fd/{descriptor}", path]
    for name, text in _ETC.items():
        (folder / name).write_text(text, encoding="utf-8")
        command += ["--ro-bind", str(folder / name), f"/etc/{name}"]
    libraries = _library_folders()
    command += c_library_mounts(libraries)
    command += read_only(*_outermost({*libraries, *setup.runtime}))
    for inside, source in setup.mounts.items():
        command += ["--ro-bind", str(source.absolute()), inside]
    for inside in setup.given:
        given_path(folder, inside).mkdir(parents=True)
        command += ["--ro-bind", str(given_path(folder, inside)), inside]
    # Set by bubblewrap, so that they have no effect on what runs outside the jail.
    for name, value in {**ENVIRONMENT, **setup.environment}.items():
        command += ["--setenv", name, value]
    return [*command, "--", *setup.command]


def _outermost(paths: set[Path]) -> list[Path]:
    return sorted(path for path in paths if paths.isdisjoint(path.parents))


@functools.cache
def _proc() -> tuple[str, ...]:
    """Mounts the jail's own /proc, read-only, and covers what is the host's in it.

    Under root, the program is the owner of the files that only root may read.
    """
    words = ["--proc", "/proc"]
    for path in sorted(Path("/proc").glob("[a-z]*")):
        mode = path.lstat().st_mode
        if stat.S_ISREG(mode) and (path.name in _TELLING or not mode & stat.S_IROTH):
            words += ["--ro-bind", "/dev/null", str(path)]
        elif path.name in ("sys", "tty"):
            words += ["--tmpfs", str(path), "--remount-ro", str(path)]
    return (*words, "--remount-ro", "/proc")


@functools.cache
def _library_folders() -> tuple[Path, ...]:
    """Finds the folders of the system's shared libraries, from where the C library lies."""
    for line in Path("/proc/self/maps").read_text(errors="replace").splitlines():
        path = Path(line.split(maxsplit=5)[-1].removesuffix(" (deleted)"))
        if path.name.startswith(("libc.so", "libc-2")):
            # Older systems have one such folder under /lib, and another under /usr/lib.
            folders = (path.parent, Path(f"/usr{path.parent}"))
            return tuple(folder for folder in folders if folder.is_dir())
    raise SandboxError("A whole program's jail needs a Linux with the GNU C library.")
