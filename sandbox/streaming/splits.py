"""How Hadoop cuts a job's input into one split for each map task."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.jobs.limits import MB
from sandbox.streaming.job import Job

HDFS_BLOCK = 128 * MB
# The last split of a file may be this much longer than the others.
SLOP = 1.1


@dataclass(frozen=True)
class Split:
    """The bytes of one input that a map task reads. `input` is its place in `Job.inputs`."""

    input: int
    start: int
    length: int


def split_size(job: Job) -> int:
    """Returns the bytes that Hadoop aims to give each map task."""
    total = sum(each.path.stat().st_size for each in job.inputs)
    return max(1, min(total // job.maps, HDFS_BLOCK))


def splits_of(job: Job) -> list[Split]:
    """Cuts the job's inputs into splits, in the order of the input."""
    size = split_size(job)
    splits = []
    for number, each in enumerate(job.inputs):
        start = 0
        end = each.path.stat().st_size
        while (end - start) / size > SLOP and not each.is_gzip:
            splits.append(Split(number, start, size))
            start += size
        splits.append(Split(number, start, end - start))
    return splits


def task_numbers(splits: Sequence[Split]) -> list[int]:
    """Returns the number of each split's map task. Hadoop counts from the longest split down."""
    by_length = sorted(splits, key=lambda split: -split.length)
    return [by_length.index(split) for split in splits]
