"""Counts what a jail's tree of processes uses from one moment on, and finds a passed limit."""

import resource
import time

from sandbox.program_jail.warden.tree import Process, Tree
from sandbox.warden.streams import BreachError
from sandbox.warden.watch import TICK_SECONDS

# A JVM's own threads wake now and then. Only this much CPU time within this many idle ticks is
# work, which ends a stretch of idleness. So is a new thread, or a change in the scratch space.
_WORK_SECONDS = 0.05
_WORK_TICKS = 10
# Threads' stacks are reserved and hardly used.
_STACK_BYTES_PER_TASK = 8 << 20
_FILES_FORGIVEN = 20_000
# More would let a program hold any amount of memory in children that never sleep.
_MOST_STARTING = 4


class Watch:
    """One stretch of a jail's life under one set of limits. A passed limit is a `BreachError`."""

    def __init__(self, tree: Tree, limits: dict[str, float]) -> None:
        self.tree = tree
        self.limits = limits
        self.started = time.monotonic()
        processes = tree.processes()
        self.cpu_at_start = _cpu_seconds(processes)
        self.cpu_seconds = 0.0
        self.peak_memory = self._memory(processes)
        # What is there already is not counted, but only up to a point, or it could pile up.
        scratch_bytes, files = tree.scratch()
        self._bytes_at_start = min(scratch_bytes, limits["scratch_bytes"])
        self._files_at_start = min(files, _FILES_FORGIVEN)
        self._waiting_ticks = 0
        self._idle_ticks = 0
        self._cpu_at_last_look = 0.0
        self._scratch_at_last_look = (scratch_bytes, files)

    def set_memory_ceiling(self) -> None:
        """Has the kernel refuse a vast request outright. Anything less is found by `sample`."""
        ceiling = 2 * self.limits["memory_bytes"] + self.limits["tasks"] * _STACK_BYTES_PER_TASK
        self.tree.set_limit(resource.RLIMIT_DATA, int(ceiling), self.tree.pids_outside())

    def check_new_task(self) -> None:
        """Checks that there is room for one more thread or process."""
        tasks = sum(process.tasks for process in self.tree.processes() if process.pid != "1")
        if tasks >= self.limits["tasks"]:
            raise BreachError("tasks")
        self._idle_ticks = 0  # a job starts threads, even one that leaves the files as they were

    def sample(self, waits_for_warden: bool) -> None:
        """Measures the tree after one tick, and checks every limit."""
        cpu_before = self.cpu_seconds
        processes = self.measure()
        self.check_usage()
        has_worked = self.cpu_seconds - cpu_before > TICK_SECONDS / 2
        if not has_worked and not waits_for_warden:
            self._count_waiting(self.tree.states(processes))

    def measure(self) -> list[Process]:
        """Brings the CPU time and the peak of memory up to date, and returns what it read."""
        processes = self.tree.processes()
        self.count_cpu(_cpu_seconds(processes))
        self.peak_memory = max(self.peak_memory, self._memory(processes))
        return processes

    def count_cpu(self, total_seconds: float) -> None:
        """Takes a reading of the CPU time since the jail's start. A reading can only be too low."""
        self.cpu_seconds = max(self.cpu_seconds, total_seconds - self.cpu_at_start)

    def check_usage(self) -> None:
        """Checks the limits on what is used. It works even once the program has ended."""
        scratch_bytes, files = self.tree.scratch()
        for ending, used, limit in (
            ("cpu", self.cpu_seconds, "cpu_seconds"),
            ("memory", self.peak_memory, "memory_bytes"),
            ("disk", scratch_bytes - self._bytes_at_start, "scratch_bytes"),
            ("files", files - self._files_at_start, "files"),
            ("files", self.tree.sockets(), "sockets"),
        ):
            if used > self.limits[limit]:
                raise BreachError(ending)

    def _memory(self, processes: list[Process]) -> int:
        """Adds up the processes' memory. Past the limit, it looks for pages counted twice."""
        starting = [process for process in processes if process.is_starting][-_MOST_STARTING:]
        counted = [process for process in processes if process not in starting]
        total = sum(map(self.tree.memory, counted))
        if total <= self.limits["memory_bytes"]:
            return total
        total = 0
        for process in processes:
            # In this order, so that a process which ends in between counts as nothing.
            elsewhere = self.tree.counted_elsewhere(process) if process.is_copy else 0
            share = max(self.tree.memory(process) - elsewhere, 0)
            # One that is starting counts for no more than it takes off the others' shares.
            total += min(share, elsewhere) if process in starting else share
        return total

    def _count_waiting(self, states: set[bytes]) -> None:
        """Counts in ticks, and never while a thread waits for a core, so load cannot run it out."""
        if b"R" in states:
            return
        self._waiting_ticks += 1
        if self._waiting_ticks * TICK_SECONDS > self.limits["wall_seconds"]:
            raise BreachError("wall")
        if b"D" in states:  # waiting for the disk is not idling
            return
        self._idle_ticks += 1
        if self._idle_ticks % _WORK_TICKS == 0:
            scratch = self.tree.scratch()
            has_computed = self.cpu_seconds - self._cpu_at_last_look >= _WORK_SECONDS
            if has_computed or scratch != self._scratch_at_last_look:
                self._idle_ticks = 0
            self._scratch_at_last_look = scratch
            self._cpu_at_last_look = self.cpu_seconds
        if self._idle_ticks * TICK_SECONDS > self.limits["idle_seconds"]:
            raise BreachError("idle")


def _cpu_seconds(processes: list[Process]) -> float:
    return sum(process.cpu_seconds for process in processes)
