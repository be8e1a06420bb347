"""What one run of one script may use."""

from typing import NamedTuple

from pydantic import Field

from core.base import Frozen

MB = 1 << 20
LINE_MB = 16
SCRATCH_MB = 16
WRITTEN_MB = 64
SCRATCH_FILES = 1000
OPEN_FILES = 64
# Hadoop fails a job with over 120 counters, and about 40 of those are its own.
COUNTERS = 80
# Hadoop keeps this much bookkeeping for every record, however short.
BYTES_PER_RECORD = 16


class Limits(Frozen):
    """The limits that a problem sets, and those that follow from them."""

    memory_mb: int = Field(default=256, ge=8, le=16_384)
    cpu_seconds: float = Field(default=60, ge=0.1, le=3600)
    output_mb: int = Field(default=512, ge=1, le=65_536)

    @property
    def idle_seconds(self) -> float:
        """How long a script may neither compute, wait for a core nor wait for the engine."""
        return min(self.cpu_seconds + 2, 15)

    @property
    def wall_seconds(self) -> float:
        """The limit by the clock, wide enough that a busy machine does not change a verdict."""
        return 10 * self.cpu_seconds + 60

    @property
    def output_lines(self) -> int:
        return self.output_mb * MB // BYTES_PER_RECORD


class JobLimits(NamedTuple):
    """What all the scripts of one job may use together."""

    cpu_seconds: float
    wall_seconds: float
    output_mb: int

    @property
    def output_lines(self) -> int:
        return self.output_mb * MB // BYTES_PER_RECORD
