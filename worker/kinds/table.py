"""The runner of every kind of job. `problems/kinds/table.py` lists each kind's keys."""

from problems.manifest import Manifest
from sandbox.streaming.engine import Engine
from worker.grading.runner import Runner
from worker.kinds.java.runner import JavaRunner
from worker.kinds.spark.runner import SparkRunner
from worker.kinds.streaming.runner import StreamingRunner
from worker.languages.language import Files, Language

RUNNERS: dict[str, type[Runner]] = {
    "streaming": StreamingRunner,
    "java": JavaRunner,
    "spark": SparkRunner,
}


def runner_for(manifest: Manifest, engine: Engine) -> Runner:
    """Makes the runner for a problem's kind of job."""
    return RUNNERS[manifest.kind](engine)


def language_of(manifest: Manifest, files: Files | None = None) -> Language:
    """Gives the language of a submission to a problem or, with no files, the usual one."""
    return RUNNERS[manifest.kind].language_of(files or {})
