"""Watches a running script from outside, and stops it at the limits that the kernel lacks."""

import _thread
import os
import resource
import select

from sandbox.jail.inside.layout import COPIES_FOLDER
from sandbox.warden.memory import Memory
from sandbox.warden.processes import Sessions

TICK_SECONDS = 0.025
SIGKILL = 9
_CLOCK_TICKS = os.sysconf("SC_CLK_TCK")


class Sample:
    """One reading of /proc/PID/stat."""

    def __init__(self, stat: int) -> None:
        fields = os.pread(stat, 1024, 0).rpartition(b")")[2].split()
        self.asleep = fields[0] in (b"S", b"T")
        self.is_runnable = fields[0] == b"R"
        self.cpu_seconds = (int(fields[11]) + int(fields[12])) / _CLOCK_TICKS


class Watch:
    """Sets a script's limits, and then samples it.

    It is made while the script's process waits in the launcher, before any of its code has run.
    """

    def __init__(self, pid: int, limits: dict[str, float], outputs: list[int]) -> None:
        self.pid = pid
        self.limits = limits
        # Open descriptors keep naming this process even if its number is used again.
        self.stat = os.open(f"/proc/{pid}/stat", os.O_RDONLY)
        self.memory = Memory(pid, limits)
        self.scratch = os.open(f"/proc/{pid}/cwd", os.O_PATH)
        copies = f"/proc/{pid}/root{COPIES_FOLDER}"
        self.copies = [os.open(copies, os.O_PATH)] if os.path.isdir(copies) else []
        self.outputs = outputs
        self.sessions = Sessions([f"/proc/{pid}", "/proc/self"], os.nice(0))
        self.sessions.lower()
        self.latest = Sample(self.stat)
        self.files_at_start = self._files()
        self.ending = ""
        self.wall_seconds = 0.0
        """How long it has waited for anything but a core."""
        room = max(_size(os.fstatvfs(folder)) for folder in (self.scratch, *self.copies))
        for limit, value in (
            *self.memory.kernel_limits(),
            (resource.RLIMIT_CPU, int(limits["cpu_seconds"]) + 2),
            (resource.RLIMIT_NOFILE, int(limits["open_files"])),
            # Each page of a vast file with holes would take the kernel a long chain of index nodes.
            (resource.RLIMIT_FSIZE, 2 * room),
            (resource.RLIMIT_SIGPENDING, 64),
            (resource.RLIMIT_CORE, 1),  # unlike 0, this also keeps a core from a piped handler
        ):
            ceiling = resource.prlimit(pid, limit)[1]
            allowed = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
            resource.prlimit(pid, limit, (allowed, allowed))

    def stop(self, ending: str) -> None:
        """Kills the script, which can have started no other process. The first reason stands."""
        self.ending = self.ending or ending
        try:
            Sample(self.stat)  # so that the number is still the script's
            os.kill(self.pid, SIGKILL)
        except ProcessLookupError:
            return

    def too_many_files(self) -> bool:
        """Whether the script has made more files than its limit.

        A tmpfs's size does not bound its inodes, and bubblewrap cannot set `nr_inodes`.
        """
        return self._files() - self.files_at_start > self.limits["scratch_files"]

    def too_much_memory(self) -> bool:
        return self.memory.is_over(self.copied_bytes())

    def copied_bytes(self) -> int:
        """Returns the room taken by the script's copies of large files."""
        usages = map(os.fstatvfs, self.copies)
        return sum(_size(usage) - usage.f_bfree * usage.f_frsize for usage in usages)

    def start(self, failures: str, rank: str) -> None:
        """Samples the script on a thread of its own, until `finish`."""
        self._running = _thread.allocate_lock()
        self._sampling = _thread.allocate_lock()
        self._running.acquire()
        self._sampling.acquire()
        _thread.start_new_thread(self._run, (failures, rank))

    def finish(self) -> None:
        """Ends the sampling, and waits for that."""
        self._running.release()
        self._sampling.acquire()

    def close(self) -> None:
        for descriptor in (self.stat, self.memory.status, self.scratch, *self.copies):
            os.close(descriptor)

    def _run(self, failures: str, rank: str) -> None:
        try:
            self._sample(failures, rank)
        finally:
            self._sampling.release()

    def _sample(self, failures: str, rank: str) -> None:
        idle_seconds = 0.0
        while not self.ending and not self._running.acquire(timeout=TICK_SECONDS):
            self.sessions.lower()
            could_work = self._could_work()
            try:
                self.latest = Sample(self.stat)
                self.memory.sample()
            except ProcessLookupError:
                return
            # In ticks, and never while it waits for a core, so that load cannot run it out.
            if not self.latest.is_runnable:
                self.wall_seconds += TICK_SECONDS
            if could_work and self.latest.asleep and self._could_work():
                idle_seconds += TICK_SECONDS
            if self.latest.cpu_seconds > self.limits["cpu_seconds"]:
                # Some releases of OpenBLAS ask for ever for a buffer that they are refused.
                self.stop("memory" if self.memory.has_taken_the_buffers() else "cpu")
            elif idle_seconds > self.limits["idle_seconds"]:
                self.stop("idle")
            elif self.wall_seconds > self.limits["wall_seconds"]:
                self.stop("wall")
            elif self.too_many_files():
                self.stop("files")
            elif self.too_much_memory():
                self.stop("memory")
            elif earlier_run_failed(failures, rank):
                self.stop("cancelled")

    def _could_work(self) -> bool:
        """Whether input (or its end) is waiting, and all earlier output has been taken."""
        return select.select([0, *self.outputs], [], [], 0)[0] == [0]

    def _files(self) -> int:
        usages = map(os.fstatvfs, (self.scratch, *self.copies))
        return sum(usage.f_files - usage.f_ffree for usage in usages)


def _size(usage: os.statvfs_result) -> int:
    return usage.f_blocks * usage.f_frsize


def earlier_run_failed(failures: str, rank: str) -> bool:
    """Whether a script run that ranks before this one has failed.

    Only an earlier one cancels this one, so timing never picks the failure that is reported.
    """
    return any(other < rank for other in os.listdir(failures))
