"""Installs the pinned Spark from its makers' `pyspark` package. Nothing in the package is run."""

import fcntl
import shutil
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path, PurePosixPath

from core.storage.blobs import digest_of_file
from sandbox.errors import SandboxError
from sandbox.runtimes import spark
from sandbox.runtimes.building import building, run_tool
from sandbox.runtimes.python import find_interpreter
from sandbox.runtimes.spark import SparkRuntime

Announce = Callable[[str], None]
ShowProgress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Takes a sentence and a number of bytes, and yields a function to call with those done."""

# What is kept of the archive, and where Spark's own distribution has it.
_PLACES = {
    "deps/jars": "jars",
    "deps/bin": "bin",
    "deps/licenses": "licenses",
    "lib": "python/lib",
    "LICENSE": "LICENSE",
    "NOTICE": "NOTICE",
}
_MILLION = 1_000_000


def install_spark(
    cache: Path, announce: Announce, show_progress: ShowProgress, archive: Path | None = None
) -> SparkRuntime:
    """Puts Spark into the cache, from `archive` or else from pip's index, unless it is there.

    Spark appears whole or not at all. A second installation at the same time waits for the first.
    """
    spark.find_spark_jdk()  # so that what is missing is reported before the download
    spark.spark_interpreter()
    home = spark.spark_home(cache)
    if not home.exists() or _pythons_without_bytecode(home):
        with _only_installer(home.parent, announce):
            if not home.exists():
                _build(home, archive, announce, show_progress)
            _compile(home, announce)
    return spark.require_spark(cache)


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
            f"Installing Spark takes {needed // _MILLION} MB, and {home.parent} has less room. "
            "Make room, or set MAPGRADE_CACHE to a folder on another disk."
        )
    with building(home) as draft:
        if archive is None:
            archive = draft.with_name(spark.ARCHIVE.name)  # beside the draft, so it is removed
            _download(archive, show_progress)
            _check(archive, f"The index's copy of {archive.name}", "Install again.")
        else:
            _check(archive, str(archive), "Download that file again.")
        announce("Unpacking Spark.")
        _unpack(archive, draft)
        _unzip_python(draft / "python")


def _download(target: Path, show_progress: ShowProgress) -> None:
    from sandbox.runtimes.pip_index import download  # slow to import, and seldom needed

    name, size = spark.ARCHIVE.name, spark.ARCHIVE.size
    try:
        with show_progress(f"Fetching Spark {spark.VERSION} ({size // _MILLION} MB).", size) as bar:
            download("pyspark", name, size, target, bar)
    except SandboxError as error:
        raise SandboxError(
            f"{name} could not be fetched. {error}\nLook at `pip config list`, and install again. "
            f"Or get the file on another machine, and run: mapgrade spark install --from {name}"
        ) from error


def _check(archive: Path, called: str, remedy: str) -> None:
    pinned = spark.ARCHIVE
    if archive.stat().st_size != pinned.size or digest_of_file(archive) != pinned.sha256:
        raise SandboxError(
            f"{called} is not the pinned {pinned.name}, which has {pinned.size:,} bytes "
            f"and the SHA-256 {pinned.sha256}. {remedy}"
        )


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
