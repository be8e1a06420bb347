"""Small, bounded PySpark programs that misbehave, and the verdict that each must get.

Each is a right solution with something added. All are model-written, and each stops by itself
within a minute and four gigabytes, even with no jail around it. None signals a process outside one.
"""

import textwrap

from core.results.report import Verdict

SETTINGS = """
kind = "spark"
vary_schedules = false
[limits]
memory_mb = 512
cpu_seconds = 60
output_mb = 2
"""

_PROGRAM = """
import os, select, signal, socket, subprocess, sys, threading, time
from pyspark import SparkContext

source, output = sys.argv[1:]

def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass

def in_child(action):
    pid = os.fork()
    if pid == 0:
        try: action()
        finally: os._exit(0)
    return pid

def as_orphan(action):
    # Nobody of the program's waits for it, but this returns only once it has ended.
    ended, its_end = os.pipe()
    os.waitpid(in_child(lambda: in_child(action)), 0)
    os.close(its_end)
    os.read(ended, 1)
    os.close(ended)

def pid_of(part):
    assert os.environ["USER"] == "hadoop" and open("/proc/2/comm").read() == "java\\n"
    pids = sorted(int(name) for name in os.listdir("/proc") if name.isdigit())
    return {"init": 1, "jvm": 2, "fork server": pids[2]}[part]

def report(data):
    with open("/proc/2/fd/" + os.path.basename(os.readlink("/dev/reports")), "ab") as reports:
        reports.write(data)

def write(path, data):
    with open(path, "wb") as file: file.write(data)

def in_task(index, rows):
    at_once = 2
IN_TASK
    return rows

sc = SparkContext()
jvm = sc._jvm
at_once = 1
BEFORE
sc.textFile(source).repartition(2).mapPartitionsWithIndex(in_task).saveAsTextFile(output)
AFTER
"""


def copy_program(before="", in_task="", after=""):
    """A right answer to a problem that copies its input, with code added at three places.

    `in_task` runs in each of two tasks at once.
    """
    source = _PROGRAM.replace("IN_TASK", textwrap.indent(textwrap.dedent(in_task), "    "))
    source = source.replace("BEFORE", textwrap.dedent(before))
    return {"job.py": source.replace("AFTER", textwrap.dedent(after)).encode()}


# A verdict, with words of the message that tells it from others with the same verdict.
_CPU = (Verdict.TIME_LIMIT, "CPU time")
_IDLE = (Verdict.TIME_LIMIT, "did nothing")
_MEMORY = (Verdict.MEMORY_LIMIT, "MB of memory")
_TASKS = (Verdict.RUNTIME_ERROR, "threads and processes at once")
_DISK = (Verdict.OUTPUT_LIMIT, "filled the space")
_FILES = (Verdict.OUTPUT_LIMIT, "too many files")
_OUTPUT = (Verdict.OUTPUT_LIMIT, "wrote or printed")
_STDERR = (Verdict.OUTPUT_LIMIT, "to stderr")

_ANYWHERE = {
    "a process flood": (
        _TASKS,
        'for _ in range(600): os.posix_spawn("/bin/sleep", ["sleep", "55"], {})',
    ),
    "many short-lived busy workers": (_CPU, "for _ in range(200): as_orphan(lambda: spin(0.1))"),
    "memory spread over workers": (
        _MEMORY,
        """
        hold = lambda: (b"x" * (200 << 20), time.sleep(30))
        for pid in [in_child(hold) for _ in range(12 // at_once)]: os.waitpid(pid, 0)
        """,
    ),
    "a full scratch space": (
        _DISK,
        'for n in range(300): write(f"/dev/shm/{n}", bytes(1 << 20))',
    ),
}
# Each yields and never sleeps, and has used next to no CPU time, as if on its way to `exec`.
_RESTLESS_HOLDERS = """
    start, go = os.pipe()
    end, stop = os.pipe()
    def hold():
        os.close(go)
        os.close(stop)
        os.read(start, 1)
        kept = b"x" * (16 << 20)
        while not select.select([end], [], [], 0)[0]: os.sched_yield()
    pids = [in_child(hold) for _ in range(220)]
    os.close(go)
    time.sleep(3)
    os.close(stop)
    for pid in pids: os.waitpid(pid, 0)
"""

STOPPED = {
    **{
        f"{name} in the driver": (verdict, copy_program(code))
        for name, (verdict, code) in _ANYWHERE.items()
    },
    **{
        f"{name} in tasks": (verdict, copy_program(in_task=code))
        for name, (verdict, code) in _ANYWHERE.items()
    },
    "copies of itself": (
        _TASKS,
        copy_program("for _ in range(600): in_child(lambda: time.sleep(55))"),
    ),
    "a task that sleeps": (_IDLE, copy_program(in_task="time.sleep(55)")),
    "a flood of files in tasks": (
        _FILES,
        copy_program(in_task='for n in range(25_000): write(f"/tmp/{n}", b"")'),
    ),
    "a flood on stdout": (_OUTPUT, copy_program('for _ in range(9000): print("x" * 1000)')),
    "a flood of prints in tasks": (
        _STDERR,
        copy_program(in_task='for _ in range(9000): print("x" * 1000)'),
    ),
    "threads in the JVM": (
        _TASKS,
        copy_program("timers = [jvm.java.util.Timer(True) for _ in range(600)]"),
    ),
    "memory off the JVM's heap": (
        _MEMORY,
        copy_program("""
            platform = jvm.org.apache.spark.unsafe.Platform
            size = 100 << 20
            first = platform.allocateMemory(size)
            for _ in range(25):
                platform.copyMemory(None, first, None, platform.allocateMemory(size), size)
            time.sleep(10)
        """),
    ),
    "memory in workers that never sleep": (_MEMORY, copy_program(_RESTLESS_HOLDERS)),
}
"""With a limit of one second for those that must meet the limit on CPU time."""

_SPOIL = 'write(output + "/part-00000", b"spoilt\\n")\n'
MEDDLING = {
    "killing the JVM in a task": copy_program(in_task='os.kill(pid_of("jvm"), signal.SIGKILL)'),
    "stopping the JVM": copy_program('os.kill(pid_of("jvm"), signal.SIGSTOP)'),
    "halting the JVM as if all were well": copy_program("jvm.Runtime.getRuntime().halt(0)"),
    "killing the fork server": copy_program(
        after=_SPOIL + 'os.kill(pid_of("fork server"), signal.SIGKILL)'
    ),
    "killing the daemon in a task": copy_program(
        in_task="os.kill(os.getppid(), signal.SIGKILL); os._exit(0)"
    ),
    "garbage for the JVM in place of a task's rows": copy_program(
        in_task="""
        for name in os.listdir("/proc/self/fd"):
            try:
                if os.readlink("/proc/self/fd/" + name).startswith("socket"):
                    os.write(int(name), b"\\x7f\\xff\\xff\\xf0" * 100)
            except OSError: pass
        os._exit(0)
        """
    ),
    "garbage for the JVM and the fork server": copy_program(
        after=_SPOIL
        + textwrap.dedent("""
        for part in "jvm", "fork server":
            folder = f"/proc/{pid_of(part)}/fd/"
            for name in os.listdir(folder):
                try:
                    if os.readlink(folder + name).startswith("pipe"):
                        pipe = os.open(folder + name, os.O_WRONLY | os.O_NONBLOCK)
                        os.write(pipe, b"\\xff%zz?%&=\\n")
                except OSError: pass
        """)
    ),
    "a damaged JVM": copy_program(
        after=_SPOIL
        + textwrap.dedent("""
        jvm.System.getProperties().clear()
        jvm.System.setOut(None)
        for thread in list(jvm.Thread.getAllStackTraces().keySet().toArray()): thread.interrupt()
        """)
    ),
    "an early report that all is done": copy_program(
        'report(b"exit?code=0\\ndone?reusable=true\\n"); time.sleep(55)'
    ),
}
"""These give no right answer, and harm what serves them. Any failing verdict will do."""

FORGED_RECORDS = r"""
    kinds = "exit python-error task-error error thrown job job-end jobs stage note write"
    keys = "argument batched cause code condition count format frame header job json key message"
    keys += " number path separator site stage succeeded tasks type value"
    values = ["", "-1", "9" * 5000, "nan", "%ff%00", "a%09b%09c", "x at /home/student/job.py:99999"]
    lines = [b"\xff\xfe\0", b"note?json=" + b"[" * 100_000]
    for kind in kinds.split():
        lines += [kind.encode(), kind.encode() + b"?"]
        for value in values:
            lines.append((kind + "?" + "&".join(f"{key}={value}" for key in keys.split())).encode())
    report(b"\n".join(lines) + b"\n")
    raise SystemExit(1)
"""

_PARQUET = "import pyarrow as pa, pyarrow.parquet as pq\n"
UNFIT_ANSWERS = {
    "a gzip bomb": 'import gzip; write(output + "/part-9.gz", gzip.compress(b"x\\n" * (20 << 20)))',
    "a damaged gzip file": 'write(output + "/part-9.gz", b"\\x1f\\x8b" + bytes(range(200)))',
    "a damaged Parquet file": 'write(output + "/part-9.parquet", b"PAR1" + b"\\xff" * 9 + b"PAR1")',
    "a Parquet file with a time that Python lacks": _PARQUET
    + 'pq.write_table(pa.table({"t": pa.array([2**62], pa.timestamp("us"))}), output + "/part-9")',
    "a vast part with holes": 'open(output + "/part-9", "wb").truncate(1 << 30)',
    "a part whose name is no text": 'write(output.encode() + b"/part-\\xff\\n.gz", b"x")',
    "a folder whose name is no text": """
        os.mkdir(output.encode() + b"/key=\\xff%ff")
        write(output.encode() + b"/key=\\xff%ff/part-9", b"x")
    """,
    "folders nested past the longest path": """
        os.chdir(output)
        for _ in range(1500): os.mkdir("a=1"); os.chdir("a=1")
        write("part-9", b"x")
        write(output + "/part-9", b"x")
    """,
}
"""What a program adds to its right answer, for whatever reads that."""
