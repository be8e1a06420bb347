"""Finds what Spark programs run on: the pinned Spark, a JDK and a Python.

`spark_install.py` puts Spark into the cache.
"""

import functools
from dataclasses import dataclass
from pathlib import Path

from core.jobs.frameworks import SPARK
from sandbox.errors import SandboxError
from sandbox.runtimes.building import short_hash
from sandbox.runtimes.jdk import first_jdk, how_to_get_a_jdk, jdk_version
from sandbox.runtimes.python import Interpreter, find_interpreter, installed_pythons

VERSION = "4.3.0"
JAVA_VERSIONS = (17, 21)
PYTHONS = SPARK.pythons or ()
NOT_INSTALLED = f"Spark is not installed. Run: {SPARK.install_command}"


@dataclass(frozen=True)
class Archive:
    """The source archive of the `pyspark` package, which holds all of Spark."""

    name: str
    size: int
    sha256: str


ARCHIVE = Archive(
    f"pyspark-{VERSION}.tar.gz",
    size=455_910_862,
    sha256="e8c517948eff7088a7aa07449aa8eafa4a15a8d50319de2525a6fd26622476c6",
)


@dataclass(frozen=True)
class SparkRuntime:
    """Spark with a JDK that it runs on."""

    home: Path
    """What SPARK_HOME names. It is laid out as Spark's own distribution is."""
    java_home: Path
    version: str = VERSION

    @property
    def jdk_version(self) -> int:
        return jdk_version(self.java_home)

    @property
    def jars_folder(self) -> Path:
        return self.home / "jars"

    @functools.cached_property
    def jars(self) -> tuple[Path, ...]:
        return tuple(sorted(self.jars_folder.glob("*.jar")))

    @property
    def python_folder(self) -> Path:
        """The folder from which `pyspark` and `py4j` are imported."""
        return self.home / "python"

    @property
    def key(self) -> str:
        """A short hash that changes with the JDK's release, with Spark and with its place."""
        return short_hash((self.java_home / "release").read_bytes(), bytes(self.home))


def find_spark(cache: Path) -> SparkRuntime | None:
    """Finds the runtime, if this machine has both Spark and a JDK for it."""
    try:
        return require_spark(cache)
    except SandboxError:
        return None


def require_spark(cache: Path) -> SparkRuntime:
    """Finds the runtime, or raises a `SandboxError` that says what to install."""
    home = spark_home(cache)
    if not home.exists():
        raise SandboxError(NOT_INSTALLED)
    return SparkRuntime(home, find_spark_jdk())


def spark_home(cache: Path) -> Path:
    """The folder for Spark. It is named for the pin, so a new one is fetched afresh."""
    return cache.resolve() / "spark" / f"{VERSION}-{ARCHIVE.sha256[:12]}" / "home"


def find_spark_jdk() -> Path:
    """Returns the home of the first JDK that fits Spark. Raises `SandboxError` if none does."""
    home = first_jdk(JAVA_VERSIONS)
    if home is None:
        raise SandboxError(f"Spark needs JDK 17 or 21: {how_to_get_a_jdk()}")
    return home


def spark_pythons() -> list[str]:
    """Lists the installed Pythons that Spark runs on, such as "3.11", the oldest first."""
    return [each for each in installed_pythons() if each in PYTHONS]


def spark_interpreter(version: str = PYTHONS[0]) -> Interpreter:
    """Finds that version of Python, or failing it the nearest newer one, that Spark runs on."""
    wanted = max(version, PYTHONS[0], key=_minor)
    found = find_interpreter(wanted)
    if found.release[1] > _minor(PYTHONS[-1]):
        raise SandboxError(
            f"Spark {VERSION} runs on Python {PYTHONS[0]} to {PYTHONS[-1]}, and not on "
            f"{found.version}. Install one of those, and let the problem ask for no newer one."
        )
    return found


def _minor(version: str) -> int:
    return int(version.split(".")[1])
