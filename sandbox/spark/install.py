"""Builds our part of Spark's class path, and the archive that makes its JVM start fast."""

import functools
import os
import shutil
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from sandbox.jail.source import PACKAGE, required_files
from sandbox.jvm.hadoop_defaults import local_mode_defaults
from sandbox.jvm.request import encoded
from sandbox.jvm.sources import shared_sources
from sandbox.runtimes.building import building, run_tool, short_hash
from sandbox.runtimes.class_archives import archive_classes, trial_folder, trial_options
from sandbox.runtimes.spark import SparkRuntime, spark_interpreter
from sandbox.spark.launcher_files import SparkLauncher, class_path
from sandbox.spark.settings import OWN_PACKAGE, setting_fields

HERE = PACKAGE / "spark"
_STAND_INS = ("org/apache/hadoop/hdfs/DistributedFileSystem.class",)
"""Classes of ours that must be found before those of the same name in Spark's jars."""
_TRIAL_MEMORY_MB = 1024


def install_launcher(runtime: SparkRuntime, cache: Path) -> SparkLauncher:
    """Finds the launcher in the cache, and first builds whatever of it is missing."""
    folder = cache.resolve() / "spark"
    patches_hash, sources_hash = _hashes()
    launcher = SparkLauncher(
        runtime,
        patches_folder=folder / f"patches-{runtime.key}-{patches_hash}",
        folder=folder / f"launcher-{runtime.key}-{sources_hash}",
    )
    if not launcher.folder.exists():
        with building(launcher.folder) as draft:
            _build_launcher(replace(launcher, folder=draft))
    if not launcher.patches_folder.exists():
        with building(launcher.patches_folder) as draft:
            _build_patches(replace(launcher, patches_folder=draft))
    # An archive names its jars by their paths, so it can be made only once they are in place.
    if not launcher.archive.parent.exists():
        with building(launcher.archive.parent) as draft:
            _build_archive(launcher, draft)
    return launcher


def _sources() -> list[Path]:
    own = required_files(HERE, "launcher/*.java", "patches/*.java", "jvm_programs/*.java")
    return [*own, *shared_sources()]


def _resources() -> list[Path]:
    return required_files(HERE, "resources/*")


@functools.cache
def _hashes() -> tuple[str, str]:
    """Hashes what the patches and the archive are made from, and what the launcher is."""
    patched = [
        *required_files(HERE, "patches/*.java", "inside/exercise.py", "*/JvmExercise.java"),
        *required_files(PACKAGE / "jvm", "common/DistributedFileSystem.java", "hadoop_defaults.py"),
    ]
    built = [*_sources(), *_resources(), Path(__file__)]
    return short_hash(*map(Path.read_bytes, patched)), short_hash(*map(Path.read_bytes, built))


def _build_launcher(launcher: SparkLauncher) -> None:
    runtime = launcher.runtime
    classes = launcher.folder / "classes"
    classes.mkdir()
    javac = [str(runtime.java_home / "bin/javac"), "--release", "17", "-proc:none", "-d", "."]
    javac += ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-XDstringConcat=inline"]
    javac += ["-cp", class_path(runtime.jars), *map(str, _sources())]
    run_tool("Spark's launcher did not compile", javac, classes)
    _pack(classes, {each.name: each.read_bytes() for each in _resources()}, launcher.jar)
    # These are mounted: the first to hide folders, and the others as commands.
    (launcher.folder / "nothing").mkdir()
    for script in required_files(HERE, "resources/*.sh"):
        Path(shutil.copyfile(script, launcher.folder / script.stem)).chmod(0o755)


def _build_patches(launcher: SparkLauncher) -> None:
    jars = launcher.runtime.jars
    classes = launcher.patches_folder / "classes"
    classes.mkdir()
    patching = [*launcher.java([*jars, launcher.jar]), "-XX:TieredStopAtLevel=1"]
    run_tool("Spark's classes could not be patched", [*patching, "mapgrade.Patches"], classes)
    files = local_mode_defaults(_named(jars, "hadoop-"))
    with zipfile.ZipFile(launcher.jar) as jar:
        files |= {name: jar.read(name) for name in _STAND_INS}
    _pack(classes, files, launcher.patches_jar)


def _named(jars: Iterable[Path], start: str) -> list[Path]:
    return [each for each in jars if each.name.startswith(start)]


def _pack(classes: Path, files: Mapping[str, bytes], target: Path) -> None:
    """Turns a folder of classes into a jar, with some more files."""
    with zipfile.ZipFile(target, "w", strict_timestamps=False) as jar:
        for path in sorted(classes.rglob("*.class")):
            jar.write(path, path.relative_to(classes).as_posix())
        for name, content in files.items():
            jar.writestr(name, content)
    shutil.rmtree(classes)


def _build_archive(launcher: SparkLauncher, folder: Path) -> None:
    """Runs programs of our own, and archives the classes that they loaded."""
    with trial_folder() as trial:
        name = str(trial)
        (trial / OWN_PACKAGE).symlink_to(HERE)
        variables = launcher.environment(spark_interpreter(), [name]) | {"PATH": os.defpath}
        command = ["env", "-i", *(f"{key}={value}" for key, value in variables.items())]
        command += [*launcher.java(), *trial_options(trial), f"-Xmx{_TRIAL_MEMORY_MB}m"]
        request = encoded("warm", setting_fields(name, _TRIAL_MEMORY_MB))
        run_tool("Spark failed a trial", [*command, "mapgrade.SparkWarmUp", request], trial)
        java = launcher.java(launcher.archived_jars)
        archive_classes(java, trial, folder / launcher.archive.name)
