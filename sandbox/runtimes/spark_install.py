"""Installs the pinned Spark from its makers' `pyspark` package. Nothing in the package is run."""

import fcntl
import os
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path, PurePosixPath

from sandbox.errors import SandboxError
from sandbox.runtimes import spark
from sandbox.runtimes.building import building, run_tool
from sandbox.runtimes.packages.included import included_packages
from sandbox.runtimes.python import Interpreter, find_interpreter
from sandbox.runtimes.spark import SparkRuntime
from sandbox.runtimes.spark_download import (
    MILLION,
    WITHOUT_A_NETWORK,
    Announce,
    ShowProgress,
    check_archive,
    download_archive,
)

# What is kept of the archive, and where Spark's own distribution has it.
_PLACES = {
    "deps/jars": "jars",
    "deps/bin": "bin",
    "deps/licenses": "licenses",
    "lib": "python/lib",
    "LICENSE": "LICENSE",
    "NOTICE": "NOTICE",
}


def install_spark(
    cache: Path,
    python: Interpreter,
    announce: Announce,
    show_progress: ShowProgress,
    source: Path | None = None,
) -> SparkRuntime:
    """Puts Spark, and its packages for `python`, into the cache, unless they are there.

    `source` is the archive, or a folder with it and the wheels. The rest comes from pip's index.
    Spark appears whole or not at all. A second installation at the same time waits for the first.
    """
    spark.find_spark_jdk()  # so that a missing JDK is reported before any download
    home = spark.spark_home(cache)
    wheels = source if source and source.is_dir() else None
    archive = wheels / spark.ARCHIVE.name if wheels else source
    if archive and not home.exists():
        check_archive(archive, called=str(archive))
    # The packages come first, since a worker takes Spark's work as soon as it sees Spark.
    _install_packages(cache, python, announce, wheels)
    if not home.exists() or _pythons_without_bytecode(home):
        with _only_installer(home.parent, announce):
            if not home.exists():
                _build(home, archive, announce, show_progress)
            _compile(home, announce)  # for a Python that has come since
    return spark.require_spark(cache)


def _install_packages(
    cache: Path, python: Interpreter, announce: Announce, wheels: Path | None
) -> None:
    try:
        with _pip_looking_only_in(wheels) if wheels else nullcontext():
            included_packages(cache, python, announce)
    except SandboxError as error:
        raise SandboxError(f"{error}\n{WITHOUT_A_NETWORK}") from error


@contextmanager
def _pip_looking_only_in(folder: Path) -> Iterator[None]:
    before = os.environ.copy()
    os.environ.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=folder.resolve().as_uri())
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


@contextmanager
def _only_installer(folder: Path, announce: Announce) -> Iterator[None]:
    """Waits until nobody else installs here, and clears away what a killed installer left."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            announce("Waiting for another installation of Spark to end.")
            fcntl.flock(lock, fcntl.LOCK_EX)
        for leftover in folder.glob("tmp*"):
            shutil.rmtree(leftover)
        yield


def _build(
    home: Path, archive: Path | None, announce: Announce, show_progress: ShowProgress
) -> None:
    needed = spark.ARCHIVE.size * (5 if archive is None else 3) // 2
    if shutil.disk_usage(home.parent).free < needed:
        raise SandboxError(
            f"Installing Spark takes {needed // MILLION} MB, and {home.parent} has less room. "
            "Make room, or set MAPGRADE_CACHE to a folder on another disk."
        )
    with building(home) as draft:
        # It lands beside the draft, and so is removed afterwards.
        archive = archive or download_archive(draft.parent, show_progress)
        announce("Unpacking Spark.")
        _unpack(archive, draft)
        _unzip_python(draft / "python")
        _compile(draft, announce)


def _unpack(archive: Path, home: Path) -> None:
    with tarfile.open(archive, "r|gz", bufsize=1 << 16) as members:
        for member in members:
            place = _place_of(member.name)
            if place and member.isfile() and (content := members.extractfile(member)):
                target = home / place
                target.parent.mkdir(parents=True, exist_ok=True)
                with target.open("wb") as file:
                    shutil.copyfileobj(content, file)
                target.chmod(member.mode & 0o755)


def _place_of(name: str) -> PurePosixPath | None:
    """Says where in Spark's home a member of the archive belongs, if anywhere."""
    path = PurePosixPath(*PurePosixPath(name).parts[1:])
    for source, place in _PLACES.items():
        if path.is_relative_to(source):
            return place / path.relative_to(source)
    return None


def _unzip_python(folder: Path) -> None:
    """Unzips `pyspark` and `py4j`. From a zip, every process would compile them again."""
    for path in sorted(folder.glob("lib/*.zip")):
        with zipfile.ZipFile(path) as packed:
            packed.extractall(folder, [each for each in packed.namelist() if "/tests/" not in each])


def _compile(home: Path, announce: Announce) -> None:
    """Compiles bytecode, which a jail cannot write. It stays valid when files' times change."""
    for version in _pythons_without_bytecode(home):
        announce(f"Compiling PySpark for Python {version}.")
        command = [str(find_interpreter(version).executable), "-I", "-m", "compileall", "-q"]
        command += ["--invalidation-mode", "unchecked-hash", "pyspark", "py4j"]
        run_tool(f"Python {version} could not compile PySpark", command, home / "python")
        _compiled_stamp(home, version).touch()


def _pythons_without_bytecode(home: Path) -> list[str]:
    return [each for each in spark.spark_pythons() if not _compiled_stamp(home, each).exists()]


def _compiled_stamp(home: Path, version: str) -> Path:
    return home / "python" / f"compiled-for-{version}"
