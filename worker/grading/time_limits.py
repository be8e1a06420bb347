"""Scales a small dataset's time limit from the reference's time, so that a loop ends early."""

from problems.manifest import Manifest
from worker.grading.runner import Runner

FLOOR_SECONDS = 10
TIMES_THE_REFERENCE = 10


def least_seconds(manifest: Manifest, runner: Runner) -> float:
    """Gives the floor, which must cover what a right solution takes to start.

    That is more where it starts a JVM, or may import packages that the reference does without.
    """
    floor = 2 * FLOOR_SECONDS if manifest.packages else FLOOR_SECONDS
    return max(floor, 2 * runner.sample_cpu_seconds)


def scaled_seconds(reference_seconds: float, least: float, most: float) -> float | None:
    """Gives the limit, or None if it would not be below `most`.

    It is the floor, doubled as often as needed, so that two machines rarely differ on it.
    """
    seconds = least
    while seconds < TIMES_THE_REFERENCE * reference_seconds:
        seconds *= 2
    return seconds if seconds < most else None
