"""Turns a job into Hadoop Streaming's command line."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

from core.jobs.limits import MB
from sandbox.streaming.hadoop.jvm import WORKSPACE
from sandbox.streaming.job import Job
from sandbox.streaming.job_folder import JobFolder, input_name
from sandbox.streaming.splits import split_size
from sandbox.warden.main import TASK_VARIABLES

_LIBRARY = "org.apache.hadoop.mapred.lib"
_PARTITIONS_IN_A_PREFIX = 256


def local_arguments(job: Job, folder: JobFolder, parallel_tasks: int) -> list[str]:
    """Builds the command line for Hadoop's local mode, in the warm JVM's container."""
    inside = WORKSPACE / folder.path.name
    properties = {
        "hadoop.tmp.dir": inside / "tmp",
        "mapreduce.cluster.local.dir": inside / "local",
        # Its few small files are cheaper in memory, which is what the container's /tmp is.
        "mapreduce.jobtracker.staging.root.dir": "/tmp/staging",
        "mapreduce.local.map.tasks.maximum": parallel_tasks,
        "mapreduce.local.reduce.tasks.maximum": parallel_tasks,
        # Shuffled data then spills to disk well before the heap is full.
        "mapreduce.reduce.memory.totalbytes": 128 * MB // max(1, min(job.reducers, parallel_tasks)),
        "mapgrade.task.settings": ",".join(name.replace("_", ".") for name in TASK_VARIABLES),
    }
    return streaming_arguments(job, inside, (), properties | shortcuts(job))


def shortcuts(job: Job) -> dict[str, object]:
    """Gives the settings that make a large job cheaper. The Java classes say how."""
    properties: dict[str, object] = {
        "mapred.input.format.class": "LineBlocks",
        # Streaming leaves out a line's offset by itself only if the format is Hadoop's own.
        "stream.map.input.ignoreKey": "true",
        "mapreduce.map.output.compress": "true",
        "mapreduce.map.output.compress.codec": "BufferingCodec",
        # What the shuffle has in memory goes straight to the reducer, and not by way of a file.
        "mapreduce.reduce.input.buffer.percent": 1,
    }
    if not job.keys.sort and job.reducers <= _PARTITIONS_IN_A_PREFIX:
        properties["map.sort.class"] = "PrefixSort"
    return properties


def streaming_arguments(
    job: Job, folder: PurePath, warden: Sequence[object], properties: Mapping[str, object]
) -> list[str]:
    """Builds what the command lines for local mode and for a cluster have in common.

    `folder` is the job's folder as Hadoop sees it. A task's command is `warden`, then its phase.
    """
    arguments = ["-output", str(folder / "output"), "-numReduceTasks", str(job.reducers)]
    for number in range(len(job.inputs)):
        arguments += ["-input", str(folder / input_name(job, number))]
    for option, phase, is_used in (
        ("-mapper", "map", True),
        ("-combiner", "combine", job.combiner is not None),
        ("-reducer", "reduce", job.reducer is not None),
    ):
        if is_used:
            arguments += [option, " ".join([*(f'"{word}"' for word in warden), phase])]
    size = split_size(job)
    sizes = {
        "mapreduce.input.fileinputformat.split.minsize": size,
        # Each map task allocates and clears this whole buffer, however small its split.
        "mapreduce.task.io.sort.mb": min(4 + 2 * size // MB, 100),
    }
    for name, value in {**_key_properties(job), **sizes, **properties}.items():
        arguments += ["-D", f"{name}={value}"]
    return arguments


def _key_properties(job: Job) -> dict[str, object]:
    keys = job.keys
    properties: dict[str, object] = {
        "stream.map.output.field.separator": keys.separator,
        "mapreduce.map.output.key.field.separator": keys.field_separator,
        "stream.num.map.output.key.fields": keys.key_fields,
        "stream.reduce.input.field.separator": keys.reducer_input_separator,
        "stream.reduce.output.field.separator": keys.reducer_separator,
        "stream.num.reduce.output.key.fields": keys.reducer_key_fields,
        "mapreduce.output.textoutputformat.separator": keys.output_separator,
    }
    if keys.sort:
        properties["mapreduce.job.output.key.comparator.class"] = (
            f"{_LIBRARY}.KeyFieldBasedComparator"
        )
        properties["mapreduce.partition.keycomparator.options"] = keys.sort
    if keys.partition:
        properties["mapred.partitioner.class"] = f"{_LIBRARY}.KeyFieldBasedPartitioner"
        properties["mapreduce.partition.keypartitioner.options"] = keys.partition
    return properties
