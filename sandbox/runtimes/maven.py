"""Fetches jars with Maven, by a pom that is ours but for the coordinates in it."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.runtimes.building import run_tool
from sandbox.runtimes.pins import Coordinate

PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"


def maven_command() -> list[str]:
    """The start of every Maven command. Raises `SandboxError` if Maven is not installed."""
    maven = shutil.which("mvn")
    if maven is None:
        raise SandboxError("Maven is not installed: sudo apt-get install maven")
    return [maven, "--batch-mode", "--quiet", "--strict-checksums"]


def write_pom(
    folder: Path, coordinates: Sequence[Coordinate], left_out: str, more: str = ""
) -> None:
    """Writes a pom that depends on these jars, and on all that they need but the group `left_out`.

    `more` is further XML for the pom.
    """
    exclusion = f"<exclusion><groupId>{left_out}</groupId><artifactId>*</artifactId></exclusion>"
    dependencies = "".join(
        f"<dependency><groupId>{each.group}</groupId><artifactId>{each.artifact}</artifactId>"
        f"<version>{each.version}</version><classifier>{each.classifier}</classifier>"
        f"<exclusions>{exclusion}</exclusions></dependency>"
        for each in coordinates
    )
    (folder / "pom.xml").write_text(
        "<project><modelVersion>4.0.0</modelVersion>"
        "<groupId>mapgrade</groupId><artifactId>jars</artifactId><version>1</version>"
        f"<packaging>pom</packaging><dependencies>{dependencies}</dependencies>{more}</project>"
    )
    # Without this, Maven would take options and extensions from a `.mvn` in any folder above.
    (folder / ".mvn").mkdir()


def copy_jars(coordinates: Sequence[Coordinate], target: Path) -> None:
    """Fetches just these jars into a folder, each under its `file_name`. They must be trusted."""
    with tempfile.TemporaryDirectory() as name:
        project = Path(name)
        write_pom(project, coordinates, left_out="*")
        copy = [f"{PLUGIN}:copy-dependencies", "-Dmdep.prependGroupId", "-DoutputDirectory=jars"]
        run_tool("Maven could not fetch Hadoop", [*maven_command(), *copy], project)
        for each in coordinates:
            shutil.copyfile(project / "jars" / _name_given_by_maven(each), target / each.file_name)


def _name_given_by_maven(coordinate: Coordinate) -> str:
    return coordinate.file_name.replace(f"{coordinate.group}-", f"{coordinate.group}.", 1)
