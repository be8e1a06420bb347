"""Finding Hadoop's jars."""

import subprocess
import sys
from contextlib import closing

import pytest

from core.settings import Settings
from sandbox.errors import SandboxError
from sandbox.jail.command import bubblewrap
from sandbox.runtimes.hadoop import jar_folder
from sandbox.runtimes.java import class_path_folder
from sandbox.streaming.choosing import open_engine
from sandbox.streaming.hadoop.install import find_hadoop
from sandbox.streaming.health_check import run_health_check_job
from tests.support.slow import slow


def test_jars_are_taken_from_hadoop_home(tmp_path, monkeypatch):
    for jar in find_hadoop(Settings().cache).jars:
        place = "tools/lib" if "streaming" in jar.name else "common/lib"
        folder = tmp_path / "home/share/hadoop" / place
        folder.mkdir(parents=True, exist_ok=True)
        (folder / jar.name).write_bytes(jar.read_bytes())
    monkeypatch.delenv("HADOOP_HOME", raising=False)
    with pytest.raises(SandboxError, match="mapgrade hadoop install"):
        open_engine("hadoop", tmp_path / "cache")
    monkeypatch.setenv("HADOOP_HOME", str(tmp_path / "home"))
    with closing(open_engine(None, tmp_path / "cache")) as engine:
        run_health_check_job(engine, "3.10")
        assert engine.name == "hadoop"


@slow
def test_a_user_without_a_name_can_install_into_an_odd_folder(tmp_path):
    cache = tmp_path / "my cache, *ü"
    (cache / "hadoop").mkdir(parents=True)
    for folder_of in (jar_folder, class_path_folder):  # so that nothing is fetched
        folder_of(cache).symlink_to(folder_of(Settings().cache))
    nameless = [bubblewrap(), "--dev-bind", "/", "/", "--unshare-user", "--uid", "54321"]
    install = [sys.executable, "-m", "mapgrade", "hadoop", "install"]
    subprocess.run([*nameless, "env", f"MAPGRADE_CACHE={cache}", *install], check=True)
    assert len(list(cache.glob("hadoop/*/archive/classes.jsa"))) == 2
