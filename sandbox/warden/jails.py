"""The two places where a warden can start a script: a jail of its own, or a shared one."""

import _socket
import marshal
import os
import select
import sys

from sandbox.jail.inside.layout import MAX_REQUEST, WORKING_FOLDER
from sandbox.warden.processes import reap
from sandbox.warden.watch import SIGKILL

Streams = tuple[int, int, int]
"""A script's stdout, its stderr, and its channel to the warden. Its stdin is the warden's."""
Usage = tuple[int, float, int]
"""An exit code, which is negative if the jail itself was killed; CPU seconds; and peak bytes."""


class OwnJail:
    """A jail that is made for one script run, and ends with it."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._command = command
        self._environment = environment

    def start(self, streams: Streams) -> None:
        stdout, stderr, channel = streams
        self._bwrap = _spawn(
            self._command, self._environment, {1: stdout, 2: stderr}, {"channel": channel}
        )

    def wait(self) -> Usage:
        return reap(self._bwrap)


class SharedJail:
    """A jail that takes one script after another, for as long as each leaves it empty."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._control, control_end = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_SEQPACKET)
        info, info_end = os.pipe()
        # Python makes its standard streams for what it finds there, and scripts will get pipes.
        stdin_end, stdin = os.pipe()
        self._complaints, complaints_end = os.pipe()
        streams = {0: stdin_end, 1: complaints_end, 2: complaints_end}
        narrow = os.open("seccomp", os.O_RDONLY)
        named = {"control": control_end.fileno(), "info": info_end, "narrow": narrow}
        self._bwrap = _spawn(command, environment, streams, named, seccomp="shared-seccomp")
        for descriptor in (info_end, stdin_end, stdin, complaints_end, narrow):
            os.close(descriptor)
        control_end.close()
        with open(info, "rb") as file:
            self._root = f"/proc/{_child_pid(file.read())}/root"
        self._scratch: int | None = None

    @property
    def is_alive(self) -> bool:
        """Whether it still waits for a script. It says nothing meanwhile, unless it has ended."""
        return not select.select([self._control], [], [], 0)[0]

    def prepare(self, code: str, names: list[str], argv: list[str], variables: list[str]) -> None:
        """Fills the working folder with these files of the folder `code`, for the next script."""
        if self._scratch is None:
            self._await_start()
        inside = {name: f"{os.path.basename(WORKING_FOLDER)}/{name}" for name in names}
        # In the order of a script's own jail, since a folder lists its entries by their age.
        for folder in sorted(path.split("/")[:-1] for path in inside.values()):
            self._make_folder(folder)
        for name, path in inside.items():
            self._place(f"{code}/{name}", path)
        self._files_placed = self._files()
        self._request = marshal.dumps((argv, variables))

    def start(self, streams: Streams) -> None:
        descriptors = b"".join(each.to_bytes(4, sys.byteorder) for each in (0, *streams))
        attached = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptors)]
        self._control.sendmsg([self._request], attached)

    def wait(self) -> Usage:
        said = self._control.recv(MAX_REQUEST)
        if not said:
            return -1, 0, 0
        status, cpu_seconds, resident = marshal.loads(said)
        code = os.waitstatus_to_exitcode(status)
        return (code if code >= 0 else 128 - code), cpu_seconds, resident  # as bubblewrap does

    def clear(self) -> bool:
        """Empties the jail once its script has ended, and says whether it can take another.

        One in which a script has left files is not worth the trouble.
        """
        assert self._scratch is not None
        if self._files() > self._files_placed:
            return False
        _empty(self._scratch)
        return self._files() == self._files_when_empty

    def close(self) -> None:
        """Ends the jail with all that is in it, and waits for that."""
        os.kill(self._bwrap, SIGKILL)
        self._control.close()
        os.close(self._complaints)
        if self._scratch is not None:
            os.close(self._scratch)
        reap(self._bwrap)

    def _await_start(self) -> None:
        """Waits until the jail is built, and takes hold of its scratch space."""
        if not self._control.recv(1):
            raise OSError(f"A shared jail did not start: {os.read(self._complaints, 4096)!r}")
        self._scratch = os.open(self._root + os.path.dirname(WORKING_FOLDER), os.O_RDONLY)
        self._files_when_empty = self._files()

    def _make_folder(self, parts: list[str]) -> None:
        """Makes the folder whose path has these parts, with any that are missing above it."""
        for depth in range(1, len(parts) + 1):
            if not os.access(folder := "/".join(parts[:depth]), os.F_OK, dir_fd=self._scratch):
                os.mkdir(folder, 0o755, dir_fd=self._scratch)

    def _place(self, source: str, name: str) -> None:
        """Copies a file in. The scratch space holds only what we have made, so it has no link."""
        target = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=self._scratch)
        with open(source, "rb") as original, open(target, "wb") as copy:
            copy.write(original.read())

    def _files(self) -> int:
        assert self._scratch is not None
        usage = os.fstatvfs(self._scratch)
        return usage.f_files - usage.f_ffree


def _empty(folder: int) -> None:
    """Removes all that is in a folder, and follows no link."""
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            inner = os.open(entry.name, os.O_RDONLY | os.O_NOFOLLOW, dir_fd=folder)
            _empty(inner)
            os.close(inner)
            os.rmdir(entry.name, dir_fd=folder)
        else:
            os.unlink(entry.name, dir_fd=folder)


def _child_pid(info: bytes) -> int:
    """Reads the pid in bubblewrap's JSON, without the time that importing `json` takes."""
    return int(info.partition(b'"child-pid":')[2].partition(b",")[0] or 0)


def _spawn(
    command: list[str],
    environment: dict[str, str],
    streams: dict[int, int],
    named: dict[str, int],
    seccomp: str = "seccomp",
) -> int:
    """Starts bubblewrap, with each descriptor's number in the place of its name in braces."""
    files = {"seccomp": os.open(seccomp, os.O_RDONLY), "launcher": os.open("launcher", os.O_RDONLY)}
    command = list(command)
    for name, descriptor in (named | files).items():
        os.set_inheritable(descriptor, True)
        command[command.index(f"{{{name}}}")] = str(descriptor)
    redirections = [(os.POSIX_SPAWN_DUP2, source, number) for number, source in streams.items()]
    pid = os.posix_spawn(command[0], command, environment, file_actions=redirections)
    for descriptor in files.values():
        os.close(descriptor)
    return pid
