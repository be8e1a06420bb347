"""A Maven repository in a folder, which stands in for the public one."""

import hashlib
from pathlib import Path

from sandbox.runtimes.maven import copy_jars
from tests.support.zips import zipped


class MavenRepository:
    """Holds what a test publishes."""

    def __init__(self, folder):
        self.folder = folder

    def publish(self, coordinate, needs=(), more="", jar=None):
        """Adds a jar and its pom. `needs` are coordinates, or a dependency's XML. Gives the jar."""
        group, artifact, version = coordinate.split(":")
        dependencies = "".join(f"<dependency>{_as_xml(each)}</dependency>" for each in needs)
        pom = (
            f"<project><modelVersion>4.0.0</modelVersion>{_as_xml(coordinate)}"
            f"<dependencies>{dependencies}</dependencies>{more}</project>"
        )
        jar = jar or zipped({"name.txt": coordinate.encode()})
        folder = self.folder.joinpath(*group.split("."), artifact, version)
        folder.mkdir(parents=True, exist_ok=True)
        for ending, content in {"pom": pom.encode(), "jar": jar}.items():
            name = f"{artifact}-{version}.{ending}"
            (folder / name).write_bytes(content)
            (folder / f"{name}.sha1").write_text(hashlib.sha1(content).hexdigest())
        return jar


def use_own_repository(folder, monkeypatch, url=None):
    """Points Maven's settings at a new repository, or at `url`, in a home folder of its own."""
    if not (
        Path.home() / ".m2/repository/org/apache/maven/plugins/maven-dependency-plugin/3.8.1"
    ).exists():
        copy_jars([], folder)  # Maven fetches the plugin, which the new repository lacks
    repository = MavenRepository(folder / "maven-repository")
    settings = folder / "home/.m2"
    settings.mkdir(parents=True)
    (settings / "repository").symlink_to(Path.home() / ".m2/repository")  # for the plugin
    (settings / "settings.xml").write_text(
        '<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0"><profiles><profile><id>own</id>'
        f"<repositories><repository><id>central</id><url>{url or repository.folder.as_uri()}</url>"
        "</repository></repositories></profile></profiles>"
        "<activeProfiles><activeProfile>own</activeProfile></activeProfiles></settings>"
    )
    monkeypatch.setenv("HOME", str(settings.parent))
    return repository


def _as_xml(coordinate):
    if coordinate.startswith("<"):
        return coordinate
    group, artifact, version = coordinate.split(":")
    return (
        f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>"
    )
