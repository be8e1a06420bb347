"""What a job's command line needs on a cluster."""

import math
import os
import time
from pathlib import PurePath

from core.jobs.limits import MB, SCRATCH_MB, WRITTEN_MB
from sandbox.streaming.hadoop.arguments import streaming_arguments
from sandbox.streaming.job import Job
from sandbox.streaming.splits import split_size
from sandbox.streaming.yarn.job_jar import ENTRY, UNPACKED

HEAP_MB = 640
_JVM_MB = HEAP_MB + 256
_WARDEN_MB = 64
_FIXED = {
    "mapreduce.job.name": "mapgrade",
    "mapreduce.job.jar.unpack.pattern": f"(?:lib|{UNPACKED})/.*",
    "mapred.output.committer.class": "TaskReports",
    # One attempt makes one report. The worker retries a job that fails through our fault.
    "mapreduce.map.maxattempts": 1,
    "mapreduce.reduce.maxattempts": 1,
    "mapreduce.am.max-attempts": 1,
    "mapreduce.map.speculative": "false",
    "mapreduce.reduce.speculative": "false",
    # A cluster's own choice of these would change the output.
    "mapreduce.map.failures.maxpercent": 0,
    "mapreduce.reduce.failures.maxpercent": 0,
    "mapreduce.output.fileoutputformat.compress": "false",
    "mapreduce.input.fileinputformat.list-status.num-threads": 1,
    # By default a client waits 15 minutes for a resource manager that is down.
    "yarn.resourcemanager.connect.max-wait.ms": 20_000,
    "yarn.resourcemanager.connect.retry-interval.ms": 10_000,
}


def remote_folder(patience: float) -> PurePath:
    """Names a new folder for a job, within the user's home in HDFS.

    The name starts with the time after which the folder counts as abandoned.
    """
    return PurePath(".mapgrade", f"{int(time.time() + 2 * patience)}-{os.urandom(8).hex()}")


def cluster_arguments(job: Job, remote: PurePath) -> list[str]:
    """Builds Hadoop Streaming's command line for a job whose files are in `remote`."""
    total = sum(each.path.stat().st_size for each in job.inputs)
    properties = _FIXED | {
        # With at least this many asked for, split.minsize decides, whatever the block size.
        "mapreduce.job.maps": math.ceil(total / split_size(job)) or 1,
        # Hadoop hears nothing from a script that is thinking, and must leave it to the warden.
        "mapreduce.task.timeout": int(1000 * (600 + 3 * job.limits.wall_seconds)),
    }
    # A script must meet its own limit before YARN's. A combiner runs beside its mapper.
    jail_mb = job.limits.memory_mb + SCRATCH_MB + WRITTEN_MB + _WARDEN_MB
    jail_mb += sum(each.library_bytes + each.reserved_bytes for each in job.packages) // MB
    for phase in ("map", "reduce"):
        properties[f"mapreduce.{phase}.memory.mb"] = _JVM_MB + jail_mb * (2 if job.combiner else 1)
        properties[f"mapreduce.{phase}.java.opts"] = f"-Xmx{HEAP_MB}m"
    version = job.python.minor_version
    warden = ["/usr/bin/env", "python3", "-I", "-S", "-B", f"job.jar/{ENTRY}"]
    return streaming_arguments(job, remote, [*warden, version, os.uname().machine], properties)
