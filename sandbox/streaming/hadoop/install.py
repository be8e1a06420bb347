"""Makes Hadoop ready for streaming jobs: its jars, a JDK, and our driver compiled against them."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.jail.source import PACKAGE, required_files
from sandbox.jvm.hadoop_defaults import local_mode_defaults
from sandbox.runtimes.building import building, run_tool, short_hash
from sandbox.runtimes.hadoop import STREAMING_JAR_PREFIX, fetch_jars, find_jars, jar_folder
from sandbox.runtimes.jdk import find_jdk

_DRIVER_SOURCES = ("streaming/hadoop/*.java", "streaming/yarn/*.java")
_DRIVER_SETTINGS = Path(__file__).with_name("core-site.xml")
_LOCAL_DEFAULTS = "local-defaults"
_PROVIDERS = "META-INF/services/org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider"


@dataclass(frozen=True)
class Hadoop:
    """An installed Hadoop that can run streaming jobs."""

    java_home: Path
    jars: tuple[Path, ...]
    """The streaming jar comes first."""
    driver: Path
    """The folder of our own compiled classes."""

    @property
    def local_class_path(self) -> list[Path]:
        """The class path for local mode, which begins with shorter files of defaults."""
        return [self.driver / _LOCAL_DEFAULTS, self.driver, *self.jars]

    @property
    def version(self) -> str:
        return self.jars[0].stem.removeprefix(STREAMING_JAR_PREFIX)


def find_hadoop(cache: Path) -> Hadoop | None:
    """Finds the installed Hadoop, if any, and compiles the driver if the cache lacks it."""
    jars = find_jars(cache)
    if not jars:
        return None
    java_home = find_jdk()
    return Hadoop(java_home, jars, _compiled_driver(java_home, jars, cache))


def install_hadoop(cache: Path, announce: Callable[[str], None]) -> Hadoop:
    """Fetches and compiles whatever the cache lacks."""
    find_jdk()  # so that a missing JDK is reported before the download
    fetch_jars(cache, announce)
    hadoop = find_hadoop(cache)
    if hadoop is None:
        folder = jar_folder(cache)
        raise SandboxError(f"{folder} lacks the streaming jar. Remove it and install again.")
    return hadoop


def _compiled_driver(java_home: Path, jars: Sequence[Path], cache: Path) -> Path:
    sources = required_files(PACKAGE, *_DRIVER_SOURCES)
    contents = [each.read_bytes() for each in [*sources, _DRIVER_SETTINGS]]
    cache_key = short_hash(*contents, jars[0].name.encode())
    folder = cache / "hadoop" / f"driver-{cache_key}"
    if not folder.exists():
        with building(folder) as classes:
            shutil.copy(_DRIVER_SETTINGS, classes)
            (classes / _PROVIDERS).parent.mkdir(parents=True)
            (classes / _PROVIDERS).write_text("RepeatableJobs\n")
            (classes / _LOCAL_DEFAULTS).mkdir()
            for name, content in local_mode_defaults(jars).items():
                (classes / _LOCAL_DEFAULTS / name).write_bytes(content)
            javac = [str(java_home / "bin/javac"), "--release", "11", "-proc:none", "-d", "."]
            javac += ["-cp", os.pathsep.join(map(str, jars)), *map(str, sources)]
            run_tool("The driver did not compile", javac, classes)
    return folder
