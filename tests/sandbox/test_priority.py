"""The jobs of slow lanes keep a full share beside other programs."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from core.settings import Settings
from sandbox.priority import Priority, set_priority
from sandbox.streaming.choosing import open_engine
from sandbox.warden.processes import Sessions
from tests.support.jobs import program, run_job
from tests.support.waiting import wait_for


def running_script():
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if process.cmdline()[-1:] == ["watched"] and process.name().startswith("python"):
                return process
    return None


@pytest.mark.parametrize("name", ["local", "hadoop"])
def test_a_job_of_low_priority_is_a_batch_job_with_no_niceness(name, tmp_path):
    sleeper = program("import time\ntime.sleep(200 * len(stdin.read()))", args=("watched",))
    set_priority(Priority.LOW)
    try:
        with (
            closing(open_engine(name, Settings().cache, tmp_path)) as engine,
            ThreadPoolExecutor(1) as pool,
        ):
            pool.submit(run_job, engine, b"a\n" * 10, sleeper)
            script = wait_for(running_script, 250)
            try:
                assert (script.nice(), os.sched_getscheduler(script.pid)) == (
                    os.nice(0),
                    os.SCHED_BATCH,
                )
            finally:
                script.kill()
    finally:
        set_priority(Priority.FULL)
    assert os.sched_getscheduler(0) == os.SCHED_OTHER


@pytest.mark.skipif(not Path("/proc/self/autogroup").exists(), reason="no autogroups")
def test_a_jails_session_gets_the_niceness_that_its_worker_was_started_with():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as jail:
        sessions = Sessions([f"/proc/{jail.pid}"], 5)
        wait_for(lambda: sessions.lower() or not sessions.waiting)
        assert Path(f"/proc/{jail.pid}/autogroup").read_text().endswith("nice 5\n")


QUICK_SLOT = """
import os
from sandbox.priority import Priority, set_priority
niceness = os.nice(1)
set_priority(Priority.FULL)
assert os.nice(0) == niceness
os.execvp("cat", ["cat", "/proc/self/sched"])
"""


@pytest.mark.skipif(not os.path.exists("/proc/self/sched"), reason="Linux does not say")
def test_a_quick_lanes_jobs_get_short_slices_and_keep_the_admins_niceness():
    said = subprocess.check_output([sys.executable, "-c", QUICK_SLOT], text=True)
    release = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
    if release >= (6, 12):
        assert re.search(r"se.slice +: +100000\n", said)
