"""What `scripts/start` installs, and what it can do without."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from core.settings import Settings
from sandbox.runtimes.hadoop import jar_folder
from tests.support.slow import slow

SETUP = Path(__file__).parents[2] / "scripts/setup.sh"


@pytest.mark.parametrize(
    ("arguments", "calls"),
    [
        ([], ["hadoop", "<serve>"]),
        (
            ["--data", "a b", "--spark", "--demo"],
            ["spark", "hadoop", "<serve><--data><a b><--demo>"],
        ),
    ],
)
def test_a_start_installs_spark_only_when_asked(arguments, calls, tmp_path):
    start = shutil.copy(SETUP.with_name("start"), tmp_path)
    (tmp_path / "setup.sh").write_text(
        f"venv='{tmp_path}'; install_system_packages() {{ :; }}; install_environment() {{ :; }}\n"
        "install_hadoop() { echo hadoop; }; install_spark() { echo spark; }\n"
    )
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/mapgrade").write_text("#!/bin/sh\nprintf '<%s>' \"$@\"\n")
    (tmp_path / "bin/mapgrade").chmod(0o755)
    assert subprocess.check_output([start, *arguments], text=True).splitlines() == calls


@slow
@pytest.mark.parametrize(
    ("word", "has_streaming", "goes_on"),
    [("java-optional", True, True), ("java-optional", False, False), ("", True, False)],
)
def test_a_start_goes_on_without_java(word, has_streaming, goes_on, tmp_path):
    if has_streaming:
        (tmp_path / "hadoop").mkdir()
        jar_folder(tmp_path).symlink_to(jar_folder(Settings().cache))
    maven = tmp_path / "mvn"
    maven.write_text("#!/bin/sh\necho Could not transfer; exit 1\n")
    maven.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "MAPGRADE_CACHE": str(tmp_path), "HADOOP_HOME": ""}
    script = 'set -euo pipefail; source "$1"; venv=$2; install_hadoop $3'
    command = ["bash", "-c", script, "bash", SETUP, sys.prefix, word]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert "Maven could not fetch" in done.stderr
    assert (done.returncode == 0, "Going on without Java" in done.stderr) == (goes_on, goes_on)


@pytest.mark.parametrize(("engine", "goes_on"), [("", False), ("local", True)])
def test_where_apt_has_no_fitting_jdk_a_start_says_how_to_go_on(engine, goes_on):
    script = """set -euo pipefail; source "$1"
        jdk_fault() { echo Set JAVA_HOME; }; as_root() { :; }; apt-get() { return 100; }
        install_hadoop java-optional"""
    env = os.environ | {"MAPGRADE_ENGINE": engine}
    command = ["bash", "-c", script, "bash", SETUP]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert "Set JAVA_HOME" in done.stderr
    assert (done.returncode == 0, "Going on" in done.stderr) == (goes_on, goes_on)
