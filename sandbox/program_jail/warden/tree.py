"""Measures all the processes of a jail from outside, through the jail's own /proc."""

import os
import resource
import signal
from contextlib import suppress

_CLOCK_TICKS = os.sysconf("SC_CLK_TCK")
_MEMORY_FIELDS = (b"RssAnon:", b"VmSwap:", b"VmPTE:", b"HugetlbPages:")
_HAS_NOT_CALLED_EXEC = 0x40
_STARTING_SECONDS = 0.05


class Process:
    """One reading of /proc/PID/stat."""

    def __init__(self, pid: str, stat: bytes) -> None:
        fields = _fields(stat)
        self.pid = pid
        # Its own time, and that of the children for which it has waited.
        self.cpu_seconds = sum(map(int, fields[11:15])) / _CLOCK_TICKS
        self.tasks = int(fields[17])
        self.is_copy = bool(int(fields[6]) & _HAS_NOT_CALLED_EXEC)
        """Whether it was forked and still runs its parent's program, whose pages it may share."""
        # On its way from `fork` to `exec`, a child shows all its parent's memory as its own. One
        # that sleeps or computes is not on that way.
        self.is_starting = (
            self.is_copy and fields[0] in (b"R", b"D") and self.cpu_seconds < _STARTING_SECONDS
        )


class Tree:
    """A jail's processes and scratch space. It is made while the jail holds only its init."""

    def __init__(self, init: int) -> None:
        self.init = init
        self.root = os.open(f"/proc/{init}/root", os.O_RDONLY | os.O_DIRECTORY)
        self._proc = os.open("proc", os.O_RDONLY | os.O_DIRECTORY, dir_fd=self.root)
        self._namespace = os.readlink(f"/proc/{init}/ns/pid")

    def processes(self) -> list[Process]:
        """Reads every process, init and zombies included.

        Older ones come first, so a child that is reaped meanwhile is not counted twice.
        """
        pids = sorted(filter(str.isdigit, self._list(".")), key=int)
        return [Process(pid, stat) for pid in pids if (stat := self._read(f"{pid}/stat"))]

    def memory(self, process: Process) -> int:
        """Returns the bytes that a process holds, and that no file backs."""
        status = self._read(f"{process.pid}/status")
        if _MEMORY_FIELDS[0] not in status:  # its first thread has ended, but others may live
            for task in self._list(f"{process.pid}/task"):
                status = self._read(f"{process.pid}/task/{task}/status")
                if _MEMORY_FIELDS[0] in status:
                    break
        lines = status.split(b"\n")
        return 1024 * sum(int(line.split()[1]) for line in lines if line.startswith(_MEMORY_FIELDS))

    def counted_elsewhere(self, process: Process) -> int:
        """Returns the part of a process's `memory` that is other processes' share of its pages.

        This walks its pages, and so is slow. It is 0 if Linux does not say.
        """
        lines = self._read_if_allowed(f"{process.pid}/smaps_rollup").splitlines()[1:]
        sizes = {words[0]: 1024 * int(words[1]) for words in map(bytes.split, lines)}
        if b"Pss_Anon:" not in sizes:
            return 0
        return max(sizes[b"Anonymous:"] - sizes[b"Pss_Anon:"], 0)

    def states(self, processes: list[Process]) -> set[bytes]:
        """Returns the threads' states, as `ps` names them. It stops at one that is running."""
        states = set()
        for process in processes:
            for task in self._list(f"{process.pid}/task"):
                states.update(_fields(self._read(f"{process.pid}/task/{task}/stat"))[:1])
                if b"R" in states:
                    return states
        return states

    def sockets(self) -> int:
        """Counts the sockets, with the connections that no process has open."""
        lines = self._read("1/net/sockstat").splitlines()
        lines += self._read("1/net/sockstat6").splitlines()
        counts = {words[0]: int(words[2]) for words in map(bytes.split, lines)}
        return max(counts.get(b"sockets:", 0), counts.get(b"TCP:", 0) + counts.get(b"TCP6:", 0))

    def scratch(self) -> tuple[int, int]:
        """Returns the bytes and the files in the scratch space, even if deleted but still open."""
        usage = os.fstatvfs(self.root)
        return (usage.f_blocks - usage.f_bfree) * usage.f_frsize, usage.f_files - usage.f_ffree

    def set_limit(self, limit: int, value: int, pids: list[int]) -> None:
        """Sets one of the kernel's limits. A soft one is enough: the filter lets none be raised."""
        for pid in pids:
            with suppress(ProcessLookupError):
                ceiling = resource.prlimit(pid, limit)[1]
                allowed = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
                resource.prlimit(pid, limit, (allowed, ceiling))

    def pids_outside(self) -> list[int]:
        """Finds the numbers that the jail's processes have on the host."""
        pids = []
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError):  # another user's, or just ended
                if os.readlink(f"/proc/{pid}/ns/pid") == self._namespace:
                    pids.append(int(pid))
        return pids

    def kill(self) -> None:
        """Ends the jail. Init ends with the program, and Linux kills all the rest with init.

        A program with no children is killed alone, so that init reaps it and its CPU time shows in
        the account of whoever ran it.
        """
        if not self._read("1/stat"):  # it has ended, and its number may be another's by now
            return
        children = []
        listing = f"/proc/{self.init}/task/{self.init}/children"  # not every kernel has it
        with suppress(OSError), open(listing, "rb") as file:
            children = list(map(int, file.read().split()))
        with suppress(ProcessLookupError):
            if len(children) == 1 and len(self.processes()) == 2:
                os.kill(children[0], signal.SIGKILL)
            else:
                os.killpg(self.init, signal.SIGKILL)

    def _read(self, path: str) -> bytes:
        """Reads a file of /proc. That of a task that has just ended is empty."""
        try:
            file = os.open(path, os.O_RDONLY, dir_fd=self._proc)
            try:
                return os.read(file, 1 << 14)
            finally:
                os.close(file)
        except (FileNotFoundError, ProcessLookupError):
            return b""

    def _read_if_allowed(self, path: str) -> bytes:
        try:
            return self._read(path)
        except PermissionError:
            return b""

    def _list(self, path: str) -> list[str]:
        try:
            folder = os.open(path, os.O_RDONLY | os.O_DIRECTORY, dir_fd=self._proc)
            try:
                return os.listdir(folder)
            finally:
                os.close(folder)
        except (FileNotFoundError, ProcessLookupError):
            return []


def _fields(stat: bytes) -> list[bytes]:
    """Splits what follows a task's name, which the program chooses."""
    return stat.rpartition(b")")[2].split()
