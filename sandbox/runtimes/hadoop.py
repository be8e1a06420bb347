"""Finds or fetches the Hadoop jars that `pom.xml` pins."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.runtimes.building import building, run_tool, short_hash

POM = Path(__file__).with_name("pom.xml")
STREAMING_JAR_PREFIX = "hadoop-streaming-"
_DISTRIBUTION_JARS = (
    "tools/lib/hadoop-streaming-*.jar",
    "common/*.jar",
    "common/lib/*.jar",
    "hdfs/*.jar",
    "mapreduce/*.jar",
    "yarn/*.jar",
)


def find_jars(cache: Path) -> tuple[Path, ...]:
    """Lists the jars that `fetch_jars` fetched, or else those under HADOOP_HOME.

    The streaming jar comes first. Without it, the list is empty.
    """
    jars = list(jar_folder(cache).glob("*.jar"))
    if not jars and (home := os.environ.get("HADOOP_HOME")):
        share = Path(home, "share/hadoop").resolve()
        jars = [jar for pattern in _DISTRIBUTION_JARS for jar in share.glob(pattern)]
    streaming = sorted(jar for jar in jars if jar.name.startswith(STREAMING_JAR_PREFIX))
    if not streaming:
        return ()
    others = sorted(jar for jar in jars if jar not in streaming)
    return (*streaming, *others)


def fetch_jars(cache: Path, announce: Callable[[str], None]) -> None:
    """Fetches the jars into the cache with Maven, unless they are there already."""
    folder = jar_folder(cache)
    if folder.exists():
        return
    if shutil.which("mvn") is None:
        raise SandboxError("Maven is not installed: sudo apt-get install maven")
    announce("Fetching Hadoop's jars with Maven (about 50 MB).")
    with building(folder) as jars:
        fetch = ["mvn", "--batch-mode", "--quiet", "--strict-checksums", "dependency:copy"]
        shutil.copy(POM, jars)
        run_tool("Maven could not fetch Hadoop", [*fetch, f"-DoutputDirectory={jars}"], jars)


def jar_folder(cache: Path) -> Path:
    """The folder for the jars. It is named for the pom's hash, so a new pom is fetched afresh."""
    return cache / "hadoop" / f"jars-{short_hash(POM.read_bytes())}"
