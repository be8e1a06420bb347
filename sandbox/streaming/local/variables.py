"""The task variables that Hadoop would give each task."""

from collections.abc import Sequence

from sandbox.streaming.job import Job
from sandbox.streaming.job_folder import input_name
from sandbox.streaming.splits import Split

_JOB = "local0_0001"


def map_variables(job: Job, splits: Sequence[Split], index: int, number: int) -> dict[str, str]:
    """Returns the variables for the split at `index`, whose map task has that `number`."""
    return _variables(job, splits, "m", number) | {
        "mapreduce_map_input_file": input_name(job, splits[index].input),
        "mapreduce_map_input_start": str(splits[index].start),
        "mapreduce_map_input_length": str(splits[index].length),
    }


def reduce_variables(job: Job, splits: Sequence[Split], partition: int) -> dict[str, str]:
    return _variables(job, splits, "r", partition)


def _variables(job: Job, splits: Sequence[Split], letter: str, number: int) -> dict[str, str]:
    task = f"{_JOB}_{letter}_{number:06}"
    return {
        "mapreduce_job_id": f"job_{_JOB}",
        "mapreduce_job_maps": str(len(splits)),
        "mapreduce_job_reduces": str(job.reducers),
        "mapreduce_task_id": f"task_{task}",
        "mapreduce_task_attempt_id": f"attempt_{task}_0",
        "mapreduce_task_ismap": "true" if letter == "m" else "false",
        "mapreduce_task_partition": str(number),
    }
