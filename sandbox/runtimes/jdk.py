"""Finds a JDK that Hadoop or Spark runs on."""

import os
import re
import shutil
from collections.abc import Container, Iterator
from pathlib import Path

from sandbox.errors import SandboxError

JDK_FOLDER = Path("/usr/lib/jvm")
# Hadoop 3.4 calls Subject.getSubject, which fails from Java 23 on.
JAVA_VERSIONS = range(11, 23)
_HOW_TO_INSTALL = (
    "sudo apt-get install openjdk-21-jdk-headless (openjdk-17-jdk-headless on Debian 12)"
)


def find_jdk() -> Path:
    """Returns the home of the first JDK that fits Hadoop. Raises `SandboxError` if none does."""
    home = first_jdk(JAVA_VERSIONS)
    if home is None:
        raise SandboxError(
            f"Hadoop needs a JDK from 11 to 22: {how_to_get_a_jdk()}\n"
            "Or set MAPGRADE_ENGINE=local, which grades streaming and mrjob problems without Java."
        )
    return home


def first_jdk(versions: Container[int]) -> Path | None:
    """Returns the home of the first JDK that has one of these major versions."""
    return next((home for home in _jdks() if jdk_version(home) in versions), None)


def how_to_get_a_jdk() -> str:
    """Says how to get a JDK that fits both Hadoop and Spark, where none of those here does."""
    others = ", ".join(f"JDK {jdk_version(home)} in {home}" for home in dict.fromkeys(_jdks()))
    lines = [
        _HOW_TO_INSTALL,
        "If there is no such package, unpack any JDK 21, such as Eclipse Temurin's, and set "
        "JAVA_HOME to its folder.",
    ]
    if others:
        lines.append(f"Found only {others}, which can stay as the machine's default.")
    return "\n".join(lines)


def jdk_version(home: Path) -> int:
    """Reads a JDK's major version, such as 17. It is 0 if the JDK does not say."""
    version = re.search(r'JAVA_VERSION="(\d+)', (home / "release").read_text())
    return int(version[1]) if version else 0


def _jdks() -> Iterator[Path]:
    for home in _candidates():
        if (home / "bin/javac").exists() and (home / "release").exists():
            yield home.resolve()


def _candidates() -> Iterator[Path]:
    if java_home := os.environ.get("JAVA_HOME"):
        yield Path(java_home)
    if javac := shutil.which("javac"):
        yield Path(javac).resolve().parents[1]
    yield from sorted(JDK_FOLDER.glob("*"))
