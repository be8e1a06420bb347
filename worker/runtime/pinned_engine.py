"""Gives each task the engine and the Python that its problem's version is pinned to."""

from pathlib import Path

from sqlalchemy import update

from core.db.grading import ProblemVersion
from core.db.lanes import live_workers
from core.db.runtimes import (
    ANY_JAVA,
    Installed,
    NoJavaError,
    Runtime,
    choose_runtime,
    java_engine,
    runtime_of,
)
from core.services import Services
from core.settings import Settings
from sandbox.runtimes.java import find_java
from sandbox.runtimes.python import installed_pythons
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


def pinned_engine(
    services: Services, version_id: int, python: str, engine: Engine, *, needs_java: bool = False
) -> Engine:
    """Returns the engine for a version whose problem asks for `python`, and perhaps for Java.

    The first task on a version chooses its runtime among all the workers, and records it. Raises
    `ForAnotherWorkerError` if this worker lacks that runtime.
    """
    own = installed_beside(engine.name, with_java=needs_java)
    with services.session.begin() as db:
        version = db.get_one(ProblemVersion, version_id)
        if version.engine in (None, ANY_JAVA):
            workers = live_workers(db, services.settings)
            try:
                chosen = choose_runtime(python, workers, own, needs_java=needs_java)
            except NoJavaError:
                if version.number is None:
                    raise
                chosen = Runtime(ANY_JAVA, python)  # it takes uploads already, so they must wait
            unpinned = update(ProblemVersion).filter_by(id=version_id, engine=version.engine)
            db.execute(unpinned.values(engine=chosen.engine, python=chosen.python))
            db.refresh(version)  # another worker may have been first
        runtime = runtime_of(version)
    if runtime is None or runtime not in own.runtimes:
        raise ForAnotherWorkerError
    return PinnedEngine(engine, runtime)


def installed_beside(engine_name: str, *, with_java: bool = True) -> Installed:
    """Lists what a worker with that streaming engine has: the local engine too, and its Pythons.

    Its Java is listed as well, whatever the streaming engine, unless the caller has no use for it.
    """
    engines = {engine_name, LocalEngine.name}
    if with_java and (java := find_java(Settings().cache)):
        engines.add(java_engine(java.jdk_version, None if java.is_pinned else java.hadoop_version))
    return Installed(sorted(engines), installed_pythons())
