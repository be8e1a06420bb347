"""Kills the processes that a benchmark has started, and no others."""

import random
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil
from sqlalchemy import text

from benchmarks.victims import PROGRAMS, in_roles, victims
from tests.support.rig import Rig

SEARCH_SECONDS = 120
OF_POSTGRES = ("postgres", "connections")


class Killer:
    """Ends parts of a rig: only processes that it started, and connections to its database."""

    def __init__(self, rig: Rig, seed: int) -> None:
        self.rig, self.rng, self.kills = rig, random.Random(seed), Counter[str]()
        self._postgres: subprocess.Popen[bytes] | None = None
        self._whole_parts = {
            "everything": lambda: _kill_all(self._family()),
            "postgres": self._kill_and_start_postgres,
            "connections": self._cut_connections,
        }

    def kill(self, sort: str, make_work: Callable[[], object]) -> None:
        """Kills one victim of a sort, and calls `make_work` for as long as there is none.

        If none comes, `kills` shows that.
        """
        give_up = time.monotonic() + SEARCH_SECONDS
        while not self._kill_one(sort):
            if time.monotonic() > give_up:
                return
            self.start_daemons()
            make_work()
            time.sleep(0.03)
        self.kills[sort] += 1

    def start_daemons(self) -> None:
        """Starts those that have ended, as a service manager would."""
        for daemon in self.rig.daemons:
            daemon.start()

    def has_recovered(self) -> bool:
        self.start_daemons()
        return self.rig.is_healthy()

    def close(self) -> None:
        """Stops the PostgreSQL server, if it is one that was started here."""
        if self._postgres:
            self._postgres.send_signal(signal.SIGINT)  # it does not wait for its clients
            self._postgres.wait()

    def _family(self) -> list[psutil.Process]:
        return [each for daemon in self.rig.daemons for each in daemon.family()]

    def _kill_one(self, sort: str) -> bool:
        if sort not in self._whole_parts:
            found = victims(sort, self._family())
            return bool(found) and _kill_all([self.rng.choice(found)])
        if not in_roles(self._family(), PROGRAMS):
            return False
        self._whole_parts[sort]()
        return True

    def _cut_connections(self) -> None:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        with self.rig.services.session() as db:
            db.execute(
                text(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
            )

    def _kill_and_start_postgres(self) -> None:
        """Kills the rig's server, which must be this process's child, and starts it again."""
        with self.rig.services.session() as db:
            data = Path(db.execute(text("SHOW data_directory")).scalar_one())
        pid = int((data / "postmaster.pid").read_text().split()[0])
        (server,) = (each for each in psutil.Process().children() if each.pid == pid)
        command, user = server.cmdline(), server.uids().real
        server.suspend()  # or it would see its children die, and start others
        family = [server, *server.children(recursive=True)]
        _kill_all(family)
        if self._postgres:
            self._postgres.wait()
        psutil.wait_procs(family, timeout=10)
        time.sleep(self.rng.uniform(1, 7))  # sometimes for longer than a lease
        quiet = subprocess.DEVNULL
        self._postgres = subprocess.Popen(
            command, user=user, cwd=data.parent, stdout=quiet, stderr=quiet
        )


def _kill_all(processes: Sequence[psutil.Process]) -> bool:
    """Sends SIGKILL to each that still runs, and says whether any did."""
    has_killed = False
    for process in processes:
        with suppress(psutil.NoSuchProcess):  # also if its id has gone to another
            if process.status() != psutil.STATUS_ZOMBIE:
                process.kill()
                has_killed = True
    return has_killed
