"""Finds a victim of each sort among a server's processes, at a moment when it has work to lose.

A jailed process is known by the files in its jail, and most others by their place above one.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil
from psutil import Process

from mapgrade.parts import WEB_SERVER

_OUR_SCRIPTS = {"copy.py", "probe.py"}
_PYTHONS_ABOVE_A_SPARK_WORKER = 2
"""The fork server and the daemon."""
_STARTED_CPU_SECONDS = 1

Above = Callable[[Process], Iterable[Process]]

SCRIPTS = ("script",)
PROGRAMS = ("script", "compiler", "java-jvm", "spark-jvm")
"""The roles of the processes that work on a student's code."""


def role_of(process: Process) -> str | None:
    """Says what a jailed process is doing. Gives None for any other."""
    name = process.name()
    if os.readlink(f"/proc/{process.pid}/ns/pid") == os.readlink("/proc/self/ns/pid"):
        return None
    if name == "java":
        return _role_of_jvm(process)
    if not name.startswith("python"):
        return None
    if _files(process, "root/input"):
        pythons = sum(each.name() == name for each in _within_the_slot(process)[:-1])
        return "spark-worker" if pythons == _PYTHONS_ABOVE_A_SPARK_WORKER else "spark-python"
    scripts = {each for each in _files(process, "cwd") if each.endswith(".py")} - _OUR_SCRIPTS
    if not scripts or not _is_busy(process):
        return None
    return "checks" if "main.py" in scripts else "script"


def _role_of_jvm(process: Process) -> str | None:
    command = process.cmdline()
    if "Driver" in command:  # which runs streaming jobs
        return None
    has_input, has_code = _files(process, "root/input"), _files(process, "root/code")
    if not has_input and not has_code:
        if process.cpu_times().user < _STARTED_CPU_SECONDS:
            return None
        return "warming-spare" if _is_busy(process) else "waiting-spare"
    if not _is_busy(process):
        return None
    if not has_input:
        return "compiler"
    return "spark-jvm" if "mapgrade.SparkLauncher" in command else "java-jvm"


def _files(process: Process, folder: str) -> list[str]:
    path = Path(f"/proc/{process.pid}/{folder}")
    return os.listdir(path) if path.is_dir() else []


def _is_busy(process: Process) -> bool:
    for path in Path(f"/proc/{process.pid}/task").glob("*/stat"):
        with suppress(OSError):  # that thread has ended
            if path.read_text().rpartition(") ")[2][0] == "R":
                return True
    return False


def _within_the_slot(jailed: Process) -> list[Process]:
    """Lists a jailed process's ancestors, the nearest first, up to the one that a slot started."""
    parents = jailed.parents()
    ours = [place for place, each in enumerate(parents) if "from sandbox." in _command(each)]
    return parents[: max(ours, default=-1) + 1]


def _command(process: Process) -> str:
    return " ".join(process.cmdline())


def _above_the_jail(steps: int) -> Above:
    """Finds the slot with 0 steps, its pool with 1, and their worker with 2."""
    return lambda jailed: [top.parents()[steps] for top in _within_the_slot(jailed)[-1:]]


def _bubblewraps(jailed: Process) -> list[Process]:
    return [each for each in _within_the_slot(jailed) if each.name() == "bwrap"]


def _wardens(jailed: Process) -> list[Process]:
    return [each.parents()[0] for each in _bubblewraps(jailed)[-1:]]


def _shared_servers(script: Process) -> list[Process]:
    return [each for each in script.parents()[:1] if each.name() == script.name()]


def _streaming_jvms(script: Process) -> list[Process]:
    beside = [each for slot in _above_the_jail(0)(script) for each in slot.children(True)]
    return [each for each in beside if each.name() == "java" and "Driver" in each.cmdline()]


ROLES = (*PROGRAMS, "checks", "spark-python", "spark-worker", "warming-spare", "waiting-spare")
_ABOVE: dict[str, tuple[Sequence[str], Above]] = {
    "shared-jail": (SCRIPTS, _shared_servers),
    "streaming-jvm": (SCRIPTS, _streaming_jvms),
    "forker": (SCRIPTS, lambda script: _within_the_slot(script)[-1:]),
    "bubblewrap": (PROGRAMS, _bubblewraps),
    "warden": (PROGRAMS, _wardens),
    "slot": (PROGRAMS, _above_the_jail(0)),
    "pool": (PROGRAMS, _above_the_jail(1)),
    "worker": (PROGRAMS, _above_the_jail(2)),
}
"""For each further sort, the roles that it serves, and how it is found from one of those."""
_NAMED = {"redis": "redis-server", "web-server": WEB_SERVER}


def in_roles(family: Sequence[Process], roles: Sequence[str]) -> list[Process]:
    return list(_from_each(family, lambda each: [each] if role_of(each) in roles else []))


def victims(sort: str, family: Sequence[Process]) -> list[Process]:
    """Lists those of the family that are of this sort, and have something to lose just now."""
    if sort in ROLES:
        return in_roles(family, [sort])
    if sort in _ABOVE:
        roles, find = _ABOVE[sort]
        return [each for each in _from_each(in_roles(family, roles), find) if each in family]
    if not in_roles(family, PROGRAMS):
        return []
    return list(_from_each(family, lambda each: [each] if each.name() == _NAMED[sort] else []))


def _from_each(processes: Iterable[Process], find: Above) -> Iterator[Process]:
    for process in processes:
        with suppress(psutil.Error, OSError, IndexError):  # it, or one above it, has just ended
            yield from find(process)
