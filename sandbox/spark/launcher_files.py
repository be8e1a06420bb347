"""Where the built launcher lies, and how a JVM is started with it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sandbox.jvm.jailed_jvm import PORTABLE_OPTIONS
from sandbox.runtimes.python import Interpreter
from sandbox.runtimes.spark import SparkRuntime

_OPENED = (
    *("java.lang", "java.lang.invoke", "java.lang.reflect", "java.io", "java.net", "java.nio"),
    *("java.util", "java.util.concurrent", "java.util.concurrent.atomic", "jdk.internal.ref"),
    *("sun.nio.ch", "sun.nio.cs", "sun.security.action", "sun.util.calendar"),
)
"""The JDK's packages that `spark-submit` opens."""


@dataclass(frozen=True)
class SparkLauncher:
    """A runtime, with our launcher built for it."""

    runtime: SparkRuntime
    patches_folder: Path
    """It holds what stands before Spark's jars, and the archive, which is slow to make."""
    folder: Path
    """It holds what stands after them, and so can change while the archive stays."""

    @property
    def patches_jar(self) -> Path:
        return self.patches_folder / "patches.jar"

    @property
    def jar(self) -> Path:
        return self.folder / "launcher.jar"

    @property
    def archive(self) -> Path:
        """The classes that most runs need, in the form that a JVM maps without parsing them."""
        return self.patches_folder / "archive" / "classes.jsa"

    @property
    def archived_jars(self) -> list[Path]:
        return [self.patches_jar, *self.runtime.jars]

    def java(self, jars: Iterable[Path] | None = None) -> list[str]:
        """Gives the start of a JVM's command line, by default with the whole class path."""
        return [
            str(self.runtime.java_home / "bin/java"),
            "-XX:+UseSerialGC",
            *PORTABLE_OPTIONS,
            *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED),
            "-Dio.netty.tryReflectionSetAccessible=true",
            "-Dio.netty.allocator.type=pooled",
            "-cp",
            class_path(jars or [*self.archived_jars, self.jar]),
        ]

    def environment(self, python: Interpreter, python_path: Iterable[str]) -> dict[str, str]:
        """Gives the variables that the JVM and every Python process start with."""
        return {
            "SPARK_HOME": str(self.runtime.home),
            "JAVA_HOME": str(self.runtime.java_home),
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "localhost",
            "PYSPARK_PYTHON": str(python.executable),
            "PYTHONPATH": os.pathsep.join([str(self.runtime.python_folder), *python_path]),
            "PYTHONHASHSEED": "0",
            "PYTHONUNBUFFERED": "YES",
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONNOUSERSITE": "1",
            # Or a student's `socket.py` would be taken for Python's own by a process of ours.
            "PYTHONSAFEPATH": "1",
            "LANG": "C.UTF-8",
            "TZ": "UTC",
        }


def class_path(jars: Iterable[Path]) -> str:
    return os.pathsep.join(map(str, jars))
