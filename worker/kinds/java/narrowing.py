"""Gives the Java kind's own types for what grading hands over as the general ones."""

from problems.kinds.java.manifest import JavaManifest
from problems.kinds.values import DatasetWithValues
from problems.problem import Problem
from worker.grading.execution import Execution


def manifest_of(problem: Problem) -> JavaManifest:
    assert isinstance(problem.manifest, JavaManifest)
    return problem.manifest


def dataset_of(execution: Execution) -> DatasetWithValues:
    assert isinstance(execution.dataset, DatasetWithValues)
    return execution.dataset
