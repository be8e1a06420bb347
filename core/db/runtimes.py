"""The engine and the Python that a problem's version is graded on, and who has them.

Java counts as an engine, beside those of streaming. Its name has the JDK's version, as in
`java-17`, and then that of Hadoop if the jars are not the pinned ones: `java-17-hadoop-3.3.6`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from core.db.grading import ProblemVersion, Run
from core.db.work import Lane, WorkerBeat, WorkState
from core.text.display import listed

_LANES_THAT_RUN_SCRIPTS = frozenset(Lane) - {Lane.MAIL}

ANY_JAVA = "java"
"""The engine of a published version that waits for the first worker with Java."""
HOW_TO_GET_JAVA = "run `mapgrade hadoop install` on a worker's machine, and restart the worker"


def java_engine(jdk: int, other_hadoop: str | None = None) -> str:
    """Names the engine of a JDK with the pinned Hadoop, or with another version of Hadoop."""
    return f"java-{jdk}-hadoop-{other_hadoop}" if other_hadoop else f"java-{jdk}"


def is_java(engine: str) -> bool:
    return engine.split("-")[0] == ANY_JAVA


class Runtime(NamedTuple):
    """An engine with a version of Python."""

    engine: str
    python: str
    """Such as "3.11"."""

    @property
    def is_any_java(self) -> bool:
        return self.engine == ANY_JAVA

    def __str__(self) -> str:
        if self.is_any_java:
            return "Java"
        if is_java(self.engine):
            java = self.engine.replace("java-", "Java ").replace("-hadoop-", " on Hadoop ")
            return f"{java} with Python {self.python}"
        engine = "Hadoop" if self.engine == "hadoop" else f"the {self.engine} engine"
        return f"Python {self.python} on {engine}"


@dataclass(frozen=True)
class Installed:
    """What one worker has. It can run each of its Pythons on each of its engines."""

    engines: Sequence[str]
    pythons: Sequence[str]

    @classmethod
    def on(cls, worker: WorkerBeat) -> "Installed":
        return cls(worker.engines, worker.pythons)

    @property
    def runtimes(self) -> set[Runtime]:
        return {Runtime(engine, python) for engine in self.engines for python in self.pythons}

    @property
    def has_java(self) -> bool:
        return any(map(is_java, self.engines))

    def can_run(self, runtime: Runtime) -> bool:
        return self.has_java if runtime.is_any_java else runtime in self.runtimes

    @property
    def can_run_version(self) -> ColumnElement[bool]:
        """A condition on versions: those that this worker can run.

        Any worker may take a version that has no runtime yet, and give it one.
        """
        has_both = ProblemVersion.engine.in_(self.engines) & ProblemVersion.python.in_(self.pythons)
        can_run = ProblemVersion.engine.is_(None) | has_both
        return can_run | (ProblemVersion.engine == ANY_JAVA) if self.has_java else can_run


class NoRuntimeError(Exception):
    """No worker has what a problem asks for. The message is one sentence."""


class NoJavaError(NoRuntimeError):
    """No worker can run Java programs."""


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
    needs_java: bool = False,
) -> Runtime:
    """The best runtime with that Python or a newer one. `own` is what the asking worker has.

    Best is what leaves no lane without a worker, then Hadoop, then the nearest Python. Among
    several Javas, it is then the one with the pinned jars and the newest JDK.
    """
    installed = [Installed.on(each) for each in workers]
    if own:
        installed.append(own)
    offered = {runtime for each in installed for runtime in each.runtimes}
    offered = {runtime for runtime in offered if is_java(runtime.engine) == needs_java}
    if needs_java and not offered:
        raise NoJavaError(f"No worker can run Java programs, so {HOW_TO_GET_JAVA}.")
    fitting = [runtime for runtime in offered if _minor(runtime.python) >= _minor(python)]
    if not fitting:
        pythons = sorted({runtime.python for runtime in offered}, key=_minor)
        raise NoRuntimeError(
            f"No worker has Python {python} or newer, so set `python` to "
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
