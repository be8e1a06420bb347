"""Gives the parts of an execution their streaming types. Grading passes them on as any kind's."""

from problems.kinds.streaming.manifest import StreamingDataset, StreamingManifest
from problems.problem import Problem
from worker.grading.execution import Execution


def manifest_of(problem: Problem) -> StreamingManifest:
    assert isinstance(problem.manifest, StreamingManifest)
    return problem.manifest


def dataset_of(execution: Execution) -> StreamingDataset:
    """Gives the dataset with streaming's keys. Those that its own kind lacks are at the default."""
    dataset = execution.dataset
    if isinstance(dataset, StreamingDataset):
        return dataset
    return StreamingDataset.model_construct(**vars(dataset))
