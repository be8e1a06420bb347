"""The engine and the Python that a problem's version is graded on, and who has them.

A framework counts as an engine, beside those of streaming, and its name has the versions:
`java-17`, `java-17-hadoop-3.3.6` or `spark-4.3.0-java-17`. A published version that waits for the
first worker with its framework has the bare name for an engine, such as `spark`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from core.db.grading import ProblemVersion, Run
from core.db.work import Lane, WorkerBeat, WorkState
from core.jobs.frameworks import FRAMEWORKS, Framework, engine_in_words, framework_of
from core.text.display import listed

_LANES_THAT_RUN_SCRIPTS = frozenset(Lane) - {Lane.MAIL}


class Runtime(NamedTuple):
    """An engine with a version of Python."""

    engine: str
    python: str
    """Such as "3.11"."""

    @property
    def framework(self) -> Framework | None:
        return framework_of(self.engine)

    @property
    def awaited(self) -> Framework | None:
        """The framework that it waits for, if no engine of that has been chosen yet."""
        return FRAMEWORKS.get(self.engine)

    def __str__(self) -> str:
        if self.awaited:
            return self.awaited.title
        if self.framework:
            return f"{engine_in_words(self.engine)} with Python {self.python}"
        engine = "Hadoop" if self.engine == "hadoop" else f"the {self.engine} engine"
        return f"Python {self.python} on {engine}"


@dataclass(frozen=True)
class Installed:
    """What one worker has. It can run each of its Pythons on each engine that fits it."""

    engines: Sequence[str]
    pythons: Sequence[str]

    def __hash__(self) -> int:
        return hash((*self.engines, *self.pythons))

    @classmethod
    def on(cls, worker: WorkerBeat) -> "Installed":
        return cls(worker.engines, worker.pythons)

    @property
    def runtimes(self) -> set[Runtime]:
        pairs = {Runtime(engine, python) for engine in self.engines for python in self.pythons}
        return {each for each in pairs if not each.framework or each.framework.runs_on(each.python)}

    @property
    def frameworks(self) -> set[Framework]:
        return {each for each in map(framework_of, self.engines) if each}

    def can_run(self, runtime: Runtime) -> bool:
        return runtime.awaited in self.frameworks if runtime.awaited else runtime in self.runtimes

    @property
    def can_run_version(self) -> ColumnElement[bool]:
        """A condition on versions: those that this worker can run.

        Any worker may take a version that has no runtime yet, and give it one.
        """
        has_both = ProblemVersion.engine.in_(self.engines) & ProblemVersion.python.in_(self.pythons)
        is_awaited = ProblemVersion.engine.in_([each.name for each in self.frameworks])
        return ProblemVersion.engine.is_(None) | has_both | is_awaited


class NoRuntimeError(Exception):
    """No worker has what a problem asks for. The message is one sentence."""


class NoFrameworkError(NoRuntimeError):
    """No worker has the framework that a problem needs."""

    def __init__(self, framework: Framework) -> None:
        super().__init__(
            f"No worker can run {framework.title} programs, so {framework.how_to_get}."
        )
        self.framework = framework


def runtime_of(version: ProblemVersion) -> Runtime | None:
    """The runtime that a version is graded on. None until a worker first takes it up."""
    return Runtime(version.engine, version.python) if version.engine and version.python else None


def able_workers(workers: list[WorkerBeat], runtime: Runtime | None) -> list[WorkerBeat]:
    """The workers that have this runtime, or all of them if none is given."""
    return [each for each in workers if not runtime or Installed.on(each).can_run(runtime)]


def choose_runtime(
    python: str,
    workers: list[WorkerBeat],
    own: Installed | None = None,
    *,
    framework: Framework | None = None,
) -> Runtime:
    """The best runtime with that Python or a newer one. `own` is what the asking worker has.

    Best is what leaves no lane without a worker, then Hadoop, then the nearest Python. Among
    a framework's engines, it is then the one with the pinned jars and the newest versions.
    """
    installed = [Installed.on(each) for each in workers]
    if own:
        installed.append(own)
    offered = {runtime for each in installed for runtime in each.runtimes}
    offered = {runtime for runtime in offered if runtime.framework == framework}
    if framework and not offered:
        raise NoFrameworkError(framework)
    fitting = [runtime for runtime in offered if _minor(runtime.python) >= _minor(python)]
    if not fitting:
        pythons = sorted({runtime.python for runtime in offered}, key=_minor)
        purpose = f" that {framework.title} runs on" if framework and framework.pythons else ""
        raise NoRuntimeError(
            f"No worker has Python {python} or newer{purpose}, so set `python` to "
            f"{listed(pythons, 'or')}, or install it and restart the worker."
        )
    return min(
        sorted(fitting, reverse=True),
        key=lambda runtime: (
            len(_lanes_without(runtime, workers)),
            runtime.engine != "hadoop",
            _minor(runtime.python),
            "-hadoop-" in runtime.engine,
        ),
    )


def is_stranded(version: ProblemVersion, workers: list[WorkerBeat]) -> bool:
    """Whether some lane has workers, none of which has this version's runtime."""
    runtime = runtime_of(version)
    return runtime is not None and bool(_lanes_without(runtime, workers))


def stranded_versions(db: Session, workers: list[WorkerBeat]) -> list[ProblemVersion]:
    """Those of the stranded versions that take uploads, or that something waits for."""
    published = select(func.max(ProblemVersion.id)).where(ProblemVersion.number > 0)
    is_needed = (
        ProblemVersion.id.in_(published.group_by(ProblemVersion.problem_id).correlate(None))
        | ProblemVersion.id.in_(select(Run.version_id).filter_by(state=WorkState.QUEUED))
        | (ProblemVersion.state == WorkState.QUEUED)
    )
    needed = db.scalars(select(ProblemVersion).where(is_needed).order_by(ProblemVersion.id))
    return [version for version in needed if is_stranded(version, workers)]


def _lanes_without(runtime: Runtime, workers: list[WorkerBeat]) -> set[str]:
    """The lanes that have workers, but none with this runtime."""
    return _lanes_of(workers) - _lanes_of(able_workers(workers, runtime))


def _lanes_of(workers: list[WorkerBeat]) -> set[str]:
    return {lane for each in workers for lane in each.slots if lane in _LANES_THAT_RUN_SCRIPTS}


def _minor(python: str) -> int:
    return int(python.split(".")[1])
