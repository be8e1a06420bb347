"""Kills parts of a running portal while students submit, and holds the verdicts to a calm run's."""

import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx2
import psutil
from sqlalchemy import select, text
from sqlalchemy.orm import selectinload

from benchmarks.common import print_machine, target
from core.db.grading import Run, Submission
from core.db.work import WorkState
from core.results.report import Verdict
from problems.problem import Problem
from tests.support.postgres import running_postgres
from tests.support.rig import Rig, problem_in, running
from tests.support.waiting import wait_for

STUDENTS = 40
LEASE = {"lease_seconds": "5"}
_FAULTS = {
    "": "",
    "reducer.py": "print('extra')",
    "mapper.py": "raise ValueError",
    "memory": "hog = bytearray(1 << 30)",
    "syntax": "if",
}
Outcome = tuple[Verdict | None, str]


def solutions(problem: Problem, count: int) -> list[dict[str, bytes]]:
    """Makes solutions that all differ. Every other one is right."""
    made = []
    for number in range(count):
        fault = list(_FAULTS)[number % 2 and 1 + number // 2 % 4]
        scripts, role = problem.reference, "reducer.py" if fault == "reducer.py" else "mapper.py"
        scripts[role] += f"\n{_FAULTS[fault]}\n# {number}\n".encode()
        made.append(scripts)
    return made


class Killer:
    """Ends parts of a rig: only processes that it started, and connections to its database."""

    def __init__(self, rig: Rig, seed: int) -> None:
        self.rig, self.rng, self.kills = rig, random.Random(seed), Counter[str]()

    def kill(self, kind: str) -> None:
        victims = [] if kind == "connections" else wait_for(lambda: self._victims(kind), 60)
        for victim in (
            victims if kind == "everything" else self.rng.sample(victims, len(victims))[:1]
        ):
            with suppress(psutil.NoSuchProcess):
                victim.kill()
        if kind == "connections":
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            with self.rig.services.session() as db:
                db.execute(
                    text(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
                )
        self.kills[kind] += 1
        time.sleep(0.3)

    def has_recovered(self) -> bool:
        """On a busy machine, a killed daemon may take a while to end."""
        for daemon in self.rig.daemons:
            daemon.start()
        return self.rig.is_healthy()

    def _victims(self, kind: str) -> list[psutil.Process]:
        word = {"worker": "-m mapgrade worker", "portal": "mapgrade.web", "redis": "redis-server"}
        word["script"] = "/job/"
        found = []
        for process in (each for daemon in self.rig.daemons for each in daemon.family()):
            with suppress(psutil.Error):
                is_meant = (
                    word[kind] in " ".join(process.cmdline()) and process.name() != "bwrap"
                    if kind in word
                    else process.name() == kind
                )
                if is_meant or kind == "everything":
                    found.append(process)
        return found


def outcomes(rig: Rig, scripts: list[dict[str, bytes]], kills: list[str]) -> list[Outcome]:
    """Submits each of `scripts` amid kills. Raises unless each gets one submission and result."""
    killer, turns = Killer(rig, 11), threading.Semaphore(0 if kills else len(scripts))

    def upload(number: int) -> int:
        turns.acquire()
        return wait_for(lambda: _acknowledged(rig, number, scripts[number]), 200)

    with ThreadPoolExecutor(4) as pool:
        uploads = pool.map(upload, range(len(scripts)))
        try:
            for kind in kills:
                turns.release(-(-len(scripts) // len(kills)))
                pause = killer.rng.uniform(0, 3)
                if kind != "script":  # a script would be over by then
                    time.sleep(pause)
                killer.kill(kind)
                wait_for(killer.has_recovered)
        finally:
            turns.release(len(scripts))
        ids = list(uploads)
    wait_for(lambda: not rig.unfinished(Run), 900)
    with rig.services.session() as db:
        stored = {
            s.id: s for s in db.scalars(select(Submission).options(selectinload(Submission.runs)))
        }
    assert sorted(ids) == sorted(stored)  # none is lost, and none was made twice
    assert all([run.state for run in each.runs] == [WorkState.DONE] for each in stored.values())
    for number, sent in zip(ids, scripts, strict=True):
        assert {r: rig.services.blobs.read(b) for r, b in stored[number].scripts.items()} == sent
    retried = sum(each.run.faults > 0 for each in stored.values())
    print(f"{len(stored)} stored, {retried} retried, kills: {dict(killer.kills)}", flush=True)
    return [(stored[number].run.verdict, stored[number].run.passed) for number in ids]


def _acknowledged(rig: Rig, number: int, scripts: Mapping[str, bytes]) -> int:
    """Submits, and returns the submission's id, or 0 if no answer came. All tries share a key."""
    with suppress(httpx2.TransportError):
        reply = rig.submit(number % STUDENTS + 1, scripts, key=f"upload {number}")
        if reply.status_code == 201:
            return int(reply.json()["id"])
    return 0


def main() -> bool:
    print_machine()
    rng, met = random.Random(3), True
    usual = ["worker", "worker", "java", "script", "redis", "portal", "everything"]
    with tempfile.TemporaryDirectory() as folder, running_postgres() as new_database:
        scripts = solutions(problem := problem_in(Path(folder)), 200)
        with running(Path(folder, "calm"), problem, STUDENTS) as rig:
            calm = outcomes(rig, scripts, [])
        print(dict(Counter(str(verdict) for verdict, _ in calm)))
        for name, url, kinds in (
            ("SQLite", None, usual * 5),
            ("PostgreSQL", new_database(), [*usual, "connections"] * 5),
        ):
            with running(Path(folder, name), problem, STUDENTS, url, **LEASE) as rig:
                found = outcomes(rig, scripts, rng.sample(kinds, len(kinds)))
            differing = sum(a != b for a, b in zip(calm, found, strict=True))
            met &= target(f"{name}: verdicts unlike the calm run's, none", differing, not differing)
    return met


if __name__ == "__main__":
    sys.exit(not main())
