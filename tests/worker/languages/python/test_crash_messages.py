"""A failure's message says what ended the script, and names any rule of the jail that it met."""

import socket
import textwrap

import pytest

from core.jobs.limits import Limits
from core.results.report import Verdict
from sandbox.jail.program import Ending
from tests.support.jobs import PRELUDE, program
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, copy_scripts, grade_with
from tests.support.pythons import every_python, run_alone
from worker.languages.python.failures import explain_ending

THREADS, PROCESSES = "may not start threads", "may not start child processes"
RULES = {
    "import threading; threading.Thread(target=int).start()": THREADS,
    "import concurrent.futures as f; f.ThreadPoolExecutor().submit(int)": THREADS,
    "import concurrent.futures as f; f.ProcessPoolExecutor().submit(int)": PROCESSES,
    "import multiprocessing; multiprocessing.Pool(2)": PROCESSES,
    "import multiprocessing; multiprocessing.Process(target=int).start()": PROCESSES,
    "import subprocess; subprocess.run(['sort'])": PROCESSES,
    "os.popen('sort')": PROCESSES,
    "os.fork()": PROCESSES,
    "os.system('sort > sorted'); open('sorted')": PROCESSES,
    "import socket; socket.socket()": "may not open sockets",
    "import socket; socket.socketpair()": "may not open sockets",
    "import mmap; mmap.mmap(-1, 100)": "shared memory",
    "open('big', 'wb').write(bytes(17 << 20))": "scratch space is full",
    "import sqlite3; sqlite3.connect('d').execute('create table t as select zeroblob(2e7)')": (
        "scratch space is full"
    ),
    "kept = [open(os.devnull) for _ in range(100)]": "at most 64 open files",
    "open('/output.txt', 'w')": "only in their working folder",
    "import multiprocessing; multiprocessing.Value('i')": "shared memory",
    "import locale; locale.setlocale(locale.LC_ALL, 'en_US.UTF-8')": "only the locales",
    "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (99, 99))": "may not raise their limits",
    "os.mkfifo('queue')": "something that scripts may not use",
    "try: os.fork()\nexcept OSError as error: sys.exit(error)": PROCESSES,
    "try: os.fork()\nexcept OSError as error: raise ValueError('no') from error": PROCESSES,
}
# The message for each script, which fails on the line that is marked.
SUMMARIES = {
    "another is printed at exit": (
        """
        import atexit
        atexit.register(lambda: print("noise\\n" * 9000, file=sys.stderr) or {}[1])
        int("x")  # here
        """,
        "It stopped with ValueError: invalid literal for int() with base 10: 'x'",
    ),
    "another was printed before": (
        """
        import traceback
        try:
            1 / 0
        except ZeroDivisionError:
            traceback.print_exc()
        sys.exit(1)  # here
        """,
        "It ended with exit code 1. Hadoop takes any code but 0 as a failure.",
    ),
    "a chain after a refusal that was handled": (
        """
        try:
            os.fork()
        except OSError:
            {}["k"]  # here
        """,
        "It stopped with KeyError: 'k'",
    ),
    "several lines": (
        'raise ValueError("bad row:\\n  a b\\nMemoryError: no")  # here',
        "It stopped with ValueError: bad row: a b MemoryError: no",
    ),
    "text for sys.exit": (
        'sys.stderr.write("unfinished"); sys.stderr.flush(); sys.exit("no header")  # here',
        "It stopped itself with `sys.exit`, saying: no header",
    ),
    "stderr is replaced": (
        'sys.stderr = open(os.devnull, "w"); assert False  # here',
        "It stopped with AssertionError",
    ),
    "a faulty __str__": (
        """
        class Odd(Exception):
            def __str__(self): return self.missing
        raise Odd  # here
        """,
        "It stopped with Odd",
    ),
    "in a function that we wrap": (
        'open("absent")  # here',
        "It stopped with FileNotFoundError: [Errno 2] No such file or directory: 'absent'",
    ),
}
ENDLESS = """
    sys.setrecursionlimit(10**7)
    def down(n): return down(n + 1)  # here
    down(0)
"""
NEEDS_A_LINE = "import sys\nfirst = sys.stdin.readline()\nfirst[0]\nprint(first, end='')"


def crash_of(code, engine, version="3.10", **limits):
    code = textwrap.dedent(code)
    task, _ = run_alone(engine, program(code), version, **limits)
    assert b"<mapgrade>" not in task.stderr
    assert b"mapgrade-" not in task.stderr
    if "# here" in code:
        line = (PRELUDE + code).partition("# here")[0].count("\n") + 1
        assert (task.crash.file, task.crash.line) == ("s.py", line)
    return task, explain_ending(task, Limits(**limits))


@pytest.mark.parametrize("code", RULES)
def test_the_rule_is_named(code, local):
    task, message = crash_of(code, local)
    assert task.ending is Ending.CRASH
    assert RULES[code] in message


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1"])
def test_the_rule_is_named_through_a_librarys_own_exception(host, local):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://{host}:{listener.getsockname()[1]}"
        _, message = crash_of(f"import urllib.request as r; r.urlopen({address!r})", local)
    assert message.startswith("It stopped with urllib.error.URLError")
    assert "no network" in message


@pytest.mark.parametrize("name", SUMMARIES)
def test_the_summary_is_what_ended_the_script(name, local):
    code, expected = SUMMARIES[name]
    task, message = crash_of(code, local)
    assert (task.ending, message) == (Ending.CRASH, expected)


def test_an_exception_group_shows_its_first_member(local):
    code = """
        import asyncio
        async def fail():
            open("absent")  # here
        async def main():
            async with asyncio.TaskGroup() as group:
                group.create_task(fail())
        asyncio.run(main())
    """
    _, message = crash_of(code, local, "3.11")
    assert message.startswith("It stopped with ExceptionGroup: ")
    assert "the first is FileNotFoundError" in message


@every_python
def test_endless_recursion_is_placed_however_python_ends_it(version, local):
    _, message = crash_of(ENDLESS, local, version, memory_mb=32)
    assert "calls deep in recursion" in message


def test_the_failure_has_the_rule_and_the_line(engine, tmp_path):
    scripts = copy_scripts(reducer="import threading\nthreading.Thread(target=int).start()")
    failure = grade_with(copy_problem(tmp_path), scripts, engine).datasets[0].failure
    assert (failure.script, failure.line) == ("reducer.py", 3)
    assert failure.message.startswith("It stopped with RuntimeError: can't start new thread. ")
    assert THREADS in failure.message


@pytest.mark.parametrize(
    ("rows", "stage", "scripts", "expected"),
    [
        ("a\t1\n" * 9, "reducers = 2\n", {"reducer": NEEDS_A_LINE}, "One of the 2 reducers got no"),
        (
            "a\t1\n",
            "",
            {"mapper": "exit()", "reducer": NEEDS_A_LINE},
            "got no lines, because the mappers printed none",
        ),
        ("a long line\t1\n", "", {"mapper": NEEDS_A_LINE}, "no line starts in this one"),
        (
            "a\t1\n" * 9,
            "reducers = 2\n[[stage]]\nmapper = 'second.py'\n",
            {},
            "one of the files that this stage reads is empty",
        ),
    ],
)
def test_a_crash_with_no_input_says_why(rows, stage, scripts, expected, engine, tmp_path):
    problem = copy_problem(tmp_path, rows=rows, tables=COPY_STAGE + stage + SAMPLE)
    scripts = copy_scripts(**scripts)
    if "second.py" in stage:
        scripts["second.py"] = copy_scripts(NEEDS_A_LINE)["mapper.py"]
    report = grade_with(problem, scripts, engine)
    assert report.verdict is Verdict.RUNTIME_ERROR
    assert expected in report.datasets[0].failure.message


def test_a_crash_with_input_does_not_say_that_it_had_none(engine, tmp_path):
    report = grade_with(copy_problem(tmp_path), copy_scripts(reducer="[][0]"), engine)
    assert (
        report.datasets[0].failure.message == "It stopped with IndexError: list index out of range"
    )
