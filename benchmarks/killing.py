"""Kills the processes that a benchmark has started, and no others."""

import os
import random
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from sqlalchemy import text

from tests.support.rig import Rig

SEARCH_SECONDS = 120


def _has(process: psutil.Process, words: str) -> bool:
    return words in " ".join(process.cmdline()) and process.name() != "bwrap"


def _is_jailed(process: psutil.Process) -> bool:
    return os.readlink(f"/proc/{process.pid}/ns/pid") != os.readlink("/proc/self/ns/pid")


def _is_programs_jvm(process: psutil.Process) -> bool:
    return process.name() == "java" and "Driver" not in process.cmdline()


def _is_sparks_jvm(process: psutil.Process) -> bool:
    return _is_programs_jvm(process) and _has(process, "spark")


def _is_jailed_python(process: psutil.Process) -> bool:
    return process.name().startswith("python") and _is_jailed(process)


def _is_beside_spark(process: psutil.Process) -> bool:
    jail = next((each for each in process.parents() if each.name() == "bwrap"), None)
    return jail is not None and any(map(_is_sparks_jvm, jail.children(recursive=True)))


def _is_busy(process: psutil.Process) -> bool:
    return any(
        Path(f"/proc/{process.pid}/task/{thread.id}/stat").read_text().rpartition(") ")[2][0] == "R"
        for thread in process.threads()
    )


VICTIMS: dict[str, Callable[[psutil.Process], bool]] = {
    "worker": lambda p: _has(p, "-m mapgrade worker"),
    "portal": lambda p: _has(p, "mapgrade.web"),
    "redis": lambda p: _has(p, "redis-server"),
    "jailed": _is_jailed,
    "script": lambda p: _is_jailed_python(p) and _is_busy(p) and not _is_beside_spark(p),
    "java": lambda p: p.name() == "java",
    "program-jvm": lambda p: _is_programs_jvm(p) and not _is_sparks_jvm(p) and _is_busy(p),
    "spark-jvm": lambda p: _is_sparks_jvm(p) and _is_busy(p),
    "spark-python": lambda p: _is_jailed_python(p) and _is_busy(p) and _is_beside_spark(p),
    "spare": lambda p: _is_programs_jvm(p) and not _is_busy(p),
    "everything": lambda p: True,
}
"""How each sort of victim is known. A JVM that does nothing is taken for a spare."""


class Killer:
    """Ends parts of a rig: only processes that it started, and connections to its database."""

    def __init__(self, rig: Rig, seed: int) -> None:
        self.rig, self.rng, self.kills = rig, random.Random(seed), Counter[str]()
        self.misses = Counter[str]()
        self._postgres: subprocess.Popen[bytes] | None = None

    def kill(self, sort: str, make_work: Callable[[], bool]) -> None:
        """Kills one victim of a sort, or notes that it found none.

        While there is none it keeps calling `make_work`, which says whether one may still come.
        """
        if sort == "connections":
            self._cut_connections()
        elif sort == "postgres":
            self._kill_and_start_postgres()
        else:
            give_up = time.monotonic() + SEARCH_SECONDS
            while not self._kill_one(sort):
                if not make_work() or time.monotonic() > give_up:
                    self.misses[sort] += 1
                    return
                time.sleep(0.02)
        self.kills[sort] += 1
        time.sleep(0.3)

    def has_recovered(self) -> bool:
        """On a busy machine, a killed daemon may take a while to end."""
        for daemon in self.rig.daemons:
            daemon.start()
        return self.rig.is_healthy()

    def close(self) -> None:
        """Stops the PostgreSQL server, if it is one that was started here."""
        if self._postgres:
            self._postgres.send_signal(signal.SIGINT)  # it does not wait for its clients
            self._postgres.wait()

    def _kill_one(self, sort: str) -> bool:
        family = [each for daemon in self.rig.daemons for each in daemon.family()]
        has_killed = False
        for process in self.rng.sample(family, len(family)):
            with suppress(psutil.Error, OSError):
                if process.status() != psutil.STATUS_ZOMBIE and VICTIMS[sort](process):
                    process.kill()
                    has_killed = True
                    if sort != "everything":
                        break
        return has_killed

    def _cut_connections(self) -> None:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        with self.rig.services.session() as db:
            db.execute(
                text(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
            )

    def _kill_and_start_postgres(self) -> None:
        """Kills the server that is this process's child, with all its own, and starts it again."""
        (server,) = (each for each in psutil.Process().children() if each.name() == "postgres")
        command, user, folder = server.cmdline(), server.uids().real, Path(server.cwd()).parent
        server.suspend()  # or it would see its children die, and start others
        family = [server, *server.children(recursive=True)]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if self._postgres:
            self._postgres.wait()
        psutil.wait_procs(family, timeout=10)
        time.sleep(self.rng.uniform(1, 8))  # sometimes for longer than a lease
        quiet = subprocess.DEVNULL
        self._postgres = subprocess.Popen(
            command, user=user, cwd=folder, stdout=quiet, stderr=quiet
        )
