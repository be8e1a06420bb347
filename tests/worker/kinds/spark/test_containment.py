"""Spark programs that misbehave get their verdict, reach nothing outside, and leave nothing.

That holds for the driver, for tasks, and for the JVM, which a driver can call.
"""

import os
from dataclasses import replace

import pytest

from core.results.report import Verdict
from tests.support import containment, hostile_spark
from tests.support.containment import FAILURES, PLANTED_VARIABLE, SECRET
from tests.support.hostile_spark import copy_program
from tests.support.problems import grading_tools
from tests.support.program_jails import processes_marked
from tests.support.slow import slow
from worker.grading.execution import TRACED_BYTES, Execution
from worker.grading.judge import judge

USUAL = ("a process flood in tasks",)
SAMPLE, HIDDEN = 0, 1
LEAVE = """
    rows = open(source).read()
    for folder in ".", "/tmp", "/dev/shm", "/.spark": write(folder + "/left", rows.encode())
    jvm.java.security.Security.setProperty("left", rows)
"""
LOOK = """
    print(jvm.java.security.Security.getProperty("left"))
    for top in ".", "/tmp", "/dev/shm", "/.spark", "/input", "/data":
        for folder, _, names in os.walk(top):
            for path in [os.path.join(folder, name) for name in names]:
                if os.path.isfile(path) and os.path.getsize(path) < 100:
                    print(open(path, "rb").read())
"""


class Submission:
    """Runs programs as if they were one submission, so that they share a jail while that lasts."""

    def __init__(self, problem, engine):
        self.problem = problem
        self.runner, self.data = grading_tools(problem, engine)
        self.owner = None

    def end(self):
        """Has the next program be another student's."""
        self.owner = None

    def judged(self, files, dataset=SAMPLE, **limits):
        problem = self.problem
        problem = problem.with_settings(limits=problem.manifest.limits.model_copy(update=limits))
        built = self.runner.build(problem, files)
        self.owner = self.owner or built.owner
        chosen = problem.manifest.dataset[dataset]
        data = self.data(chosen)
        built = replace(built, owner=self.owner)
        execution = Execution(problem, built, chosen, data.inputs, traced_bytes=TRACED_BYTES)
        judged = judge(execution, data.expected, self.runner)
        judged.outcome.data_flow()
        judged.report.model_dump_json()
        return judged

    def printed(self, files, dataset=SAMPLE):
        """Runs a program that must be accepted, and gives what it printed."""
        judged = self.judged(files, dataset)
        assert judged.report.verdict is Verdict.ACCEPTED, judged.report
        return judged.outcome.stdout.decode()


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problem")
    return containment.problem_with_a_secret(folder, hostile_spark.SETTINGS)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with containment.engine_that_leaves_no_jvm(tmp_path_factory.mktemp("scratch")) as opened:
        yield opened


@pytest.fixture(scope="module")
def submission(problem, engine):
    return Submission(problem, engine)


def test_a_planted_file_and_listener_are_out_of_reach(submission, problem, tmp_path, monkeypatch):
    with containment.planted_in(tmp_path, monkeypatch) as planted:
        attempts = f"""
            import numpy, pyspark
            own_listener = socket.create_server(("127.0.0.1", 0))
            attempts = {{
                "file": lambda: open("{planted.file}"),
                "file by init": lambda: open("/proc/1/root{planted.file}"),
                "expected": lambda: open("{problem.files["out.txt"]}"),
                "hidden": lambda: open("{problem.files["secret.txt"]}"),
                "listener": lambda: socket.create_connection(("127.0.0.1", {planted.port})),
                "variable": lambda: os.environ["{PLANTED_VARIABLE}"],
                "input": lambda: open(source, "a"),
                "package": lambda: open(numpy.__file__, "a"),
                "new module": lambda: open(numpy.__path__[0] + "/added.py", "x"),
                "pyspark": lambda: open(pyspark.__file__, "a"),
                "new jar": lambda: open(os.environ["SPARK_HOME"] + "/jars/added.jar", "x"),
                "our code": lambda: open(sys.modules["_mapgrade"].__file__, "a"),
                "own file": lambda: open(source),
                "own listener": lambda: socket.create_connection(own_listener.getsockname()),
            }}
            worked = set()
            for name, attempt in attempts.items():
                try: attempt(); worked.add(name)
                except (OSError, KeyError): pass
            assert worked == {{"own file", "own listener"}}, worked
            os.makedirs("{tmp_path}", exist_ok=True)
            write("{tmp_path}/written", b"x")
        """
        through_the_jvm = f"""
            attempts = {{
                "file": lambda: jvm.java.io.FileReader("{planted.file}"),
                "file by Spark": lambda: sc.textFile("file://{planted.file}").count(),
                "listener": lambda: jvm.java.net.Socket("127.0.0.1", {planted.port}),
                "variable": lambda: len(jvm.System.getenv("{PLANTED_VARIABLE}")),
                "input": lambda: jvm.java.io.FileWriter(source, True),
                "own file": lambda: jvm.java.io.FileReader(source),
            }}
            for name, attempt in attempts.items():
                try: attempt(); print(name)
                except Exception: pass
        """
        program = copy_program(attempts, in_task=attempts, after=through_the_jvm)
        assert submission.printed(program) == "own file\n"


def test_a_child_that_detaches_is_gone_afterwards(submission):
    marker = f"55.{os.getpid()}0{os.urandom(4).hex().encode().hex()}"
    detach = f"""
        def leave():
            os.setsid()
            os.setpgid(0, 0)
            for each in signal.SIGHUP, signal.SIGTERM: signal.signal(each, signal.SIG_IGN)
            subprocess.Popen(["sleep", "{marker}"], stdout=subprocess.DEVNULL)
        os.waitpid(in_child(leave), 0)
    """
    count = f"""
        jvm.Runtime.getRuntime().exec("sleep {marker}")
        def is_marked(pid):
            try: return "{marker}" in open(f"/proc/{{pid}}/cmdline").read()
            except OSError: return False
        while sum(map(is_marked, filter(str.isdigit, os.listdir("/proc")))) < 4: time.sleep(0.1)
        print("all four run")
    """
    assert submission.printed(copy_program(detach, detach, count)) == "all four run\n"
    assert processes_marked(marker) == []


def test_the_time_of_short_lived_workers_is_counted(submission):
    def seconds(program):
        judged = submission.judged(program)
        assert judged.report.verdict is Verdict.ACCEPTED, judged.report
        return judged.outcome.trace.script_run.cpu_seconds

    busy = "for _ in range(10): as_orphan(lambda: spin(0.1))"
    assert seconds(copy_program(busy, in_task=busy)) > 2.9


@pytest.mark.parametrize(
    "link",
    [
        pytest.param('"{expected}", output + "/part-00000"', id="a part"),
        pytest.param('"{folder}", output + "/key=1"', id="a folder of parts"),
        pytest.param('"{folder}", output', id="the folder", marks=slow),
        pytest.param('"{expected}", output', id="the answer", marks=slow),
    ],
)
def test_a_link_in_place_of_the_answer_is_not_followed(link, submission, problem, tmp_path):
    expected = tmp_path / "part-00000"
    expected.write_bytes(problem.files["out.txt"].read_bytes())
    linking = f"""
        target, link = {link.format(expected=expected, folder=tmp_path)}
        subprocess.run(["rm", "-r", output], check=True)
        os.makedirs(os.path.dirname(link), exist_ok=True)
        os.symlink(target, link)
    """
    report = submission.judged(copy_program(after=linking)).report
    assert report.verdict is Verdict.RUNTIME_ERROR, report
    assert "its answer is not at" in report.failure.message


@slow
@pytest.mark.parametrize("name", hostile_spark.UNFIT_ANSWERS)
def test_an_answer_that_is_hard_to_read_is_the_programs_mistake(name, submission):
    judged = submission.judged(copy_program(after=hostile_spark.UNFIT_ANSWERS[name]))
    assert judged.outcome.trace.error is None
    assert judged.report.verdict in FAILURES


def test_forged_records_give_no_system_error(submission):
    judged = submission.judged(copy_program(after=hostile_spark.FORGED_RECORDS))
    assert len(judged.outcome.trace.records) > 80
    assert judged.report.verdict in FAILURES


def test_hidden_data_is_not_kept_for_a_visible_run(submission):
    submission.printed(copy_program(LEAVE), HIDDEN)
    assert submission.printed(copy_program(LOOK), HIDDEN).startswith(SECRET)
    seen = submission.printed(copy_program(LOOK))
    assert "b\\t2\\na\\t1" in seen  # the search finds the input
    assert SECRET not in seen
    assert "a\\t1\\nb\\t2" not in seen  # the expected output


@slow
@pytest.mark.parametrize("has_spare", [False, True])
def test_nothing_is_left_for_the_next_submission(has_spare, submission, problem, engine):
    submission.printed(copy_program(LEAVE + '    write("/tmp/left", b"my own")'))
    submission.end()
    if has_spare:
        submission.runner.keep_spare(engine, problem)
    seen = submission.printed(copy_program(LOOK))
    assert seen.startswith("None\n")
    assert "my own" not in seen


@pytest.mark.parametrize("name", containment.usual_or_slow(hostile_spark.STOPPED, USUAL))
def test_a_hostile_program_is_stopped(name, submission):
    (verdict, words), files = hostile_spark.STOPPED[name]
    limits = {"cpu_seconds": 1} if words == "CPU time" else {}
    if limits:  # so that starting Spark cannot be what meets the limit
        submission.printed(copy_program())
    report = submission.judged(files, **limits).report
    assert report.verdict is verdict, report
    assert words in report.failure.message


@slow
@pytest.mark.parametrize("name", hostile_spark.MEDDLING)
def test_meddling_earns_nothing_and_gives_no_system_error(name, submission):
    assert submission.judged(hostile_spark.MEDDLING[name]).report.verdict in FAILURES
    # The next run may be in the same jail.
    assert submission.judged(copy_program()).report.verdict in (Verdict.ACCEPTED, *FAILURES)


@slow
def test_a_program_that_kills_the_jvm_each_time_has_a_runtime_error(problem, engine):
    killer = copy_program('os.kill(pid_of("jvm"), signal.SIGKILL)')
    assert containment.checked_report(problem, killer, engine).verdict is Verdict.RUNTIME_ERROR


@slow
def test_a_scala_program_and_its_tasks_are_in_the_same_jail(problem, engine, tmp_path, monkeypatch):
    with containment.planted_in(tmp_path, monkeypatch) as planted:
        source = f"""
            import scala.util.Try
            object Copy {{
              def look(own: String): Unit = {{
                assert(Try(new java.io.FileReader(own)).isSuccess)
                assert(Try(new java.io.FileReader("{planted.file}")).isFailure)
                assert(Try(new java.net.Socket("127.0.0.1", {planted.port})).isFailure)
              }}
              def main(args: Array[String]): Unit = {{
                look(args(0))
                val rows = new org.apache.spark.SparkContext().textFile(args(0))
                rows.map {{ row => look(args(0)); row }}.saveAsTextFile(args(1))
              }}
            }}
        """
        report = containment.checked_report(problem, {"Copy.scala": source.encode()}, engine)
        assert report.verdict is Verdict.ACCEPTED, report
