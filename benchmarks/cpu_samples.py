"""Samples the CPU of this process's descendants, those that live for a moment included.

It uses the kernel's perf events, so it needs root, or `kernel.perf_event_paranoid` at 1 or less.
"""

import ctypes
import mmap
import os
import platform
import struct
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

SAMPLE_SECONDS = 0.001
_SYSTEM_CALL = {"x86_64": 298, "aarch64": 241}
_RING_BYTES = 128 * mmap.PAGESIZE
_DRAIN_SECONDS = 0.05
# From linux/perf_event.h.
_SOFTWARE, _TASK_CLOCK, _CLOSE_ON_EXEC = 1, 1, 8
_PID_AND_TIME = 1 << 1 | 1 << 2
_INHERIT, _NAMES, _FORKS, _TIME_ON_ALL, _EXECS = 1 << 1, 1 << 9, 1 << 13, 1 << 18, 1 << 24
_LOST, _NAME, _FORK, _SAMPLE = 2, 3, 7, 9
_BY_EXEC = 1 << 13
_HEAD, _TAIL = 1024, 1032


class Forked(NamedTuple):
    at: int
    pid: int
    parent: int


class Executed(NamedTuple):
    at: int
    pid: int
    name: str
    words: list[str]
    """Its command line, which is empty if it had ended before it was looked at."""


class Renamed(NamedTuple):
    at: int
    pid: int
    name: str


class Sampled(NamedTuple):
    at: int
    pid: int


Event = Forked | Executed | Renamed | Sampled


class Sampler:
    """Follows the thread that makes it, and every process and thread that this starts later."""

    def __init__(self) -> None:
        self._counters = [_open_counter(core) for core in sorted(os.sched_getaffinity(0))]
        self._rings = [mmap.mmap(each, mmap.PAGESIZE + _RING_BYTES) for each in self._counters]
        self._events: list[Event] = []
        self._lock = threading.Lock()
        self._is_closed = threading.Event()
        self._has_lost_events = False
        self._thread = threading.Thread(target=self._keep_draining, daemon=True)
        self._thread.start()

    def seconds(self) -> float:
        """Gives the CPU time so far, of this process too. It is counted, and not sampled."""
        return sum(struct.unpack("Q", os.read(each, 8))[0] for each in self._counters) / 1e9

    def take(self) -> list[Event]:
        """Gives what has happened since the last call, in order."""
        self._drain()
        with self._lock:
            events, self._events = self._events, []
        assert not self._has_lost_events, "The kernel dropped events, since none was read in time."
        return sorted(events, key=lambda event: event.at)

    def close(self) -> None:
        self._is_closed.set()
        self._thread.join()
        for ring, counter in zip(self._rings, self._counters, strict=True):
            ring.close()
            os.close(counter)

    def _keep_draining(self) -> None:
        while not self._is_closed.wait(_DRAIN_SECONDS):
            self._drain()

    def _drain(self) -> None:
        with self._lock:
            for ring in self._rings:
                self._events += self._parse(_unread(ring))

    def _parse(self, data: bytes) -> Iterator[Event]:
        start = 0
        while start < len(data):
            sort, flags, size, pid, other = struct.unpack_from("IHHII", data, start)
            (at,) = struct.unpack_from("Q", data, start + size - 8)
            if sort == _SAMPLE:
                yield Sampled(at, pid)
            elif sort == _FORK and pid != other:  # a new thread has its parent's id
                yield Forked(at, pid, other)
            elif sort == _NAME:
                name = os.fsdecode(data[start + 16 : start + size].partition(b"\0")[0])
                if flags & _BY_EXEC:
                    yield Executed(at, pid, name, _command_line(pid))
                else:
                    yield Renamed(at, pid, name)
            elif sort == _LOST:
                self._has_lost_events = True
            start += size


def _open_counter(core: int) -> int:
    options = _INHERIT | _NAMES | _FORKS | _TIME_ON_ALL | _EXECS
    period = round(SAMPLE_SECONDS * 1e9)
    fields = struct.pack("IIQQQQQ", _SOFTWARE, 128, _TASK_CLOCK, period, _PID_AND_TIME, 0, options)
    attributes = ctypes.create_string_buffer(fields, 128)
    call = ctypes.CDLL(None, use_errno=True).syscall
    counter: int = call(_SYSTEM_CALL[platform.machine()], attributes, 0, core, -1, _CLOSE_ON_EXEC)
    if counter < 0:
        sys.exit(
            f"The kernel gives no perf events: {os.strerror(ctypes.get_errno())}. This benchmark "
            "needs root, or kernel.perf_event_paranoid at 1 or less."
        )
    return counter


def _unread(ring: mmap.mmap) -> bytes:
    """Takes what the kernel has written to a ring, whose first page holds the two positions."""
    head, tail = struct.unpack_from("QQ", ring, _HEAD)
    start = mmap.PAGESIZE + tail % _RING_BYTES
    data = ring[start : start + head - tail]
    data += ring[mmap.PAGESIZE : mmap.PAGESIZE + head - tail - len(data)]
    ring[_TAIL : _TAIL + 8] = struct.pack("Q", head)
    return data


def _command_line(pid: int) -> list[str]:
    with suppress(OSError):
        return os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes()).split("\0")[:-1]
    return []
