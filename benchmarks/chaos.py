"""Kills parts of a running portal while students submit, and holds the verdicts to a calm run's."""

import argparse
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx2
from sqlalchemy import select

from benchmarks.class_work import EXERCISES, Files
from benchmarks.common import print_machine, target
from benchmarks.killing import Killer
from core.db.grading import Run, Submission
from core.db.tryouts import Tryout
from core.db.work import WorkState
from core.results.report import Verdict
from core.results.tryout import TryoutAnswer
from portal.credentials.sessions import COOKIE
from portal.web.csrf import csrf_token
from portal.web.hidden_fields import CSRF_TOKEN
from problems.problem import Problem
from tests.support.postgres import running_postgres
from tests.support.rig import Rig, problem_in, running
from tests.support.waiting import wait_for

LEASE = {"lease_seconds": "5"}
TRYOUT_EVERY = 5
_FAULTS = {
    "": "",
    "reducer.py": "print('extra')",
    "mapper.py": "raise ValueError",
    "memory": "hog = bytearray(1 << 30)",
    "syntax": "if",
}
_DAWDLING = b"for _ in range(3_000_000): pass\n"
"""Keeps a script running for long enough to be found and killed."""
_VERDICTS = (Verdict.ACCEPTED, Verdict.WRONG_ANSWER, Verdict.ACCEPTED, Verdict.RUNTIME_ERROR)
_OF_THE_SERVER = ("worker", "worker", "jailed", "redis", "portal", "everything")
_OF_A_KIND = {
    "streaming": ("script", "java"),
    "mrjob": ("jailed",),
    "java": ("program-jvm", "spare"),
    "spark": ("spark-jvm", "spark-python", "spare"),
}
_NEEDED_KIND = {"program-jvm": "java", "spark-jvm": "spark", "spark-python": "spark"}
"""The kind of job without which there is no such victim."""


class Work(NamedTuple):
    """One student's submission."""

    files: Files
    problem_id: int = 1
    is_tried: bool = False
    """Its student also runs it as a tryout."""


class Outcome(NamedTuple):
    verdict: Verdict | None
    passed: str
    tryout: object
    """How its tryout was stopped, and what it printed."""


def solutions(problem: Problem, count: int) -> list[Files]:
    """Makes solutions of `word-count` that all differ. Every other one is right."""
    made = []
    for number in range(count):
        fault = list(_FAULTS)[number % 2 and 1 + number // 2 % 4]
        scripts, role = problem.reference, "reducer.py" if fault == "reducer.py" else "mapper.py"
        scripts[role] += f"\n{_FAULTS[fault]}\n# {number}\n".encode()
        made.append(scripts)
    return made


def class_work(folder: Path, kinds: Sequence[str], count: int) -> tuple[list[Problem], list[Work]]:
    """Makes a problem of each kind, and work for them in a seeded order. Streaming gets most."""
    problems, work = list[Problem](), list[Work]()
    each_other = max(2, count // 10)
    for kind in kinds:
        if kind == "streaming":
            problems.append(problem_in(folder))
            made = solutions(problems[-1], max(2, count - each_other * (len(kinds) - 1)))
            for files in made:
                files["reducer.py"] += _DAWDLING
        else:
            problems.append(EXERCISES[kind].without_large_data(folder))
            made = [EXERCISES[kind].files(_VERDICTS[n % 4], n) for n in range(each_other)]
        work += [Work(f, len(problems), n % TRYOUT_EVERY == 0) for n, f in enumerate(made)]
    return problems, random.Random(5).sample(work, len(work))


class _Class:
    """Students who each upload when they are let, and go on trying until they get an answer."""

    def __init__(self, rig: Rig, work: Sequence[Work]) -> None:
        self._rig, self._work = rig, work
        self._turns = [threading.Event() for _ in work]
        self._on_their_way: set[int] = set()

    def let(self, count: int, problem_id: int | None = None) -> None:
        """Lets the next few upload, or the next few whose work is for this problem."""
        waiting = [
            number
            for number, each in enumerate(self._work)
            if not self._turns[number].is_set() and problem_id in (None, each.problem_id)
        ]
        for number in waiting[:count]:
            self._on_their_way.add(number)
            self._turns[number].set()

    def is_served(self) -> bool:
        rig = self._rig
        return not (self._on_their_way or rig.unfinished(Run) or rig.unfinished(Tryout))

    def keep_busy(self, problem_id: int | None) -> bool:
        """Lets one more upload if the server has nothing to do. Says whether it then has work."""
        if self.is_served():
            self.let(1, problem_id)
        return not self.is_served()

    def hand_in(self, number: int) -> int:
        """Waits for this student's turn, and gives the submission's id."""
        self._turns[number].wait()
        submission_id = wait_for(lambda: self._acknowledged(number), 200, every=0.2)
        if self._work[number].is_tried:
            wait_for(lambda: self._starts_tryout(number + 1, submission_id), 200, every=0.2)
        self._on_their_way.discard(number)
        return submission_id

    def repeat_failed_tryouts(self, ids: list[int]) -> None:
        """Presses again, as the page asks: after a fault, a tryout is given up and not retried."""
        with self._rig.services.session() as db:
            failed = set(db.scalars(select(Tryout.submission_id).filter_by(state=WorkState.FAILED)))
        for submission_id in failed:
            wait_for(partial(self._starts_tryout, ids.index(submission_id) + 1, submission_id))

    def _acknowledged(self, number: int) -> int:
        """Submits, and returns the submission's id, or 0 if no answer came. Tries share a key."""
        work = self._work[number]
        with suppress(httpx2.TransportError):
            reply = self._rig.submit(number + 1, work.files, f"upload {number}", work.problem_id)
            if reply.status_code == 201:
                return int(reply.json()["id"])
        return 0

    def _starts_tryout(self, student: int, submission_id: int) -> bool:
        with suppress(httpx2.TransportError):
            reply = self._rig.http.post(
                f"/submissions/{submission_id}/tryouts",
                data={CSRF_TOKEN: csrf_token(str(student))},
                headers={"Cookie": f"{COOKIE}={student}"},
            )
            return reply.status_code == 303
        return False


def outcomes(
    rig: Rig, work: Sequence[Work], kills: Sequence[str], kinds: Sequence[str] = ("streaming",)
) -> list[Outcome]:
    """Submits all the work amid kills. Raises unless each gets one submission and one result."""
    students = _Class(rig, work)
    with closing(Killer(rig, 11)) as killer, ThreadPoolExecutor(len(work)) as pool:
        uploads = pool.map(students.hand_in, range(len(work)))
        try:
            for sort in kills:
                needed = _NEEDED_KIND.get(sort)
                problem_id = kinds.index(needed) + 1 if needed else None
                students.let(1, problem_id)
                students.let(len(work) // (2 * len(kills)))
                if sort != "script":  # a script would be over by then
                    time.sleep(killer.rng.uniform(0, 3))
                killer.kill(sort, partial(students.keep_busy, problem_id))
                wait_for(killer.has_recovered)
        finally:
            students.let(len(work))
        ids = list(uploads)
        wait_for(students.is_served, 1800, every=0.5)
        students.repeat_failed_tryouts(ids)
        wait_for(students.is_served, 1800, every=0.5)
        print(f"kills: {dict(killer.kills)}; no victim was found for: {dict(killer.misses)}")
        assert set(killer.kills) == set(kills), "Some sort was never killed. Send more work."
        return _stored_outcomes(rig, work, ids)


def _stored_outcomes(rig: Rig, work: Sequence[Work], ids: list[int]) -> list[Outcome]:
    found = []
    with rig.services.session() as db:
        stored = {each.id: each for each in db.scalars(select(Submission))}
        assert sorted(ids) == sorted(stored)  # none is lost, and none was made twice
        tryouts = {each.submission_id: each for each in db.scalars(select(Tryout).order_by("id"))}
        for number, sent in zip(ids, work, strict=True):
            submission = stored[number]
            assert [run.state for run in submission.runs] == [WorkState.DONE]
            kept = sorted(map(rig.services.blobs.read, submission.scripts.values()))
            assert kept == sorted(sent.files.values())
            tried = _answer(tryouts[number]) if sent.is_tried else None
            found.append(Outcome(submission.run.verdict, submission.run.passed, tried))
        retried = sum(each.run.faults > 0 for each in stored.values())
    print(f"{len(stored)} stored, {retried} retried, {len(tryouts)} tryouts", flush=True)
    return found


def _answer(tryout: Tryout) -> object:
    assert tryout.answer, tryout.error
    answer = TryoutAnswer.model_validate_json(tryout.answer)
    return answer.stopped, answer.output


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("submissions", type=int, nargs="?", default=200)
    parser.add_argument("--rounds", type=int, default=3, help="how often each sort is killed")
    parser.add_argument("--kinds", nargs="+", choices=EXERCISES, default=list(EXERCISES))
    parser.add_argument("--only", choices=("SQLite", "PostgreSQL"), help="just this database")
    options = parser.parse_args()
    print_machine()
    rng, met, kinds = random.Random(3), True, options.kinds
    usual = [*_OF_THE_SERVER, *(sort for kind in kinds for sort in _OF_A_KIND[kind])]
    with tempfile.TemporaryDirectory() as folder, running_postgres() as new_database:
        problems, work = class_work(Path(folder), kinds, options.submissions)
        with running(Path(folder, "calm"), problems, len(work)) as rig:
            calm = outcomes(rig, work, [])
        print(dict(Counter(str(each.verdict) for each in calm)))
        for name, url, sorts in (
            ("SQLite", None, usual),
            ("PostgreSQL", new_database(), [*usual, "connections", "postgres"]),
        ):
            if options.only not in (None, name):
                continue
            kills = rng.sample(sorts * options.rounds, len(sorts) * options.rounds)
            with running(Path(folder, name), problems, len(work), url, **LEASE) as rig:
                found = outcomes(rig, work, kills, kinds)
            differing = [pair for pair in zip(calm, found, strict=True) if pair[0] != pair[1]]
            for before, after in differing:
                print(f"calm: {before}\nnow:  {after}")
            claim = f"{name}: verdicts and tryouts unlike the calm run's, none"
            met &= target(claim, len(differing), not differing)
    return met


if __name__ == "__main__":
    sys.exit(not main())
