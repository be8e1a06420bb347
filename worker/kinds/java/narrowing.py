"""Gives the Java kind's own types for what grading hands over as the general ones."""

from problems.kinds.java.manifest import JavaManifest
from problems.problem import Problem
from sandbox.jvm.request import Experiment

Schedule = tuple[Experiment, ...]


def manifest_of(problem: Problem) -> JavaManifest:
    assert isinstance(problem.manifest, JavaManifest)
    return problem.manifest


def as_schedule(schedule: object) -> Schedule:
    """Narrows the schedule of a Java execution or variation, where None is the usual one."""
    if schedule is None:
        return ()
    assert isinstance(schedule, tuple)
    return schedule
