"""A kill from outside changes no verdict, in any kind of job."""

import signal
from pathlib import Path

import psutil
import pytest

from core.jobs.limits import Limits
from core.results.report import Verdict
from core.settings import Settings
from sandbox.errors import KilledError, SandboxError
from sandbox.java.install import install_launcher
from sandbox.java.jvm import Jvm, JvmSize
from sandbox.runtimes.java import require_java
from tests.support import java_programs, mrjob_jobs
from tests.support.kills import JAVA_WAITS, KILL_AND_TERMINATE, PYTHON_WAITS, killing, warden_of
from tests.support.problems import copy_problem, copy_scripts, grade_with, reference
from tests.support.slow import slow
from tests.support.waiting import wait_for
from worker.grading.datasets import DatasetMaker
from worker.kinds.table import runner_for

WAITS = f"{PYTHON_WAITS}wait()"
ONE_SCHEDULE = "vary_schedules = false"


def test_a_script_outlasts_two_kills(engine, tmp_path):
    problem = copy_problem(tmp_path, ONE_SCHEDULE)
    with killing(*KILL_AND_TERMINATE):
        assert grade_with(problem, copy_scripts(reducer=WAITS), engine).verdict is Verdict.ACCEPTED


def test_a_script_that_is_killed_near_its_memory_limit_has_not_passed_it(local, tmp_path):
    nearly_full = """
        kept = []
        try:
            while True: kept.append(bytearray(1 << 20))
        except MemoryError:
            del kept[-4:]
    """
    problem = copy_problem(tmp_path, f"{ONE_SCHEDULE}\nlimits.memory_mb = 128")
    scripts = copy_scripts(reducer=nearly_full)
    scripts["reducer.py"] += f"\n{WAITS}".encode()
    with killing(signal.SIGKILL):
        assert grade_with(problem, scripts, local).verdict is Verdict.ACCEPTED


def test_a_killed_warden_is_not_hidden_by_a_later_scripts_failure(engine, tmp_path):
    mapper = f"{PYTHON_WAITS}assert os.environ['mapreduce_map_input_start'] == '0'\nwait()"
    problem = copy_problem(tmp_path, ONE_SCHEDULE)
    with killing(signal.SIGKILL, victim=warden_of), pytest.raises(KilledError):
        grade_with(problem, copy_scripts(mapper), engine)


def test_a_killed_reference_still_makes_the_expected_output(local, tmp_path):
    tables = '[[stage]]\nmapper = "mapper.py"\nreducer = "reducer.py"\n'
    tables += '[[dataset]]\nname = "sample"\nvisible = true\ninput = "in.txt"\n'
    files = reference(f"{WAITS}\nprint('made')")
    problem = copy_problem(tmp_path / "problem", files=files, tables=tables)
    data = DatasetMaker(problem, runner_for(problem.manifest, local), tmp_path / "cache")
    with killing(signal.SIGKILL):
        assert data(problem.manifest.dataset[0]).expected.read_text().split() == ["made"]


def test_an_mrjob_script_that_is_killed_as_it_is_read_is_still_refused(local, tmp_path):
    problem = mrjob_jobs.sums_problem(tmp_path)
    files = mrjob_jobs.job(mrjob_jobs.MAPPER, main=WAITS)  # it launches no job
    with killing(*KILL_AND_TERMINATE):
        assert grade_with(problem, files, local).verdict is Verdict.REJECTED


@pytest.mark.parametrize(
    "signals", [[signal.SIGTERM], pytest.param(KILL_AND_TERMINATE, marks=slow)]
)
def test_a_java_program_outlasts_kills(signals, local, tmp_path):
    program = java_programs.Compiled(tmp_path, local, java_programs.program(start=JAVA_WAITS))
    with killing(*signals):
        assert program.answer() == java_programs.ROWS


def test_a_java_spare_that_fails_while_it_warms_up_is_our_fault(local):
    cache = Settings().cache
    jvm = Jvm(local, install_launcher(require_java(cache), cache), JvmSize(256))
    try:
        warden = psutil.Process(jvm.jail._warden.pid)
        (java,) = wait_for(lambda: [p for p in warden.children(True) if p.name() == "java"])
        Path(f"/proc/{java.pid}/root/tmp/warm-up").touch()  # where it wants a folder
        jvm.warm_up()
        wait_for(lambda: not jvm.jail.alive)
        with pytest.raises(SandboxError, match="warm-up"):
            jvm.ask("compile", [], Limits(), "Main.java")
    finally:
        jvm.close()
