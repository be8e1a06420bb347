"""A jail's life: started early, given files and limits later, and gone without a trace."""

import os
import subprocess
import sys
import uuid
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from sandbox.errors import SandboxError
from sandbox.jail.program import Ending
from sandbox.priority import Priority, set_priority
from tests.support.program_jails import LIMITS, begun, printed_by, processes_marked, python_setup
from tests.support.waiting import wait_for


def sleeper():
    """Makes a marker, and a program with a child that both show it in their command lines."""
    marker = uuid.uuid4().hex
    return marker, f"# {marker}\nos.fork() or print('forked', file=reports)\ntime.sleep(60)"


def test_limits_count_from_the_moment_that_they_are_given(sandbox):
    code = """
        spin(0.4); time.sleep(0.6); print("warming" * 100, flush=True)
        for n in range(50): os.mkdir(f"/{n}")
        print(wait_for_request().strip(), open("/input/a/b.txt").read())
    """
    with sandbox.start_jail(python_setup(code)) as jail:
        assert jail.receive() == b"ready"
        assert jail.alive
        jail.give("/input/a/b.txt", b"given")
        jail.begin(replace(LIMITS, cpu_seconds=0.3, idle_seconds=0.5, output_bytes=20, files=10))
        jail.send(b"asked\n")
        assert printed_by(jail) == "asked given\n"
        assert not jail.alive


def test_a_program_can_be_measured_and_live_on_for_another_request(sandbox, tmp_path):
    code = """
        for name in "first", "second":
            spin(0.2); print(name, flush=True); open("/answer", "w").write(name)
            wait_for_request()
        spin(2)
    """
    limits = replace(LIMITS, cpu_seconds=0.35, idle_seconds=0.5)
    with begun(sandbox, code, cpu_seconds=0.35, idle_seconds=0.5) as jail:
        for name in "first", "second":
            assert jail.receive() == b"ready"
            run = jail.measure()
            assert (run.ending, run.lines_out) == (Ending.OK, 1)
            assert 0.15 < run.cpu_seconds < 0.35
            assert jail.scratch.head("/answer", 100) == name.encode()
            (tmp_path / name).hardlink_to(jail.stdout)
            assert jail.receive(timeout=0.7) is None
            assert jail.alive
            jail.begin(limits)
            jail.send(b"\n")
        assert jail.receive() is None
        assert jail.measure().ending is Ending.CPU
    assert (tmp_path / "first").read_text() == "first\n"


def test_a_given_file_is_linked_and_giving_another_leaves_it_as_it_was(sandbox, tmp_path):
    stored = tmp_path / "folder" / "part"
    stored.parent.mkdir()
    stored.write_text("stored")
    code = "print(os.stat('/input/f/part').st_ino, file=reports); requests.readline()"
    with sandbox.start_jail(python_setup(f"requests.readline(); {code}")) as jail:
        jail.give("/input/f", stored.parent)
        jail.send(b"\n")
        assert int(jail.receive()) == stored.stat().st_ino
        jail.give("/input/f/part", b"another")
        for outside in "/etc/passwd", "/input/../plan", "input/f":
            with pytest.raises(SandboxError, match="not in a folder"):
                jail.give(outside, b"")
    assert stored.read_text() == "stored"


def test_reports_travel_apart_from_what_is_printed(sandbox):
    code = """
        print("out"); print("err", file=sys.stderr); reports.write("one\\ntwo\\nunfinished")
        sys.exit(3)
    """
    with begun(sandbox, code) as jail:
        assert jail.receive() == b"one"
        run = jail.wait("phase", "Main")
        jail.send(b"to nobody\n")
        assert (jail.reports, jail.stdout.read_bytes(), run.stderr) == (
            [b"two"],
            b"out\n",
            b"err\n",
        )
    assert (run.ending, run.exit_code, run.script) == (Ending.CRASH, 3, "Main")


@pytest.mark.parametrize("how", ["stop", "close"])
def test_nothing_is_left_of_a_jail(sandbox, how):
    marker, code = sleeper()
    descriptors = os.listdir("/proc/self/fd")
    with begun(sandbox, code, child_processes=True) as jail:
        assert jail.receive() == b"forked"
        assert len(processes_marked(marker)) >= 2
        if how == "stop":
            jail.stop()
            assert jail.wait().ending is Ending.CANCELLED
    assert processes_marked(marker) == []
    assert list(sandbox.workspace.path.iterdir()) == []
    assert len(os.listdir("/proc/self/fd")) == len(descriptors)


def test_a_stopped_programs_cpu_time_is_in_its_parents_account(sandbox):
    before = os.times()
    with begun(sandbox, "spin(0.5); wait_for_request()") as jail:
        assert jail.receive() == b"ready"
    after = os.times()
    used = after.children_user + after.children_system
    assert used - before.children_user - before.children_system >= 0.5


def test_a_child_does_not_outlive_the_program(sandbox):
    marker = uuid.uuid4().hex
    code = f"# {marker}\nif os.fork(): print('forked')\nelse: os.setpgid(0, 0); time.sleep(60)"
    with begun(sandbox, code, child_processes=True) as jail:
        assert printed_by(jail) == "forked\n"
        assert processes_marked(marker) == []


def test_a_jail_dies_with_its_parent(tmp_path):
    marker, code = sleeper()
    parent_code = (
        "import pathlib, sys; from sandbox.sandbox import Sandbox\n"
        "from tests.support.program_jails import python_setup\n"
        "setup = python_setup(sys.argv[2], child_processes=True)\n"
        "jail = Sandbox(pathlib.Path(sys.argv[1])).start_jail(setup)\n"
        "print(jail.receive().decode(), flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", parent_code, tmp_path, code],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[3],
    ) as parent:
        assert parent.stdout.readline() == b"forked\n"
        assert len(processes_marked(marker)) >= 3
        parent.kill()
    wait_for(lambda: processes_marked(marker) == [], 20)


def test_a_jail_dies_with_its_warden_which_is_our_fault(sandbox):
    marker, code = sleeper()
    with begun(sandbox, code, child_processes=True) as jail:
        assert jail.receive() == b"forked"
        ours = psutil.Process().children()
        warden = next(each for each in processes_marked(marker)[0].parents() if each in ours)
        warden.kill()
        with pytest.raises(SandboxError, match="warden died"):
            jail.wait()
        wait_for(lambda: processes_marked(marker) == [], 20)


def test_a_jail_of_low_priority_cannot_take_back_the_cores_that_it_yields(sandbox):
    code = """
        try: os.sched_setaffinity(0, os.sched_getaffinity(0))
        except OSError: pass
        else: print("it chooses its own cores")
        print(os.getpriority(os.PRIO_PROCESS, 0), os.sched_getscheduler(0))
    """
    set_priority(Priority.LOW)
    try:
        with begun(sandbox, code) as jail:
            assert printed_by(jail) == f"{os.nice(0)} {os.SCHED_BATCH}\n"
    finally:
        set_priority(Priority.FULL)
