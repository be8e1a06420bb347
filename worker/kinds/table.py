"""The runner of every kind of job. `problems/kinds/table.py` lists each kind's keys."""

from problems.manifest import Manifest
from sandbox.streaming.engine import Engine
from worker.grading.runner import Runner
from worker.kinds.java.runner import JavaRunner
from worker.kinds.streaming.runner import StreamingRunner
from worker.languages.language import Language

RUNNERS: dict[str, type[Runner]] = {
    "streaming": StreamingRunner,
    "java": JavaRunner,
}


def runner_for(manifest: Manifest, engine: Engine) -> Runner:
    """Makes the runner for a problem's kind of job."""
    return RUNNERS[manifest.kind](engine)


def language_of(manifest: Manifest) -> Language:
    """Gives the language in which a problem's submissions are written."""
    return RUNNERS[manifest.kind].language
