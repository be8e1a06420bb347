"""Finds a JDK that Hadoop or Spark runs on."""

import os
import re
import shutil
from collections.abc import Container, Iterator
from pathlib import Path

from sandbox.errors import SandboxError

# Hadoop 3.4 calls Subject.getSubject, which fails from Java 23 on.
JAVA_VERSIONS = range(11, 23)
HOW_TO_INSTALL = (
    "sudo apt-get install openjdk-21-jdk-headless (openjdk-17-jdk-headless on Debian 12)"
)


def find_jdk() -> Path:
    """Returns the home of the first JDK that fits Hadoop. Raises `SandboxError` if none does."""
    home = first_jdk(JAVA_VERSIONS)
    if home is None:
        raise SandboxError(f"Hadoop needs a JDK from 11 to 22: {HOW_TO_INSTALL}")
    return home


def first_jdk(versions: Container[int]) -> Path | None:
    """Returns the home of the first JDK that has one of these major versions."""
    for home in _candidates():
        is_jdk = (home / "bin/javac").exists() and (home / "release").exists()
        if is_jdk and jdk_version(home) in versions:
            return home.resolve()
    return None


def jdk_version(home: Path) -> int:
    """Reads a JDK's major version, such as 17. It is 0 if the JDK does not say."""
    version = re.search(r'JAVA_VERSION="(\d+)', (home / "release").read_text())
    return int(version[1]) if version else 0


def _candidates() -> Iterator[Path]:
    if java_home := os.environ.get("JAVA_HOME"):
        yield Path(java_home)
    if javac := shutil.which("javac"):
        yield Path(javac).resolve().parents[1]
    yield from sorted(Path("/usr/lib/jvm").glob("*"))
