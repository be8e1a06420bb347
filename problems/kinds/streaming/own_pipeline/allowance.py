"""The keys of `[own_pipeline]`, and the part of a problem that a student's stages may replace."""

from collections.abc import Sequence

from pydantic import Field

from core.base import Frozen
from problems.kinds.streaming.stage import Stage

USUAL_CPU_FACTOR = 10


class OwnPipeline(Frozen):
    """Lets students hand in a `pipeline.toml`, and caps the work that it asks for on a dataset."""

    stages: int = Field(default=9, ge=1, le=50)
    jobs: int = Field(default=30, ge=1, le=200)
    """Each round of a loop is a job."""
    tasks: int = Field(default=200, ge=1, le=2000)
    cpu_seconds: float | None = Field(default=None, ge=0.1, le=36_000)
    """For all its scripts together. By default, `USUAL_CPU_FACTOR` times that of one script."""


def replaced_numbers(stages: Sequence[Stage]) -> list[int]:
    """Lists the problem's stages in whose place a student's own run."""
    return [number for number, stage in enumerate(stages) if not stage.is_fixed]
