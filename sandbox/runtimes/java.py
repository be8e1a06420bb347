"""Finds or fetches what Java programs are compiled against and run on: a JDK and Hadoop's jars.

Streaming has jars of its own, in `hadoop.py`. Those hide the libraries that Hadoop uses under other
names, whereas programs import them.
"""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from core.storage.blobs import digest_of_file
from sandbox.errors import SandboxError
from sandbox.runtimes.building import building, short_hash
from sandbox.runtimes.jdk import find_jdk, jdk_version
from sandbox.runtimes.maven import copy_jars
from sandbox.runtimes.pins import read_pins

PINS = read_pins(Path(__file__).with_name("class_path.lock").read_text())
NOT_INSTALLED = "Hadoop's jars for Java programs are not installed. Run: mapgrade hadoop install"

_COMMON_JAR = re.compile(r"hadoop-common-(\d[\d.]*)\.jar$")
_DISTRIBUTION_FOLDERS = (  # in the order of `hadoop classpath`
    "common/lib",
    "common",
    "hdfs/lib",
    "hdfs",
    "mapreduce/lib",
    "mapreduce",
    "yarn/lib",
    "yarn",
)


@dataclass(frozen=True)
class JavaRuntime:
    """A JDK with the class path of Hadoop."""

    java_home: Path
    jars: tuple[Path, ...]
    hadoop_version: str
    is_pinned: bool
    """Whether the jars are those of `class_path.lock`, and not those under HADOOP_HOME."""

    @property
    def jdk_version(self) -> int:
        return jdk_version(self.java_home)

    @property
    def folders(self) -> tuple[Path, ...]:
        """The folders that hold the jars."""
        return tuple(dict.fromkeys(jar.parent for jar in self.jars))

    @property
    def key(self) -> str:
        """A short hash that changes with the JDK's release and with the jars."""
        release = (self.java_home / "release").read_bytes()
        return short_hash(release, *(bytes(jar) for jar in self.jars))


def find_java(cache: Path) -> JavaRuntime | None:
    """Finds the runtime, if this machine has both the JDK and the jars."""
    try:
        return require_java(cache)
    except SandboxError:
        return None


def require_java(cache: Path) -> JavaRuntime:
    """Finds the runtime, or raises a `SandboxError` that says what to install.

    The jars are those that `install_java` fetched, or else those under HADOOP_HOME.
    """
    java_home = find_jdk()
    folder = class_path_folder(cache)
    is_pinned = folder.exists()
    if is_pinned:
        jars = tuple(folder / pin.coordinate.file_name for pin in PINS)
        if not all(jar.exists() for jar in jars):
            raise SandboxError(f"{folder} lacks a jar. Remove it, and run: mapgrade hadoop install")
    else:
        jars = _distribution_jars()
    for jar in jars:
        if common := _COMMON_JAR.search(jar.name):
            return JavaRuntime(java_home, jars, common[1], is_pinned)
    raise SandboxError(NOT_INSTALLED)


def install_java(cache: Path, announce: Callable[[str], None]) -> JavaRuntime:
    """Fetches the pinned jars into the cache with Maven, unless they are there already."""
    find_jdk()  # so that a missing JDK is reported before the download
    folder = class_path_folder(cache)
    if not folder.exists():
        announce("Fetching the jars for Java programs with Maven (about 50 MB).")
        with building(folder) as draft:
            copy_jars([pin.coordinate for pin in PINS], draft)
            for pin in PINS:
                if digest_of_file(draft / pin.coordinate.file_name) != pin.sha256:
                    raise SandboxError(
                        f"Maven's copy of {pin.coordinate} is not the pinned one. "
                        "Remove it from Maven's local repository, and install again."
                    )
    return require_java(cache)


def class_path_folder(cache: Path) -> Path:
    """The folder for the jars. It is named for the pins, so new ones are fetched afresh."""
    name = short_hash(*(str(pin).encode() for pin in PINS))
    return cache.resolve() / "hadoop" / f"class-path-{name}"


def _distribution_jars() -> tuple[Path, ...]:
    """Lists the jars under HADOOP_HOME. Of those that several folders hold, the first counts."""
    home = os.environ.get("HADOOP_HOME")
    if not home:
        return ()
    by_name: dict[str, Path] = {}
    for folder in _DISTRIBUTION_FOLDERS:
        for jar in sorted(Path(home, "share/hadoop", folder).glob("*.jar")):
            by_name.setdefault(jar.name, jar.resolve())
    return tuple(by_name.values())
