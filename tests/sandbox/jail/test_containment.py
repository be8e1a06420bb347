"""Scripts that misbehave get their verdict, reach nothing outside, and spoil no later job."""

import ctypes
import socket
import subprocess
import sys
import textwrap

import psutil
import pytest

from core.results.report import Report, Verdict
from tests.support import hostile
from tests.support.jobs import program, run_job
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, copy_scripts, grade_with
from tests.support.waiting import wait_for

# More than Hadoop and the kernel buffer for a task, so that unread input is noticed.
ROWS = "".join(f"key{number:06}\t{'v' * 90}\n" for number in range(8000))


@pytest.fixture(params=["local-own", "local-shared", "hadoop-shared"])
def place(request):
    """An engine, and whether scripts share jails there, as on a visible dataset."""
    return request.param.split("-")


@pytest.fixture
def engine(request, place):
    return request.getfixturevalue(place[0])


@pytest.fixture
def problem(tmp_path_factory, place):
    dataset = SAMPLE if place[1] == "shared" else SAMPLE.replace("true", "false")
    folder = tmp_path_factory.mktemp("problem")
    return copy_problem(folder, hostile.LIMITS, ROWS, tables=COPY_STAGE + dataset)


@pytest.fixture(scope="module", autouse=True)
def adopt_orphans():
    """A process that outlived its parent would become ours, where `task_processes` finds it."""
    prctl = ctypes.CDLL(None).prctl
    set_child_subreaper = 36
    prctl(set_child_subreaper, 1, 0, 0, 0)
    yield
    prctl(set_child_subreaper, 0, 0, 0, 0)


def task_processes():
    try:
        return _task_processes()
    except psutil.NoSuchProcess:
        return task_processes()


def _task_processes():
    everything = psutil.Process().children(recursive=True)
    jvms = [each for each in everything if each.name() == "java"]
    containers = [jvm.parent() for jvm in jvms]
    forkers = [
        p
        for p in psutil.Process().children()
        if p.status() != "zombie" and "forker" in " ".join(p.cmdline())
    ]
    expected = containers + forkers
    for bwrap in everything:
        if bwrap.name() == "bwrap" and bwrap.status() != "zombie" and "shared" in bwrap.cmdline():
            expected += [bwrap.parent(), bwrap, *filter(_runs_no_script, bwrap.children(True))]
    names = ("bwrap", "python", "sort")
    return [p for p in everything if p.name().startswith(names) and p not in expected]


def _runs_no_script(process):
    """Whether a shared jail's process is its init or waits: a script has limits set."""
    return process.rlimit(psutil.RLIMIT_SIGPENDING) == psutil.Process().rlimit(
        psutil.RLIMIT_SIGPENDING
    )


@pytest.fixture
def contained(problem, engine):
    """Grades scripts, and checks that the engine is then as it was before."""

    def grade(scripts):
        report = grade_with(problem, scripts, engine)
        wait_for(lambda: task_processes() == [], 1)
        assert [path for path in engine.workspace.path.iterdir() if path.is_dir()] == []
        assert Report.model_validate_json(report.model_dump_json()).verdict is report.verdict
        assert grade_with(problem, copy_scripts(), engine).verdict is Verdict.ACCEPTED
        return report

    return grade


def test_a_process_that_is_left_running_would_be_noticed():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        noticed = [each.pid for each in task_processes()]
        process.communicate(b"\n")
    assert process.pid in noticed


@pytest.mark.parametrize("name", hostile.STOPPED)
def test_a_hostile_mapper_is_stopped(name, contained):
    verdict, code = hostile.STOPPED[name]
    assert contained(copy_scripts(mapper=code)).verdict is verdict


@pytest.mark.parametrize(
    "name", ["busy loop", "self-stop", "memory growth", "stdout flood", "exit with input unread"]
)
def test_a_hostile_reducer_is_stopped(name, contained):
    verdict, code = hostile.STOPPED[name]
    assert contained(copy_scripts(reducer=code)).verdict is verdict


@pytest.mark.parametrize("name", hostile.FORBIDDEN)
def test_a_script_cannot_reach_outside(name, contained, problem, tmp_path, monkeypatch):
    monkeypatch.setenv("PLANTED_BY_THE_TEST", "canary")
    (tmp_path / "canary").write_text("canary")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = (
            f"CANARY, EXPECTED = {str(tmp_path / 'canary')!r}, {str(problem.files['out.txt'])!r}\n"
            f"PORT = {listener.getsockname()[1]}\n"
            f"try:\n    {hostile.FORBIDDEN[name]}\n"
            "except (OSError, KeyError, ImportError): pass\n"
            "else: print('breach')\n"
        )
        assert contained(copy_scripts(code, code)).verdict is Verdict.ACCEPTED
        # The same code does get through without a jail, so the check above can fail.
        assert subprocess.check_output([sys.executable, "-c", code]) == b"breach\n"


def test_only_the_scratch_folder_is_writable(contained):
    assert contained(copy_scripts(hostile.WRITES_ONLY_SCRATCH)).verdict is Verdict.ACCEPTED


def test_a_changed_side_file_is_the_tasks_own(engine):
    files = {"small": b"kiwi", "large": b"kiwi" * 100_000}
    code = textwrap.dedent("""
        import io
        for name in "small", "large":
            with open(name, "r+") as file:
                assert file.read(4) == "kiwi"
                file.seek(0)
                file.write("fig!")
            try:
                io.FileIO("/shipped/" + name, "r+")
            except OSError:
                continue
            sys.exit("it could write to the stored file")
        stdout.write(stdin.read())
    """)
    script = program(code, files=files)
    assert run_job(engine, b"a\nb\n", script, script).result.failure is None


def test_signalling_the_parent_does_nothing(contained):
    code = hostile.SIGNALS_THE_PARENT
    assert contained(copy_scripts(code, code)).verdict is Verdict.ACCEPTED


def test_a_script_cannot_raise_its_limits(contained):
    code = """
        import resource
        try:
            resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
        except ValueError:
            pass
        kept = bytearray(100 << 20)
    """
    assert contained(copy_scripts(code)).verdict is Verdict.MEMORY_LIMIT


def test_counters_are_limited_across_the_whole_job(contained):
    code = """
        import os, sys
        for n in range(50):
            task = os.environ["mapreduce_task_id"]
            print(f"reporter:counter:{task},c{n},1", file=sys.stderr)
    """
    assert contained(copy_scripts(code)).verdict is Verdict.OUTPUT_LIMIT


def test_ordinary_habits_are_not_punished(contained):
    code = """
        import os, pathlib, shutil, sys, tempfile, time
        kept = bytearray(40 << 20)
        time.sleep(0.2)
        with open("debug.log", "w") as log, tempfile.TemporaryFile() as spare:
            log.write("x" * 100_000)
        shutil.copy("debug.log", "copy.log")
        assert pathlib.Path("copy.log").read_text().startswith("x")
        for n in range(5000):
            print("reporter:counter:g,c,1", "debugging", sep="\\n", file=sys.stderr)
        with open("/dev/stdin") as rows, open("/dev/stdout", "w") as out:
            out.writelines(rows)
        quit()
    """
    assert contained(copy_scripts(code, code)).verdict is Verdict.ACCEPTED
