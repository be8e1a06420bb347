"""Tries each thing that Mapgrade needs from its host."""

import ctypes.util
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from core.jobs.limits import MB
from core.results.report import Verdict
from core.settings import Settings
from core.storage.disk import network_file_system
from problems.loader import LIBRARY, load_folder
from problems.manifest import DEFAULT_PYTHON
from sandbox.errors import SandboxError
from sandbox.files.sorting import find_sort
from sandbox.jail.command import bubblewrap
from sandbox.runtimes.hadoop import find_jars
from sandbox.runtimes.java import require_java
from sandbox.runtimes.jdk import find_jdk
from sandbox.runtimes.maven import maven_command
from sandbox.runtimes.python import find_interpreter
from sandbox.runtimes.spark import require_spark
from sandbox.streaming.choosing import open_engine
from sandbox.streaming.engine import Engine
from sandbox.streaming.hadoop.install import find_hadoop
from sandbox.streaming.health_check import run_health_check_job
from sandbox.streaming.yarn.cluster import find_cluster
from sandbox.streaming.yarn.engine import YarnEngine

_JAVA_PROBLEM = "movielens-top-ten-java"
_SPARK_PROBLEM = "spark-access-log"


@dataclass(frozen=True)
class HostCheck:
    """The outcome of trying one thing. Without an essential one, the host cannot grade."""

    subject: str
    passed: bool
    essential: bool
    detail: str
    """What was found, or the remedy."""


def examine_host(settings: Settings) -> Iterator[HostCheck]:
    """Tries each need in turn. The engines are tried only if the jail's own needs are met."""
    basics = [
        _examine("bubblewrap", bubblewrap),
        _examine("libseccomp", _libseccomp),
        _examine("Python for scripts", _python),
        _examine("sort", find_sort),
    ]
    yield from basics
    yield _examine("database", lambda: require_local_database(settings), essential=False)
    yield _examine("Redis, for the portal", redis_server, essential=False)
    yield _examine("Java, for Hadoop", lambda: str(find_jdk()), essential=False)
    yield _examine("Maven, for Java libraries", lambda: maven_command()[0], essential=False)
    if all(each.passed for each in basics):
        yield _examine("jail and local engine", lambda: _small_job("local", settings))
        yield _examine("Hadoop engine", lambda: _hadoop(settings), _chooses_hadoop(settings))
        yield _examine("Java programs", lambda: _java_program(settings), essential=False)
        yield _examine("Spark programs", lambda: _spark_program(settings), essential=False)
        if os.environ.get("HADOOP_CONF_DIR") and settings.engine != "local":
            yield _examine("YARN cluster", lambda: _cluster(settings))


def redis_server() -> str:
    """Returns the path of Redis or Valkey. Raises `SandboxError` if neither is installed."""
    path = shutil.which("redis-server") or shutil.which("valkey-server")
    if path is None:
        raise SandboxError("Redis is not installed: sudo apt-get install redis-server")
    return path


def require_local_database(settings: Settings) -> str:
    """Says which database is used. Raises `SandboxError` for SQLite in a network folder."""
    if settings.database_url:
        return "PostgreSQL"
    if kind := network_file_system(settings.database_file):
        raise SandboxError(
            f"{settings.data} is a network folder ({kind}), where SQLite can be corrupted and lose "
            "marks. Move it to a local disk and give --data, or set MAPGRADE_DATABASE_URL."
        )
    return f"SQLite, in {settings.data}"


def _chooses_hadoop(settings: Settings) -> bool:
    """Whether a worker would grade on Hadoop, even if that cannot run."""
    return settings.engine == "hadoop" if settings.engine else bool(find_jars(settings.cache))


def _examine(subject: str, attempt: Callable[[], str], essential: bool = True) -> HostCheck:
    try:
        return HostCheck(subject, passed=True, essential=essential, detail=attempt())
    except (SandboxError, OSError) as error:
        return HostCheck(subject, passed=False, essential=essential, detail=str(error))


def _libseccomp() -> str:
    library = ctypes.util.find_library("seccomp")
    if library is None:
        raise SandboxError("libseccomp is not installed: sudo apt-get install libseccomp2")
    return library


def _python() -> str:
    python = find_interpreter(DEFAULT_PYTHON)
    return f"{python.version}, for problems that ask for {DEFAULT_PYTHON}"


def _hadoop(settings: Settings) -> str:
    outcome = _small_job("hadoop", settings)
    hadoop = find_hadoop(settings.cache)
    assert hadoop
    return f"{outcome} on Hadoop {hadoop.version}"


def _java_program(settings: Settings) -> str:
    java = require_java(settings.cache)
    _grade_sample(_JAVA_PROBLEM, settings)
    return f"graded a program on Java {java.jdk_version} and Hadoop {java.hadoop_version}"


def _spark_program(settings: Settings) -> str:
    spark = require_spark(settings.cache)
    _grade_sample(_SPARK_PROBLEM, settings)
    return f"graded a program on Spark {spark.version} and Java {spark.jdk_version}"


def _grade_sample(slug: str, settings: Settings) -> None:
    """Grades a bundled problem's reference solution on its sample."""
    # Here, since every start of the portal imports this module.
    from worker.grading.datasets import DatasetMaker
    from worker.grading.grade import grade
    from worker.kinds.table import runner_for

    problem = load_folder(LIBRARY / slug).with_only(["sample"])
    with closing(open_engine("local", settings.cache)) as engine:
        runner = runner_for(problem.manifest, engine)
        data = DatasetMaker(problem, runner, settings.dataset_cache)
        verdict = grade(problem, problem.reference, runner, data).verdict
    if verdict is not Verdict.ACCEPTED:
        raise SandboxError(f"A right program failed. See why: mapgrade problem verify {slug}")


def _cluster(settings: Settings) -> str:
    cluster = find_cluster()
    hadoop = find_hadoop(settings.cache)
    if cluster is None:
        return "not used, as HADOOP_CONF_DIR does not set mapreduce.framework.name to yarn"
    if hadoop is None:
        return "not used until Hadoop is installed: mapgrade hadoop install"
    with closing(YarnEngine(hadoop, replace(cluster, min_bytes=0))) as engine:
        run_health_check_job(engine, DEFAULT_PYTHON)
    return (
        f"ran a small job on the cluster of {cluster.configuration}, "
        f"which takes those with {cluster.min_bytes / MB:g} MB or more of input"
    )


def _small_job(engine_name: str, settings: Settings) -> str:
    with closing(open_engine(engine_name, settings.cache)) as engine:
        run_health_check_job(engine, DEFAULT_PYTHON)
    return "ran a small job"


def require_sandbox(settings: Settings, runs_a_job: bool = True) -> str:
    """Proves the jail, the sort and, by a small job, the engine that will grade. Returns its name.

    Raises `SandboxError` unless all of them are sound.
    """
    _libseccomp()
    with closing(open_engine(settings.engine, settings.cache, settings.scratch)) as engine:
        engine.python(DEFAULT_PYTHON)
        find_sort(engine.workspace.path)
        if runs_a_job:
            _prove(engine)
        return engine.name


def _prove(engine: Engine) -> None:
    try:
        run_health_check_job(engine, DEFAULT_PYTHON)
    except SandboxError as error:
        remedy = "`mapgrade doctor` tries each thing that it needs."
        if engine.name != "local":
            remedy += " To grade without it, set MAPGRADE_ENGINE=local."
        raise SandboxError(f"The {engine.name} engine does not work: {error}\n{remedy}") from error
