"""Resolving a problem's libraries with the real Maven, from repositories that the tests make."""

import os
import socket

import pytest

from core.jobs.limits import MB
from core.storage.blobs import digest_of
from problems.errors import ProblemError
from tests.support.maven_repository import MavenRepository, use_own_repository
from tests.support.slow import slow
from worker.libraries import resolving
from worker.libraries.resolving import fetch_pinned, resolve


@pytest.fixture
def repository(tmp_path, monkeypatch):
    return use_own_repository(tmp_path, monkeypatch)


@pytest.fixture
def target(tmp_path):
    (tmp_path / "jars").mkdir()
    return tmp_path / "jars"


def needed(artifact, more):
    return f"<groupId>x.y</groupId><artifactId>{artifact}</artifactId><version>1</version>{more}"


def repository_named(name, repository):
    entry = f"<repository><id>{name}</id><url>{repository.folder.as_uri()}</url></repository>"
    return f"<repositories>{entry}</repositories>"


def test_a_library_brings_what_it_needs_to_run_and_nothing_else(repository, target, tmp_path):
    private = tmp_path / "private.jar"
    private.write_text("a file of this machine")
    needs = [
        "x.y:base:2.0",
        "org.apache.hadoop:hadoop-common:2.6.0",
        needed("tests", "<scope>test</scope>"),
        needed("private", f"<scope>system</scope><systemPath>{private}</systemPath>"),
    ]
    plugin = (
        f"<build><extensions><extension>{needed('plugin', '')}</extension></extensions></build>"
    )
    jars = {
        "x.y:top:1.0": repository.publish("x.y:top:1.0", needs, more=plugin),
        "x.y:base:2.0": repository.publish("x.y:base:2.0"),
    }
    pins = resolve(["x.y:top:1.0"], target)
    assert list(map(str, pins)) == [f"{name} {digest_of(jar)}" for name, jar in jars.items()]
    assert {each.read_bytes() for each in target.iterdir()} == set(jars.values())


@pytest.mark.parametrize("name", ["other", pytest.param("central", marks=slow)])
def test_a_repository_that_a_pom_names_is_not_used(name, repository, target, tmp_path):
    other = MavenRepository(tmp_path / "other")
    other.publish("x.y:base:1")
    repository.publish("x.y:top:1", ["x.y:base:1"], more=repository_named(name, other))
    with pytest.raises(ProblemError, match=r"no jar of `x\.y:base:1`") as refusal:
        resolve(["x.y:top:1"], target)
    assert str(tmp_path) not in str(refusal.value)


@slow
@pytest.mark.parametrize("name", ["other", "central"])
def test_nor_is_it_used_for_a_pom_that_is_imported(name, repository, target, tmp_path):
    other = MavenRepository(tmp_path / "other")
    other.publish("x.y:versions:1", more="<packaging>pom</packaging>")
    imported = needed("versions", "<type>pom</type><scope>import</scope>")
    managed = f"<dependencies><dependency>{imported}</dependency></dependencies>"
    more = f"{repository_named(name, other)}<dependencyManagement>{managed}</dependencyManagement>"
    repository.publish("x.y:top:1", more=more)
    with pytest.raises(ProblemError, match=r"x\.y:versions:1"):
        resolve(["x.y:top:1"], target)


@pytest.mark.parametrize(
    ("libraries", "message"),
    [
        (["x.y:top:[1,2)"], "not of the form"),
        (["x.y:top:1-SNAPSHOT"], "may change"),
        (["x.y:top:1", "x.y:top:2"], "versions of one library"),
        ([f"x.y:a{number}:1" for number in range(101)], "101 jars"),
    ],
)
def test_bad_coordinates_are_refused_without_maven(libraries, message, target, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ProblemError, match=f"program.libraries.*{message}"):
        resolve(libraries, target)


def test_a_machine_without_maven_is_told_to_install_it(target, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ProblemError, match="apt-get install maven"):
        resolve(["x.y:top:1"], target)


@slow
def test_a_pom_cannot_quote_the_environment(repository, target, monkeypatch):
    monkeypatch.setenv("INVENTED_PASSWORD", "hunter2")
    repository.publish("x.y:base:hunter2")
    repository.publish("x.y:top:1", ["x.y:base:${env.INVENTED_PASSWORD}"])
    with pytest.raises(ProblemError) as refusal:
        resolve(["x.y:top:1"], target)
    assert "hunter2" not in str(refusal.value)


@slow
def test_a_snapshot_that_a_library_needs_is_refused(repository, target):
    repository.publish("x.y:base:1-SNAPSHOT")
    repository.publish("x.y:top:1", ["x.y:base:1-SNAPSHOT"])
    with pytest.raises(ProblemError, match=r"cannot be pinned.*1-SNAPSHOT"):
        resolve(["x.y:top:1"], target)


@slow
@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"MOST_JARS": 1}, "are 2 jars"),
        ({"MOST_MB": 1}, "over 1 MB"),
        ({"MOST_MB": 1, "_MB_FOR_MAVEN": 0}, "stopped at 1 MB"),
    ],
)
def test_too_many_or_too_large_are_refused(limits, message, repository, target, monkeypatch):
    for name, value in limits.items():
        monkeypatch.setattr(resolving, name, value)
    repository.publish("x.y:base:1", jar=os.urandom(2 * MB))
    repository.publish("x.y:top:1", ["x.y:base:1"])
    with pytest.raises(ProblemError, match=message):
        resolve(["x.y:top:1"], target)
    assert not list(target.iterdir())


@slow
def test_a_repository_that_never_answers_is_given_up(tmp_path, target, monkeypatch):
    monkeypatch.setattr(resolving, "MOST_SECONDS", 3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        use_own_repository(tmp_path, monkeypatch, f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(ProblemError, match="after 3 s"):
            resolve(["x.y:top:1"], target)


@slow
def test_a_jar_that_has_changed_since_it_was_pinned_is_refused(repository, target):
    repository.publish("x.y:top:1")
    pins = resolve(["x.y:top:1"], target)
    repository.publish("x.y:top:1", jar=b"something else")
    with pytest.raises(ProblemError, match=r"another x\.y:top:1"):
        fetch_pinned(pins, target)
