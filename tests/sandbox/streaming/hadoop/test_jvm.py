"""The warm JVM has no network, outlasts failed jobs, and is replaced if it hangs or dies."""

import os
import shlex
import signal
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from sandbox.errors import SandboxError
from sandbox.jail.command import bubblewrap
from sandbox.streaming.hadoop import jvm
from sandbox.streaming.hadoop.engine import HadoopEngine
from sandbox.streaming.health_check import run_health_check_job
from tests.support.jobs import COPY, run_job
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
    warm = hadoop.jvm
    for _ in range(3):
        assert grade_with(problem, copy_scripts("1 / 0"), hadoop).verdict == "runtime_error"
    assert hadoop.jvm is warm
    threads = [task.read_text() for task in Path(f"/proc/{warm.pid}/task").glob("*/comm")]
    assert threads
    assert "SpillThread\n" not in threads


def test_the_jvm_has_no_network(hadoop):
    run_health_check_job(hadoop, "3.10")
    assert os.readlink(f"/proc/{hadoop.jvm.pid}/ns/net") != os.readlink("/proc/self/ns/net")


def test_a_job_runs_where_no_jail_may_hold_another(hadoop, tmp_path, monkeypatch):
    """As on Ubuntu 25.04 and later."""
    strict = tmp_path / "bwrap"
    strict.write_text(f'#!/bin/sh\nexec {shlex.quote(bubblewrap())} --disable-userns "$@"\n')
    strict.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with closing(HadoopEngine(hadoop.hadoop, tmp_path / "scratch")) as engine:
        outcome = run_job(engine, b"b\t2\na\t1\n", combiner=COPY)
        assert "--disable-userns" in psutil.Process(engine.jvm.pid).parent().cmdline()
    assert outcome.parts == {"part-00000": b"a\t1\nb\t2\n"}


def test_a_jvm_that_dies_in_a_job_leaves_no_script_running(hadoop):
    def kill_it_once_a_script_runs(*arguments):
        warden = start_script(*arguments)
        started.append(warden)
        os.kill(hadoop.jvm.pid, signal.SIGKILL)
        return warden

    started, start_script = [], hadoop._start_script
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hadoop, "_start_script", kill_it_once_a_script_runs)
        with pytest.raises(SandboxError, match="Hadoop died"):
            run_job(hadoop, b"a\n", "while True: pass", maps=1)
    assert [each.complaints.closed for each in started] == [True]
    assert list(hadoop.workspace.path.glob("pipe-*")) == []
    run_health_check_job(hadoop, "3.10")


def test_the_jvm_maps_the_archive_of_its_classes(hadoop):
    run_health_check_job(hadoop, "3.10")
    assert str(hadoop.hadoop.archive) in Path(f"/proc/{hadoop.jvm.pid}/maps").read_text()


def test_a_warning_of_the_jvm_is_not_taken_for_a_reply(hadoop, monkeypatch):
    """It warns of large pages that the host lacks, and of options that contradict each other."""
    monkeypatch.setattr(jvm, "JAVA_OPTIONS", (*jvm.JAVA_OPTIONS, "-Xms8m"))
    monkeypatch.setattr(jvm, "_FOR_SMALL_JOBS", ("-Xmn16m",))
    with closing(HadoopEngine(hadoop.hadoop)) as engine:
        run_health_check_job(engine, "3.10")
        assert "[warning]" in engine.jvm.log()
