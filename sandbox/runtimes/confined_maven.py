"""Runs Maven for coordinates that somebody else chose, such as an instructor.

Resolving reads poms and runs nothing of theirs. But a pom can name further repositories and quote
the environment, and what it needs can be of any size. So Maven gets only the repositories of this
machine's settings, few variables, an empty local repository, and limits on time and disk.
"""

import os
import re
import secrets
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from core.jobs.limits import MB
from sandbox.errors import SandboxError
from sandbox.runtimes.maven import PLUGIN, maven_command, write_pom
from sandbox.runtimes.maven_settings import write_global_settings
from sandbox.runtimes.pins import Coordinate

_KEPT_VARIABLES = ("PATH", "HOME", "JAVA_HOME", "MAVEN_OPTS")
_JVM_OPTIONS = "-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1"
_LISTED_JAR = re.compile(r"\s*([^:]+):([^:]+):jar:(?:([^:]+):)?([^:]+):(?:compile|runtime)\b")
_ARTIFACT = r"artifact ([\w.-]+:[\w.-]+):(?:jar|pom):(?:[\w.+-]+:)?([\w.+-]+)"


class LibraryError(Exception):
    """Libraries could not be fetched. The message may be shown to whoever named them."""


def download(
    coordinates: Sequence[Coordinate], left_out: str, folder: Path, seconds: float, most_mb: int
) -> dict[Coordinate, Path]:
    """Fetches these jars, and all that they need but the group `left_out`, into an empty folder.

    They come in the order of a class path.
    """
    # The plugin need not be downloaded again. No pom can borrow this repository's random id.
    plugins_id = secrets.token_hex(8)
    plugins = (Path.home() / ".m2/repository").as_uri()
    plugin_repository = (
        f"<pluginRepositories><pluginRepository><id>{plugins_id}</id><url>{plugins}</url>"
        "</pluginRepository></pluginRepositories>"
    )
    write_pom(folder, coordinates, left_out, plugin_repository)
    try:
        write_global_settings(folder / "settings.xml", {plugins_id: plugins})
        command = [*maven_command(), "--global-settings", "settings.xml", f"{PLUGIN}:list"]
    except SandboxError as error:
        raise LibraryError(str(error)) from error
    command += [f"-Dmaven.repo.local={folder / 'repository'}", "-DoutputFile=jars.txt"]
    if (own_settings := Path.home() / ".m2/settings.xml").exists():
        command += ["--settings", str(own_settings)]  # Java's idea of home does not follow HOME
    command += ["-DincludeScope=runtime", "-DincludeTypes=jar"]
    if _run(command, folder, seconds, most_mb) != 0:
        raise LibraryError(_explain((folder / "log.txt").read_text(errors="replace")))
    listed = _listed_jars((folder / "jars.txt").read_text(errors="replace"))
    return {each: _place_of(each, folder / "repository") for each in listed}


def _run(command: list[str], folder: Path, seconds: float, most_mb: int) -> int:
    """Runs Maven, and returns its exit code. It is stopped at either limit."""
    variables = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    variables["MAVEN_OPTS"] = f"{_JVM_OPTIONS} {variables.get('MAVEN_OPTS', '')}"
    deadline = time.monotonic() + seconds
    with (folder / "log.txt").open("wb") as log:
        maven = subprocess.Popen(
            command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    try:
        while True:
            with suppress(subprocess.TimeoutExpired):
                return maven.wait(0.25)
            if time.monotonic() > deadline:
                raise LibraryError(f"Maven had not fetched them after {seconds:g} s. Try again.")
            if _size_of(folder) > most_mb * MB:
                raise LibraryError(f"Maven was stopped at {most_mb} MB. Name smaller ones.")
    finally:
        maven.kill()
        maven.wait()


def _size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # Maven renames a file once it has all of it
                size += Path(parent, name).stat().st_size
    return size


def _explain(log: str) -> str:
    """Says why Maven failed. The log is not quoted, as it has this machine's addresses."""
    if missing := re.search(f"Could not find {_ARTIFACT}", log):
        return f"Maven's repository has no jar of `{missing[1]}:{missing[2]}`. Check its spelling."
    if damaged := re.search(f"Could not transfer {_ARTIFACT}.*Checksum validation failed", log):
        return f"Maven's repository has a wrong checksum, or none, for `{damaged[1]}:{damaged[2]}`."
    if "Could not transfer" in log:
        return "Maven could not reach its repository. Try again, or look at Maven's settings."
    return "Maven could not work out what they need. Try them in a pom of your own to see why."


def _listed_jars(listing: str) -> list[Coordinate]:
    jars = []
    for match in filter(None, map(_LISTED_JAR.match, listing.splitlines())):
        group, artifact, classifier, version = match.groups()
        try:
            jars.append(
                Coordinate.parse(":".join(filter(None, [group, artifact, version, classifier])))
            )
        except ValueError as error:
            raise LibraryError(f"They need a jar that cannot be pinned: {error}") from error
    return jars


def _place_of(jar: Coordinate, repository: Path) -> Path:
    folder = repository.joinpath(*jar.group.split("."), jar.artifact, jar.version)
    return folder / jar.file_name.removeprefix(f"{jar.group}-")
