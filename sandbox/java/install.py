"""Builds our part of a Java program's class path, and the archive that makes a JVM start fast."""

import functools
import os
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

from sandbox.jail.source import PACKAGE, required_files
from sandbox.jvm.hadoop_defaults import local_mode_defaults
from sandbox.jvm.sources import is_older, shared_sources
from sandbox.runtimes.building import building, run_tool, short_hash
from sandbox.runtimes.class_archives import archive_classes, trial_folder, trial_options
from sandbox.runtimes.java import JavaRuntime

_HERE = PACKAGE / "java"
_PROVIDERS = "META-INF/services/org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider"


@dataclass(frozen=True)
class Launcher:
    """A runtime, with our launcher built for it."""

    runtime: JavaRuntime
    folder: Path

    @property
    def jar(self) -> Path:
        return self.folder / "launcher.jar"

    @property
    def older_jar(self) -> Path:
        """Stand-ins for what Java 8 and Hadoop 2 had: all of ours that the compiler may see."""
        return self.folder / "older.jar"

    @property
    def archive(self) -> Path:
        """The classes that most runs need, in the form that a JVM maps without parsing them."""
        return self.folder / "archive" / "classes.jsa"

    @property
    def java(self) -> tuple[str, ...]:
        """The start of every JVM's command line. Our jar is first, to stand in for Hadoop's."""
        class_path = os.pathsep.join(map(str, [self.jar, *self.runtime.jars, self.older_jar]))
        return (str(self.runtime.java_home / "bin/java"), "-XX:+UseSerialGC", "-cp", class_path)


def install_launcher(runtime: JavaRuntime, cache: Path) -> Launcher:
    """Finds the launcher in the cache, and first builds whatever of it is missing."""
    name = f"launcher-{runtime.key}-{_sources_hash()}"
    launcher = Launcher(runtime, cache.resolve() / "hadoop" / name)
    if not launcher.folder.exists():
        with building(launcher.folder) as draft:
            _build_jars(Launcher(runtime, draft))
    # An archive names its jars by their paths, so it can be made only once they are in place.
    if not launcher.archive.parent.exists():
        with building(launcher.archive.parent) as draft:
            _build_archive(launcher, draft)
    return launcher


def _sources() -> list[Path]:
    required = [*required_files(_HERE, "launcher/*.java"), *shared_sources()]
    return [*required, *sorted(_HERE.glob("experiments/*.java"))]


def _resources() -> list[Path]:
    return required_files(_HERE, "resources/*")


@functools.cache
def _sources_hash() -> str:
    return short_hash(*(each.read_bytes() for each in [*_sources(), *_resources(), Path(__file__)]))


def _build_jars(launcher: Launcher) -> None:
    runtime = launcher.runtime
    classes = launcher.folder / "classes"
    classes.mkdir()
    javac = [str(runtime.java_home / "bin/javac"), "--release", "11", "-proc:none", "-d", "."]
    javac += ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-XDstringConcat=inline"]
    javac += ["-cp", os.pathsep.join(map(str, runtime.jars)), *map(str, _sources())]
    run_tool("The launcher did not compile", javac, classes)
    with (
        zipfile.ZipFile(launcher.jar, "w", strict_timestamps=False) as jar,
        zipfile.ZipFile(launcher.older_jar, "w", strict_timestamps=False) as older_jar,
    ):
        for path in sorted(classes.rglob("*.class")):
            name = path.relative_to(classes).as_posix()
            (older_jar if is_older(name) else jar).write(path, name)
        for path in _resources():
            jar.write(path, path.name)
        jar.writestr(_PROVIDERS, "mapgrade.JobRunner$Provider\n")
        for name, content in local_mode_defaults(runtime.jars).items():
            jar.writestr(name, content)
    shutil.rmtree(classes)


def _build_archive(launcher: Launcher, folder: Path) -> None:
    """Runs a program of our own, with no jail, and archives the classes that it loaded."""
    with trial_folder() as trial:
        command = [*launcher.java, *trial_options(trial), "mapgrade.WarmUp", "."]
        run_tool("Hadoop could not run a trial job", command, trial)
        archive_classes(launcher.java, trial, folder / launcher.archive.name)
