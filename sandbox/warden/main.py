"""Runs the script that a job's folder gives this task."""

import ctypes
import marshal
import os
import select
import time

from sandbox.jailed.layout import HOME_FOLDER, USER
from sandbox.warden.cell import CHUNK, Cell
from sandbox.warden.tap import Tap
from sandbox.warden.watch import SIGKILL, earlier_task_failed

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36

ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "TMPDIR": "/tmp",
    "HOME": HOME_FOLDER,
    "USER": USER,
    "LOGNAME": USER,
    "PATH": "/usr/bin:/bin",
}
# Hadoop's task variables, each with the older name that Hadoop also sets.
TASK_VARIABLES = {
    "mapreduce_map_input_file": "map_input_file",
    "mapreduce_map_input_start": "map_input_start",
    "mapreduce_map_input_length": "map_input_length",
    "mapreduce_task_partition": "mapred_task_partition",
    "mapreduce_task_ismap": "mapred_task_is_map",
    "mapreduce_task_attempt_id": "mapred_task_id",
    "mapreduce_task_id": "mapred_tip_id",
    "mapreduce_job_id": "mapred_job_id",
    "mapreduce_job_maps": "mapred_map_tasks",
    "mapreduce_job_reduces": "mapred_reduce_tasks",
}


def main(folder: str, phase: str) -> int:
    libc = ctypes.CDLL(None)
    libc.prctl(_PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0)
    libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    os.chdir(folder)
    with open("plan", "rb") as file:
        plan = marshal.load(file)

    variables = {name: os.environ[name] for name in TASK_VARIABLES if name in os.environ}
    program, place = phase, int(variables.get("mapreduce_task_partition", 0))
    if source := variables.get("mapreduce_map_input_file"):
        # The file lies at input/NUMBER/NAME/FILE. A script is told the last two parts alone.
        number, name, file_name = source.split("/")[-3:]
        variables["mapreduce_map_input_file"] = f"file:/input/{name}/{file_name}"
        place = (int(number) << 48) + int(variables["mapreduce_map_input_start"])
        if phase == "map":
            program = f"map-{number}"
    aliases = {TASK_VARIABLES[name]: value for name, value in variables.items()}
    rank = f"{int(not source)}-{place:024}"
    if earlier_task_failed("failures", rank):
        return 1

    script, writes, command = plan["programs"][program]
    limits = plan["limits"]
    # Reports sort by name, and within one task the mapper comes before its combiner.
    step = f"{rank}-{int(phase == 'combine')}"
    if phase == "combine":
        limits = _what_is_left(limits, step)
    tap = Tap(int(limits["keep"])) if limits["keep"] else None
    cell = Cell(command, ENVIRONMENT | variables | aliases, limits)
    has_input = phase not in ("map", "reduce") or _has_input()
    report = cell.run("failures", rank) | {"phase": phase, "script": script, "had_input": has_input}
    if phase == "reduce" and not has_input:  # Hadoop ignores its counters, as it does its output
        report["counters"] = {}
    if writes and report["ending"] == "ok":
        cell.collect(writes, f"written/{step}")
    if report["ending"] == "ok":
        drain_input()
    if tap:
        report |= {"read": tap.head, "lines_in": tap.lines}
    if source:
        report["source"] = source.split("/")[-2]
    name = f"{step}-{time.time_ns()}-{os.getpid()}"
    with open(name, "wb") as file:
        marshal.dump(report, file)
    os.rename(name, f"reports/{name}")
    if report["ending"] != "ok":
        os.makedirs(f"failures/{rank}", exist_ok=True)
        return 1
    return 0


def drain_input() -> None:
    """Hadoop fails a task that leaves input unread, but only sometimes."""
    os.set_blocking(0, True)
    while os.read(0, CHUNK):
        pass


def _has_input() -> bool:
    stdin = select.poll()
    stdin.register(0, select.POLLIN)
    return bool(stdin.poll()[0][1] & select.POLLIN)


def _what_is_left(limits: dict[str, float], step: str) -> dict[str, float]:
    """Hadoop may start a task's combiner many times. Together they get two tasks' worth."""
    earlier = []
    for name in os.listdir("reports"):
        if name.startswith(step):
            with open(f"reports/{name}", "rb") as file:
                earlier.append(marshal.load(file))
    spent_on = {
        "output": "bytes_out",
        "output_lines": "lines_out",
        "cpu_seconds": "cpu_seconds",
        "wall_seconds": "wall_seconds",
    }
    return limits | {
        limit: max(0, 2 * limits[limit] - sum(report.get(spent, 0) for report in earlier))
        for limit, spent in spent_on.items()
    }
