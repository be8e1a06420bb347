"""What all the threads and processes of a whole program may use together."""

import math
from dataclasses import dataclass

from core.jobs.limits import MB, Limits

LEAST_SCRATCH_BYTES = 256 * MB
MOST_SCRATCH_BYTES = 4096 * MB
REPORT_BYTES = 16 * MB


@dataclass(frozen=True)
class TreeLimits:
    """The limits on a jail's whole tree of processes, exited ones included."""

    memory_bytes: int
    """Resident or swapped memory that no file backs, and page tables."""
    cpu_seconds: float
    idle_seconds: float
    """How long it may do next to nothing at a stretch."""
    wall_seconds: float
    """How long it may wait in all, for anything but a core."""
    output_bytes: int
    """For each of stdout and stderr."""
    scratch_bytes: int
    """Scratch space is memory too. It has a bound of its own, so that a shuffle takes no heap."""
    files: int = 20_000
    tasks: int = 256
    """Threads and processes at one time."""
    sockets: int = 128
    """Their buffers are the kernel's memory, which `memory_bytes` cannot count."""

    @classmethod
    def of(cls, limits: Limits, input_bytes: int = 0) -> "TreeLimits":
        """Works them out from a problem's limits, for a dataset of that size."""
        output_bytes = limits.output_mb * MB
        # A shuffle holds its records as spills, as a map's merged output, and as a reducer's copy.
        scratch_bytes = LEAST_SCRATCH_BYTES + 2 * output_bytes + 4 * input_bytes
        return cls(
            memory_bytes=limits.memory_mb * MB,
            cpu_seconds=limits.cpu_seconds,
            idle_seconds=limits.idle_seconds,
            wall_seconds=limits.wall_seconds,
            output_bytes=output_bytes,
            scratch_bytes=min(scratch_bytes, MOST_SCRATCH_BYTES),
        )


WHILE_WAITING = TreeLimits(
    memory_bytes=4096 * MB,
    cpu_seconds=600,
    idle_seconds=math.inf,
    wall_seconds=math.inf,
    output_bytes=16 * MB,
    scratch_bytes=LEAST_SCRATCH_BYTES,
    sockets=1 << 30,  # so that the self-test lives to say so, if a jail has the host's network
)
"""The limits before `ProgramJail.begin`, while only our own code runs."""
