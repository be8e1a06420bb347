"""Builds our part of a Java program's class path, and the archive that makes a JVM start fast."""

import functools
import os
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from sandbox.jail.source import PACKAGE, required_files
from sandbox.jvm.sources import is_older, shared_sources
from sandbox.runtimes.building import building, run_tool, short_hash
from sandbox.runtimes.java import JavaRuntime

_HERE = PACKAGE / "java"
_PROVIDERS = "META-INF/services/org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider"
_DEFAULTS = ("core-default.xml", "mapred-default.xml", "yarn-default.xml", "hdfs-default.xml")
_ONLY_FOR_CLUSTERS = (
    *("dfs.", "nfs.", "yarn.", "ha.", "ipc.", "net.", "ftp.", "rpc.", "httpfs."),
    *("fs.s3a.", "fs.azure.", "fs.adl.", "fs.abfs", "fs.wasb", "fs.ftp.", "fs.viewfs.", "adl."),
    *("hadoop.http.", "hadoop.registry.", "hadoop.security.", "hadoop.ssl.", "hadoop.zk."),
    *("mapreduce.jobhistory.", "mapreduce.shuffle.", "mapreduce.job.speculative."),
)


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
        for name, content in _hadoops_defaults(runtime).items():
            jar.writestr(name, _for_local_mode(content))
    shutil.rmtree(classes)


def _hadoops_defaults(runtime: JavaRuntime) -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for path in runtime.jars:
        with zipfile.ZipFile(path) as jar:
            for name in sorted(set(_DEFAULTS).intersection(jar.namelist())):
                found.setdefault(name, jar.read(name))
    return found


def _for_local_mode(defaults: bytes) -> bytes:
    """Drops the prose, and the settings of servers. Each job reads and writes all several times."""
    kept = ElementTree.Element("configuration")
    for setting in ElementTree.fromstring(defaults).iter("property"):
        if not setting.findtext("name", "").strip().startswith(_ONLY_FOR_CLUSTERS):
            for description in setting.findall("description"):
                setting.remove(description)
            kept.append(setting)
    text: bytes = ElementTree.tostring(kept)
    return text


def _build_archive(launcher: Launcher, folder: Path) -> None:
    """Runs a program of our own, with no jail, and archives the classes that it loaded."""
    trial = folder / "trial"
    trial.mkdir()
    listing = ["-XX:DumpLoadedClassList=classes.txt", "-XX:TieredStopAtLevel=1", "-Xshare:off"]
    # In a container that is being built, the host's own name may have no address.
    (trial / "hosts").write_text(f"127.0.0.1 localhost {os.uname().nodename}\n")
    listing += [f"-Djava.io.tmpdir={trial}", "-Djdk.net.hosts.file=hosts", "mapgrade.WarmUp", "."]
    run_tool("Hadoop could not run a trial job", [*launcher.java, *listing], trial)
    dump = ["-Xshare:dump", "-XX:SharedClassListFile=classes.txt", "-Xmx1g"]
    dump += [f"-XX:SharedArchiveFile={folder / launcher.archive.name}"]
    run_tool("The JVM could not archive its classes", [*launcher.java, *dump], trial)
    shutil.rmtree(trial)
