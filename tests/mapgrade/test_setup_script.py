"""`scripts/setup.sh`, on an installation that has streaming's jars and cannot fetch Java's."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.settings import Settings
from sandbox.runtimes.hadoop import jar_folder
from tests.support.slow import slow

SETUP = Path(__file__).parents[2] / "scripts/setup.sh"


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
