"""Makes Hadoop ready for streaming jobs: its jars, a JDK, and our driver compiled against them."""

import os
import shutil
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.jail.source import PACKAGE, required_files
from sandbox.jvm.hadoop_defaults import NOT_FOR_STREAMING, local_mode_defaults
from sandbox.runtimes.building import building, run_tool, short_hash
from sandbox.runtimes.class_archives import archive_classes, trial_folder, trial_options
from sandbox.runtimes.hadoop import STREAMING_JAR_PREFIX, fetch_jars, find_jars, jar_folder
from sandbox.runtimes.jdk import find_jdk

_DRIVER_SOURCES = ("streaming/hadoop/*.java", "streaming/yarn/*.java")
_DRIVER_SETTINGS = Path(__file__).with_name("core-site.xml")
_LOCAL_JAR = "local.jar"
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
    def archive(self) -> Path:
        """The classes that jobs need, in the form that a JVM maps without parsing them."""
        return self.driver / "archive" / "classes.jsa"

    @property
    def local_java(self) -> list[str]:
        """The start of the command line for local mode. Our jar has shorter files of defaults."""
        class_path = os.pathsep.join(map(str, [self.driver / _LOCAL_JAR, *self.jars]))
        return [str(self.java_home / "bin/java"), "-XX:+UseSerialGC", "-cp", class_path]

    @property
    def version(self) -> str:
        return self.jars[0].stem.removeprefix(STREAMING_JAR_PREFIX)


def find_hadoop(cache: Path) -> Hadoop | None:
    """Finds the installed Hadoop, if any, and compiles the driver if the cache lacks it."""
    jars = find_jars(cache)
    if not jars:
        return None
    java_home = find_jdk()
    try:
        hadoop = Hadoop(java_home, jars, _compiled_driver(java_home, jars, cache.resolve()))
        if not hadoop.archive.exists():
            _build_archive(hadoop)
    except SandboxError as error:
        raise SandboxError(
            f"{str(error).rstrip()}\nThat was with the JDK in {java_home}. Install it again, or "
            "set JAVA_HOME to another. To grade without Hadoop, set MAPGRADE_ENGINE=local."
        ) from error
    return hadoop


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
    makers_of_the_jar = [Path(__file__), PACKAGE / "jvm/hadoop_defaults.py"]
    contents = [each.read_bytes() for each in [*sources, _DRIVER_SETTINGS, *makers_of_the_jar]]
    release = (java_home / "release").read_bytes()
    folder = cache / "hadoop" / f"driver-{short_hash(*contents, release, *map(bytes, jars))}"
    if not folder.exists():
        with building(folder) as classes:
            shutil.copy(_DRIVER_SETTINGS, classes)
            (classes / _PROVIDERS).parent.mkdir(parents=True)
            (classes / _PROVIDERS).write_text("RepeatableJobs\n")
            javac = [str(java_home / "bin/javac"), "--release", "11", "-proc:none", "-d", "."]
            javac += ["-J-XX:TieredStopAtLevel=1", "-XDstringConcat=inline"]
            javac += ["-cp", os.pathsep.join(map(str, jars)), *map(str, sources)]
            run_tool("The driver did not compile", javac, classes)
            _build_local_jar(classes, jars)
    return folder


def _build_local_jar(classes: Path, jars: Sequence[Path]) -> None:
    """Packs the folder's files, since a JVM archives only the classes of jars."""
    files = sorted(path for path in classes.rglob("*") if path.is_file())
    with zipfile.ZipFile(classes / _LOCAL_JAR, "w", strict_timestamps=False) as jar:
        for path in files:
            jar.write(path, path.relative_to(classes))
        for name, content in local_mode_defaults(jars, NOT_FOR_STREAMING).items():
            jar.writestr(name, content)
        # Each job would register three sources of metrics with JMX, for good.
        jar.writestr("hadoop-metrics2.properties", "*.source.start_mbeans=false\n")


def _build_archive(hadoop: Hadoop) -> None:
    with building(hadoop.archive.parent) as draft, trial_folder() as trial:
        command = [*hadoop.local_java, *trial_options(trial), "TrialJob"]
        run_tool("Hadoop could not run a trial job", command, trial)
        archive_classes(hadoop.local_java, trial, draft / hadoop.archive.name)
