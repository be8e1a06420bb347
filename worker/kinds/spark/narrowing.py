"""Gives the Spark kind's own type for a manifest that grading hands over as the general one."""

from problems.kinds.spark.manifest import SparkManifest
from problems.problem import Problem


def manifest_of(problem: Problem) -> SparkManifest:
    assert isinstance(problem.manifest, SparkManifest)
    return problem.manifest
