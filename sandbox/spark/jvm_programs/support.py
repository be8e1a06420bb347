"""Builds the jar with the Scala compiler's driver, and with the stand-ins for older programs."""

import functools
import os
import shutil
import zipfile
from pathlib import Path

from sandbox.jail.source import PACKAGE, required_files
from sandbox.jvm.sources import older_sources
from sandbox.runtimes.building import building, run_tool, short_hash
from sandbox.runtimes.spark import SparkRuntime

_HERE = PACKAGE / "spark/jvm_programs"
_QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


def support_jar(spark: SparkRuntime, cache: Path) -> Path:
    """Finds the jar in the cache, and first builds it if it is missing."""
    jar = cache.resolve() / "spark" / f"support-{spark.key}-{_sources_hash()}" / "support.jar"
    if not jar.parent.exists():
        with building(jar.parent) as draft:
            _build(spark, draft / jar.name)
    return jar


def _scala_sources() -> list[Path]:
    """The Java file is read for its declarations only: its class is the launcher's."""
    return required_files(_HERE, "scalac/*.scala", "older/*.scala", "ScalaCompiler.java")


@functools.cache
def _sources_hash() -> str:
    sources = [*_scala_sources(), *older_sources(), Path(__file__)]
    return short_hash(*(each.read_bytes() for each in sources))


def _build(spark: SparkRuntime, target: Path) -> None:
    classes = target.with_name("classes")
    classes.mkdir()
    class_path = os.pathsep.join(map(str, spark.jars))
    scalac = [str(spark.java_home / "bin/java"), *_QUICK_JVM, "-Xss8m", "-cp", class_path]
    scalac += ["scala.tools.nsc.Main", "-usejavacp", "-nowarn", "-language:_"]
    scalac += map(str, _scala_sources())
    run_tool("The driver of Scala's compiler did not compile", scalac, classes)
    javac = [str(spark.java_home / "bin/javac"), *(f"-J{each}" for each in _QUICK_JVM)]
    javac += ["-proc:none", "-d", ".", "-cp", class_path, *map(str, older_sources())]
    run_tool("The stand-ins for older Java did not compile", javac, classes)
    with zipfile.ZipFile(target, "w", strict_timestamps=False) as jar:
        for path in sorted(classes.rglob("*.class")):
            jar.write(path, path.relative_to(classes))
    shutil.rmtree(classes)
