"""Our own faults are raised as ours, and do not spoil the next job."""

import os
import signal
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from core.settings import Settings
from sandbox.errors import SandboxError
from sandbox.jail import command as jail
from sandbox.jail.workspace import Workspace
from sandbox.streaming.choosing import open_engine
from sandbox.streaming.hadoop.install import find_hadoop
from sandbox.streaming.health_check import run_health_check_job
from sandbox.streaming.local.engine import LocalEngine
from tests.support.problems import copy_problem, copy_scripts, grade_with
from tests.support.waiting import wait_for


def test_a_hung_jvm_is_replaced(hadoop, monkeypatch):
    run_health_check_job(hadoop, "3.10")
    hung = psutil.Process(hadoop.jvm.pid)
    hung.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(hadoop, "patience", lambda job: 1)
        with pytest.raises(SandboxError, match="Hadoop hung"):
            run_health_check_job(hadoop, "3.10")
    assert not hung.is_running()
    run_health_check_job(hadoop, "3.10")


def test_a_jvm_that_was_killed_between_jobs_is_replaced(hadoop):
    run_health_check_job(hadoop, "3.10")
    killed = hadoop.jvm
    os.kill(killed.pid, signal.SIGKILL)
    wait_for(lambda: not killed.alive)
    run_health_check_job(hadoop, "3.10")
    assert hadoop.jvm is not killed


def test_failed_jobs_keep_the_jvm_warm_and_leave_it_no_threads(hadoop, tmp_path):
    problem = copy_problem(tmp_path, rows="key\tvalue\n" * 100_000)
    run_health_check_job(hadoop, "3.10")
    jvm = hadoop.jvm
    for _ in range(3):
        assert grade_with(problem, copy_scripts("1 / 0"), hadoop).verdict == "runtime_error"
    assert hadoop.jvm is jvm
    threads = [task.read_text() for task in Path(f"/proc/{jvm.pid}/task").glob("*/comm")]
    assert "SpillThread\n" not in threads


def test_the_jvm_has_no_network(hadoop):
    run_health_check_job(hadoop, "3.10")
    assert os.readlink(f"/proc/{hadoop.jvm.pid}/ns/net") != os.readlink("/proc/self/ns/net")


def test_a_jail_that_leaks_fails_its_self_test(monkeypatch):
    monkeypatch.setattr(jail, "_runtime_mounts", _with_proc(jail._runtime_mounts))
    with closing(LocalEngine()) as engine, pytest.raises(SandboxError, match="could see /proc"):
        engine.python("3.10")


def _with_proc(mounts):
    return lambda python: (*mounts(python), "--proc", "/proc")


def test_a_jail_that_cannot_start_is_our_fault_and_names_a_remedy(monkeypatch):
    monkeypatch.setattr(jail, "ISOLATION", ("--an-option-from-the-future",))
    with closing(LocalEngine()) as engine, pytest.raises(SandboxError, match="Install bubblewrap"):
        engine.python("3.10")


def test_an_abandoned_workspace_is_removed_and_one_in_use_is_not(tmp_path):
    (tmp_path / "mapgrade-jobs-abandoned/job").mkdir(parents=True)
    with closing(Workspace(tmp_path)) as first, closing(Workspace(tmp_path)) as second:
        assert set(tmp_path.iterdir()) == {first.path, second.path}
    assert list(tmp_path.iterdir()) == []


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
