"""Gives each task the engine and the Python that its problem's version is pinned to."""

from collections.abc import Callable, Iterable
from pathlib import Path

from sqlalchemy import update

from core.db.grading import ProblemVersion
from core.db.lanes import live_workers
from core.db.runtimes import Installed, NoFrameworkError, Runtime, choose_runtime, runtime_of
from core.jobs.frameworks import FRAMEWORKS, JAVA, SPARK, Framework, java_engine, spark_engine
from core.services import Services
from core.settings import Settings
from sandbox.runtimes.java import find_java
from sandbox.runtimes.python import installed_pythons
from sandbox.runtimes.spark import find_spark
from sandbox.streaming.choosing import default_engine_name
from sandbox.streaming.engine import Engine
from sandbox.streaming.job import Job, JobResult
from sandbox.streaming.local.engine import LocalEngine
from worker.runtime.leases import ForAnotherWorkerError


class PinnedEngine(Engine):
    """A slot's engine, or the local one beside it, on one version of Python."""

    def __init__(self, engine: Engine, runtime: Runtime) -> None:
        super().__init__(engine)
        self.name = runtime.engine
        self.pinned_python = runtime.python
        self._engine = engine if engine.name == runtime.engine else LocalEngine.beside(engine)

    def run(self, job: Job, output: Path) -> JobResult:
        return self._engine.run(job, output)


def installed_here(settings: Settings) -> Installed:
    """Finds the engines and the Pythons that this machine can grade with."""
    return installed_beside(default_engine_name(settings.engine, settings.cache))


def with_new_frameworks(installed: Installed) -> Installed:
    """Adds the frameworks that have been installed since, so that no worker needs a restart."""
    found = _engines_here(set(FRAMEWORKS.values()) - installed.frameworks)
    return Installed(sorted({*installed.engines, *found}), installed.pythons)


def pinned_engine(
    services: Services,
    version_id: int,
    python: str,
    engine: Engine,
    *,
    framework: Framework | None = None,
) -> Engine:
    """Returns the engine for a version whose problem asks for `python`, and perhaps a framework.

    The first task on a version chooses its runtime among all the workers, and records it. Raises
    `ForAnotherWorkerError` if this worker lacks that runtime.
    """
    own = installed_beside(engine.name, frameworks=[framework] if framework else [])
    with services.session.begin() as db:
        version = db.get_one(ProblemVersion, version_id)
        if version.engine is None or version.engine in FRAMEWORKS:
            workers = live_workers(db, services.settings)
            try:
                chosen = choose_runtime(python, workers, own, framework=framework)
            except NoFrameworkError as lacking:
                if version.number is None:
                    raise
                # It takes uploads already, so they must wait.
                chosen = Runtime(lacking.framework.name, python)
            unpinned = update(ProblemVersion).filter_by(id=version_id, engine=version.engine)
            db.execute(unpinned.values(engine=chosen.engine, python=chosen.python))
            db.refresh(version)  # another worker may have been first
        runtime = runtime_of(version)
    if runtime is None or runtime not in own.runtimes:
        raise ForAnotherWorkerError
    return PinnedEngine(engine, runtime)


def installed_beside(
    engine_name: str, *, frameworks: Iterable[Framework] = FRAMEWORKS.values()
) -> Installed:
    """Lists what a worker with that streaming engine has: the local engine too, and its Pythons.

    Those of `frameworks` that this machine has are listed as well, whatever the streaming engine.
    """
    engines = {engine_name, LocalEngine.name, *_engines_here(frameworks)}
    return Installed(sorted(engines), installed_pythons())


def _engines_here(frameworks: Iterable[Framework]) -> list[str]:
    found = (_FIND_ENGINE[each](Settings().cache) for each in frameworks)
    return [engine for engine in found if engine]


def _find_java_engine(cache: Path) -> str | None:
    java = find_java(cache)
    if java is None:
        return None
    return java_engine(java.jdk_version, None if java.is_pinned else java.hadoop_version)


def _find_spark_engine(cache: Path) -> str | None:
    spark = find_spark(cache)
    return spark_engine(spark.version, spark.jdk_version) if spark else None


_FIND_ENGINE: dict[Framework, Callable[[Path], str | None]] = {
    JAVA: _find_java_engine,
    SPARK: _find_spark_engine,
}
