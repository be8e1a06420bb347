"""Runs one program of a wardens' folder in its jail, and files the report."""

import ctypes
import marshal
import os
import select
import time

from sandbox.jail.inside.layout import HOME_FOLDER, USER, WORKING_FOLDER
from sandbox.warden.jailed_script import CHUNK, JailedScript
from sandbox.warden.jails import OwnJail, SharedJail
from sandbox.warden.tap import Tap
from sandbox.warden.watch import SIGKILL, earlier_run_failed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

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
# The field of a report that says how much was used of each limit.
_SPENT_ON = {
    "output": "bytes_out",
    "output_lines": "lines_out",
    "cpu_seconds": "cpu_seconds",
    "wall_seconds": "wall_seconds",
}


def main(folder: str, phase: str) -> int:
    """Runs a program with this process's own task variables. Returns an exit code."""
    return 0 if Warden().run(folder, phase, dict(os.environ)) else 1


class Warden:
    """This process, as it runs scripts on its stdin. It runs several only in a shared jail."""

    def __init__(self, shares_its_jail: bool = False) -> None:
        libc = ctypes.CDLL(None)
        libc.prctl(_PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0)
        libc.prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._shares_its_jail = shares_its_jail
        self._shared: SharedJail | None = None

    def run(self, folder: str, phase: str, variables: dict[str, str]) -> bool:
        """Runs the folder's program for that phase, and says whether it ended well."""
        os.chdir(folder)
        with open("plan", "rb") as file:
            plan = marshal.load(file)
        position = _Position(phase, variables)
        if earlier_run_failed("failures", position.rank):
            return False

        script, writes, _ = plan["programs"][position.program]
        limits = _limits_of(plan, phase, position.step)
        tap = Tap(int(limits["keep"])) if limits["keep"] else None
        jailed = JailedScript(self._jail_for(plan, position), limits)
        has_input = phase not in ("map", "reduce") or _has_input()
        report = jailed.run("failures", position.rank)
        report.update(phase=phase, script=script, had_input=has_input, source=position.source)
        if phase == "reduce" and not has_input:  # Hadoop ignores its counters, and its output
            report["counters"] = {}
        if report["ending"] == "ok":
            if writes:
                jailed.collect(writes, f"written/{position.step}")
            drain_input()
            jailed.close()
        if tap:
            report.update(read=tap.head, lines_in=tap.lines)
        _file_report(report, position.step)
        if report["ending"] != "ok":
            os.makedirs(f"failures/{position.rank}", exist_ok=True)
        return report["ending"] == "ok"

    def clear_the_jail(self) -> bool:
        """Makes the shared jail ready for another script, and says whether that worked."""
        try:
            return self._shared is not None and self._shared.clear()
        except (OSError, RecursionError):  # a script's folders may be unreadable, or very deep
            return False

    def close(self) -> None:
        """Ends the shared jail, if there is one."""
        if self._shared:
            self._shared.close()
            self._shared = None

    def _jail_for(self, plan: "dict[str, Any]", position: "_Position") -> OwnJail | SharedJail:
        environment = position.environment()
        if not self._shares_its_jail:
            return OwnJail(plan["programs"][position.program][2], environment)
        if self._shared and not self._shared.is_alive:
            self.close()
        if self._shared is None:
            self._shared = SharedJail(plan["shared_command"], ENVIRONMENT)
        code, names, argv, own_variables = plan["in_shared_jail"][position.program]
        environment["PWD"] = WORKING_FOLDER
        variables = [f"{name}={value}" for name, value in environment.items()]
        self._shared.prepare(code, names, argv, [*variables, *own_variables])
        return self._shared


class _Position:
    """Where this script run stands in its job, as Hadoop's variables tell it."""

    def __init__(self, phase: str, variables: dict[str, str]) -> None:
        self.variables = {name: variables[name] for name in TASK_VARIABLES if name in variables}
        self.program = phase
        self.source: str | None = None
        # Ranks sort as text: mappers in the order of their input, then reducers by partition.
        if input_file := self.variables.get("mapreduce_map_input_file"):
            # The file lies at input/NUMBER/NAME/FILE. A script is told the last two parts alone.
            number, self.source, file_name = input_file.split("/")[-3:]
            self.variables["mapreduce_map_input_file"] = f"file:/input/{self.source}/{file_name}"
            offset = (int(number) << 48) + int(self.variables["mapreduce_map_input_start"])
            self.rank = f"0-{offset:024}"
            if phase == "map":
                self.program = f"map-{number}"
        else:
            partition = int(self.variables.get("mapreduce_task_partition", 0))
            self.rank = f"1-{partition:024}"
        # Reports sort by name, and within one rank the mapper comes before its combiner.
        self.step = f"{self.rank}-1" if phase == "combine" else f"{self.rank}-0"

    def environment(self) -> dict[str, str]:
        """Returns all the variables that the script sees."""
        older_names = {TASK_VARIABLES[name]: value for name, value in self.variables.items()}
        return ENVIRONMENT | self.variables | older_names


def _file_report(report: dict[str, object], step: str) -> None:
    """Writes the report so that it appears whole or not at all."""
    name = f"{step}-{time.time_ns()}-{os.getpid()}"
    with open(name, "wb") as file:
        marshal.dump(report, file)
    os.rename(name, f"reports/{name}")


def drain_input() -> None:
    """Reads stdin to its end. Hadoop fails a task that leaves input unread, but only sometimes."""
    os.set_blocking(0, True)
    while os.read(0, CHUNK):
        pass


def _has_input() -> bool:
    """Waits for the first input or its end, and says which it was."""
    stdin = select.poll()
    stdin.register(0, select.POLLIN)
    return bool(stdin.poll()[0][1] & select.POLLIN)


def _limits_of(plan: dict[str, dict[str, float]], phase: str, step: str) -> dict[str, float]:
    """Returns a script's limits, less what the runs that it shares them with have used."""
    limits = plan["limits"]
    if phase == "combine":
        # Hadoop may start a map task's combiner many times. Together they get twice the limits.
        limits = limits | _what_is_left({name: 2 * limits[name] for name in _SPENT_ON}, step)
    if "together" in plan:
        left = _what_is_left(plan["together"], "")
        limits = limits | {name: min(limits[name], left[name]) for name in left}
    return limits


def _what_is_left(shared: dict[str, float], step: str) -> dict[str, float]:
    """Takes from some limits what the ended runs have used whose reports begin with `step`."""
    left = dict(shared)
    for name in os.listdir("reports"):
        if name.startswith(step):
            with open(f"reports/{name}", "rb") as file:
                report = marshal.load(file)
            for limit, field in _SPENT_ON.items():
                left[limit] = max(0, left[limit] - report.get(field, 0))
    return left
