"""Finding and fetching the class path of Java programs."""

import pytest

from core.settings import Settings
from sandbox.errors import SandboxError
from sandbox.runtimes import java
from sandbox.runtimes.hadoop import jar_folder
from sandbox.runtimes.java import class_path_folder, find_java, install_java, require_java
from sandbox.runtimes.pins import Pin
from tests.support.problems import write_files
from tests.support.slow import slow


@pytest.fixture(autouse=True)
def _no_hadoop_home(monkeypatch):
    monkeypatch.delenv("HADOOP_HOME", raising=False)


def test_an_installation_with_only_streamings_jars_is_told_what_to_run(tmp_path):
    (tmp_path / "hadoop").mkdir()
    jar_folder(tmp_path).symlink_to(jar_folder(Settings().cache))
    assert find_java(tmp_path) is None
    with pytest.raises(SandboxError, match="Run: mapgrade hadoop install"):
        require_java(tmp_path)


def test_installing_again_needs_no_maven(monkeypatch):
    installed = require_java(Settings().cache)
    monkeypatch.setenv("JAVA_HOME", str(installed.java_home))
    monkeypatch.setenv("PATH", "")
    assert install_java(Settings().cache, announce=pytest.fail) == installed
    assert (installed.hadoop_version, installed.is_pinned) == ("3.4.2", True)


def test_a_lost_jar_is_noticed(tmp_path):
    class_path_folder(tmp_path).mkdir(parents=True)
    with pytest.raises(SandboxError, match="lacks a jar"):
        require_java(tmp_path)


def test_jars_are_taken_from_hadoop_home_in_hadoops_order(tmp_path, monkeypatch):
    wanted = [
        "common/lib/guava-27.0-jre.jar",
        "common/hadoop-common-3.3.6-tests.jar",
        "common/hadoop-common-3.3.6.jar",
        "mapreduce/hadoop-mapreduce-client-core-3.3.6.jar",
    ]
    others = ["hdfs/lib/guava-27.0-jre.jar", "tools/lib/hadoop-aws-3.3.6.jar"]
    share = write_files(tmp_path / "home/share/hadoop", dict.fromkeys(wanted + others, ""))
    monkeypatch.setenv("HADOOP_HOME", str(tmp_path / "home"))
    found = require_java(tmp_path / "cache")
    assert found.jars == tuple(share / name for name in wanted)
    assert (found.hadoop_version, found.is_pinned) == ("3.3.6", False)
    assert found.key != require_java(Settings().cache).key


@slow
def test_a_jar_with_another_content_is_not_installed(tmp_path, monkeypatch):
    monkeypatch.setattr(java, "PINS", [Pin(java.PINS[0].coordinate, "0" * 64)])
    with pytest.raises(SandboxError, match="is not the pinned one"):
        install_java(tmp_path, announce=print)
    assert not class_path_folder(tmp_path).exists()
