"""Finding Hadoop's jars."""

from contextlib import closing

import pytest

from core.settings import Settings
from sandbox.errors import SandboxError
from sandbox.streaming.choosing import open_engine
from sandbox.streaming.hadoop.install import find_hadoop
from sandbox.streaming.health_check import run_health_check_job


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
