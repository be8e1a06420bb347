"""The runner of every kind of job. `problems/kinds/table.py` lists each kind's keys."""

import pkgutil

from problems.manifest import Manifest
from sandbox.streaming.engine import Engine
from worker.grading.runner import Runner

# By name, so that a command which grades one kind does not wait for the others to be imported.
RUNNERS = {
    "streaming": "worker.kinds.streaming.runner:StreamingRunner",
    "java": "worker.kinds.java.runner:JavaRunner",
    "spark": "worker.kinds.spark.runner:SparkRunner",
    "mrjob": "worker.kinds.mrjob.runner:MrjobRunner",
}


def runner_type(kind: str) -> type[Runner]:
    """Imports the runner of a kind of job."""
    found: type[Runner] = pkgutil.resolve_name(RUNNERS[kind])
    return found


def runner_for(manifest: Manifest, engine: Engine) -> Runner:
    """Makes the runner for a problem's kind of job."""
    return runner_type(manifest.kind)(engine)
