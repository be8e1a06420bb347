"""Jobs of low priority yield the cores."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from core.settings import Settings
from sandbox.priority import Priority, set_priority
from sandbox.streaming.choosing import open_engine
from tests.support.jobs import program, run_job
from tests.support.waiting import wait_for


def running_script():
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if process.cmdline()[-1:] == ["watched"] and process.name().startswith("python"):
                return process
    return None


@pytest.mark.parametrize("name", ["local", "hadoop"])
def test_a_job_of_low_priority_yields_the_cores_and_its_worker_does_not(name, tmp_path):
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
                assert (script.nice(), os.sched_getscheduler(script.pid)) == (13, os.SCHED_BATCH)
                if (session := Path(f"/proc/{script.pid}/autogroup")).exists():
                    wait_for(lambda: session.read_text().endswith("nice 13\n"))
            finally:
                script.kill()
    finally:
        set_priority(Priority.FULL)
    assert os.sched_getscheduler(0) == os.SCHED_OTHER
