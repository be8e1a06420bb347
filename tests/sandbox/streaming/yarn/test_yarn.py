"""The hadoop engine against real HDFS and YARN daemons. MAPGRADE_SLOW_TESTS=1 runs every case."""

import gzip
import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from core.jobs.limits import MB, Limits
from problems.loader import LIBRARY
from sandbox.errors import CancelledError, SandboxError
from sandbox.jail.command import bubblewrap
from sandbox.jail.crash import Rule
from sandbox.jail.program import Ending
from sandbox.jail.warden_folder import cancel_scripts
from sandbox.streaming.health_check import run_health_check_job
from tests.support.jobs import COPY, program, run_job
from tests.support.slow import slow
from tests.support.waiting import wait_for
from tests.support.wheel_index import invented_package
from tests.support.yarn.daemons import STAGING, running_daemons

# All tasks in the application master's JVM, which saves starting one for each.
UBER = {"mapreduce.job.ubertask.enable": "true", "yarn.app.mapreduce.am.resource.mb": 2048}
WORDS = b"".join(b"w%d w%d\n" % (number % 7, number % 3) for number in range(2000))
SPLIT = """
for line in stdin:
    for word in line.split():
        stdout.write(word + b"\\t1\\n")
"""
ADD = """
import itertools
for word, rows in itertools.groupby((line.split() for line in stdin), lambda row: row[0]):
    stdout.write(b"%s\\t%d\\n" % (word, sum(int(row[1]) for row in rows)))
"""
LOOK_AROUND = """
import socket
print(open("side.txt").read(), os.environ["mapreduce_map_input_file"], sep="\\n", file=sys.stderr)
for attempt in socket.socket, os.fork, lambda: open("/etc/passwd"), lambda: os.listdir("/proc"):
    try:
        attempt()
    except OSError:
        print("reporter:counter:jail,refused,1", file=sys.stderr)
"""
SPIN = "while True: pass"


@pytest.fixture(scope="module")
def daemons(tmp_path_factory):
    with running_daemons(tmp_path_factory.mktemp("yarn")) as running:
        yield running


@pytest.fixture
def uber(daemons):
    with daemons.engine(UBER) as engine:
        yield engine


@pytest.fixture
def cluster(daemons):
    with daemons.engine() as engine:
        yield engine


def same_everywhere(task):
    return replace(task, cpu_seconds=0, wall_seconds=0, peak_memory=0)


def assert_agree(ours, theirs):
    assert (ours.parts, ours.written) == (theirs.parts, theirs.written)
    assert [*map(same_everywhere, ours.result.script_runs)] == [
        *map(same_everywhere, theirs.result.script_runs)
    ]


def test_a_job_runs_jailed_on_the_cluster_and_leaves_nothing(daemons, cluster, local, tmp_path):
    mapper = program("import base" + LOOK_AROUND + SPLIT, files={"side.txt": b"shipped"})
    mapper = replace(mapper, packages=(invented_package(tmp_path, local.python("3.10")),))
    jobs = len(daemons.ask("jobs"))
    outcome = run_job(cluster, WORDS, mapper, ADD)
    assert daemons.ask("jobs")[jobs:] == ["FINISHED"]
    assert outcome.parts["part-00000"].startswith(b"w0\t953\n")
    for task in outcome.result.script_runs[:2]:
        assert task.counters == {(b"jail", b"refused"): 4}
        assert task.stderr == b"shipped\nfile:/input/input/in.txt\n"
        assert task.cpu_seconds > 0
    assert_agree(outcome, run_job(local, WORDS, mapper, ADD))
    assert daemons.ask(f"list {STAGING}") == [f"{STAGING}:rwx------"]
    assert daemons.staged() == []


@slow
def test_side_files_modules_and_rules_are_as_on_one_machine(uber, local):
    files = {"lib/util.py": b"WORD = 'fig'", "small": b"kiwi", "large": b"kiwi" * 100_000}
    changes = """
import getpass, lib.util
assert os.environ["N"] == "5 6"
for name in "small", "large":
    with open(name, "a+") as file:
        print(end=lib.util.WORD, file=file, flush=True)
        file.seek(0)
        print(file.read()[-7:], getpass.getuser(), file=sys.stderr)
"""
    mapper = replace(program(changes + SPLIT, files=files), env=(("N", "5 6"),))
    reducer = "os.fork()"
    outcome = run_job(uber, WORDS, mapper, reducer)
    assert [task.stderr for task in outcome.result.script_runs[:2]] == [b"kiwifig hadoop\n" * 2] * 2
    assert outcome.result.failure.crash.rule is Rule.PROCESSES
    assert_agree(outcome, run_job(local, WORDS, mapper, reducer))


@slow
def test_a_limit_is_the_scripts_verdict(daemons, uber):
    hoard = "rows = []\nwhile True: rows.append(b'x' * 100_000 + b'%d' % len(rows))"
    outcome = run_job(uber, WORDS, hoard, limits=Limits(memory_mb=32))
    assert outcome.result.failure.ending is Ending.MEMORY
    assert b"MemoryError" in outcome.result.failure.stderr
    assert outcome.result.failure.peak_memory > 16 * MB
    assert (outcome.parts, daemons.staged()) == ({}, [])


def test_the_daemons_have_only_loopback(daemons):
    devices = Path(f"/proc/{daemons.pid}/net/fib_trie").read_text()
    addresses = {line.split()[-1] for line in devices.splitlines() if "|--" in line}
    assert "127.0.0.1" in addresses
    assert addresses <= {"127.0.0.0", "127.0.0.1", "127.255.255.255"}
    assert os.readlink(f"/proc/{daemons.pid}/ns/net") != os.readlink("/proc/self/ns/net")


@slow
def test_a_small_job_stays_on_the_worker(daemons):
    jobs = daemons.ask("jobs")
    with daemons.engine({"mapgrade.cluster.min.bytes": 9}) as engine:
        run_health_check_job(engine, "3.10")
        assert engine.jvm.jobs_run == 1
    assert daemons.ask("jobs") == jobs


@slow
def test_inputs_combiners_reducers_and_written_files(cluster, local):
    files = {"a, b.txt": WORDS, "empty.txt": b"", "c.gz": gzip.compress(WORDS)}
    reducer = program(
        "open('note', 'w').write(os.environ['mapred_task_partition'])" + ADD, writes="note"
    )
    outcomes = [
        run_job(engine, files, SPLIT, reducer, ADD, reducers=2) for engine in (cluster, local)
    ]
    assert outcomes[0].written == b"0\n1"
    assert_agree(*outcomes)


@slow
def test_a_map_only_job_keeps_the_order_of_its_input(uber, local):
    outcomes = [run_job(engine, WORDS, reducers=0, maps=3, keep=50) for engine in (uber, local)]
    assert b"".join(outcomes[0].parts.values()).replace(b"\t", b"") == WORDS
    assert_agree(*outcomes)


@slow
def test_the_failure_first_in_the_input_is_reported_and_stops_later_tasks(cluster):
    mapper = f"""
import time
place = int(os.environ["map_input_start"]) * 3 // {len(WORDS) - 2}
while place == 2 or place == 0 and time.process_time() < 3:
    pass
sys.exit(f"split {{place}}")
"""
    outcome = run_job(cluster, WORDS, mapper, maps=3, limits=Limits(cpu_seconds=200))
    assert outcome.result.failure.stderr == b"split 0\n"
    assert {task.ending for task in outcome.result.script_runs} == {Ending.CRASH}


@slow
def test_a_reducers_time_limit(uber):
    outcome = run_job(uber, WORDS, COPY, SPIN, limits=Limits(cpu_seconds=0.5))
    assert (outcome.result.failure.phase, outcome.result.failure.ending) == ("reduce", Ending.CPU)


@slow
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo 'bwrap: no namespaces' >&2; exit 1", "on the node localhost: bwrap: no namespaces"),
        ('exec {} --ro-bind /etc/passwd /etc/passwd "$@"', "could see the host's files"),
    ],
    ids=["absent", "leaking"],
)
def test_a_node_without_a_sound_jail_is_our_fault(daemons, uber, script, message):
    with (
        daemons.program("bwrap", script.format(bubblewrap())),
        pytest.raises(SandboxError, match=message),
    ):
        run_job(uber, WORDS, "1 / 0")
    assert daemons.staged() == []


@slow
def test_a_node_without_python_is_our_fault(daemons):
    with (
        daemons.engine({"mapreduce.map.env": "PATH=/nowhere"}) as engine,
        pytest.raises(SandboxError, match="on the cluster failed"),
    ):
        run_job(engine, WORDS, maps=1)
    assert daemons.staged() == []


@slow
@pytest.mark.parametrize(
    "changes",
    [
        {"core": {"fs.defaultFS": "hdfs://127.0.0.1:9"}},
        {"yarn": {"yarn.resourcemanager.address": "127.0.0.1:9"}},
    ],
    ids=["hdfs", "yarn"],
)
def test_a_cluster_that_is_down_is_our_fault(daemons, changes):
    with daemons.engine(**changes) as engine, pytest.raises(SandboxError, match="refused"):
        run_job(engine, WORDS)
    assert daemons.staged() == []


@slow
def test_a_job_is_killed_when_the_worker_gives_up(daemons, cluster):
    def interrupt():
        wait_for(daemons.scripts_running)
        staged = daemons.staged()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return staged

    with ThreadPoolExecutor(1) as pool:
        watcher = pool.submit(interrupt)
        with pytest.raises(KeyboardInterrupt):
            run_job(cluster, WORDS, SPIN, maps=1, limits=Limits(cpu_seconds=600))
    assert [each.split(":")[1] for each in watcher.result()] == ["rwx------"]
    assert daemons.ask("jobs")[-1] == "KILLED"
    wait_for(lambda: not daemons.scripts_running(), 20)
    assert daemons.staged() == []


@slow
def test_a_job_is_killed_when_it_is_cancelled(daemons, uber):
    def cancel():
        wait_for(daemons.scripts_running)
        cancel_scripts(uber.workspace.path)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(cancel)
        with pytest.raises(CancelledError):
            run_job(uber, WORDS, SPIN, maps=1, limits=Limits(cpu_seconds=60))
    assert daemons.ask("jobs")[-1] == "KILLED"
    assert daemons.staged() == []


@slow
def test_a_job_that_never_starts_is_given_up_and_abandoned_files_are_removed(daemons):
    daemons.ask(f"make {STAGING}/1000-abc")
    paused = "-XX:+UnlockDiagnosticVMOptions -XX:+PauseAtStartup"
    with daemons.engine({"yarn.app.mapreduce.am.admin-command-opts": paused}) as engine:
        engine.client.silence_seconds = 20
        with pytest.raises(SandboxError, match="did not start"):
            run_job(engine, WORDS)
    assert daemons.ask("jobs")[-1] == "KILLED"
    assert daemons.staged() == []


@slow
def test_an_input_of_two_hdfs_blocks(daemons, local):
    rows = b"".join(b"%04d%s\n" % (number, b"." * 995) for number in range(1000)) * 150
    mapper = "for line in stdin: stdout.write(line[:4] + b'\\t1\\n')"
    jobs = len(daemons.ask("jobs"))
    with daemons.engine({"mapgrade.cluster.min.bytes": 128 * MB}) as engine:
        outcome = run_job(engine, rows, mapper, ADD, maps=1)
    assert (len(daemons.ask("jobs")), len(outcome.result.script_runs)) == (jobs + 1, 3)
    assert_agree(outcome, run_job(local, rows, mapper, ADD, maps=1))


@slow
def test_doctor_tries_the_cluster(daemons):
    said = daemons.mapgrade("doctor", mapred=UBER).communicate()[0]
    assert "ok       YARN cluster: ran a small job" in said
    assert "128 MB or more" in said


@slow
def test_a_worker_that_is_killed_leaves_no_job_and_no_files(daemons, tmp_path):
    (tmp_path / "mapper.py").write_text(f"#!/usr/bin/env python3\n{SPIN}\n")
    (tmp_path / "reducer.py").write_text("#!/usr/bin/env python3\n")
    mapred = {"mapgrade.cluster.min.bytes": 0}
    with daemons.mapgrade("run", "word-count", *tmp_path.iterdir(), mapred=mapred) as worker:
        try:
            wait_for(daemons.scripts_running)
        finally:
            worker.kill()
    wait_for(lambda: not daemons.staged() and not daemons.scripts_running(), 60)
    assert daemons.ask("jobs")[-1] == "KILLED"


@slow
def test_a_bundled_problem_is_accepted(daemons):
    mapred = UBER | {"mapgrade.cluster.min.bytes": 0}
    solution = LIBRARY / "word-count/solutions/accepted/reference"
    jobs = len(daemons.ask("jobs"))
    check = ["check", "word-count", solution, "--dataset", "sample", "--json"]
    report = json.loads(daemons.mapgrade(*check, mapred=mapred).communicate()[0])
    assert (report["verdict"], report["engine"]) == ("accepted", "hadoop")
    assert len(daemons.ask("jobs")) > jobs
