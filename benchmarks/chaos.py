"""Kills parts of a running portal while students submit, and holds the verdicts to a calm run's."""

import argparse
import itertools
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from sqlalchemy import update

from benchmarks.chaos_class import STUDENTS, Class, Graded, Work
from benchmarks.class_work import EXERCISES, Files
from benchmarks.common import print_machine, target
from benchmarks.killing import OF_POSTGRES, Killer
from core.db.grading import CourseProblem, Diagnosis
from core.results.report import Verdict
from problems.problem import Problem
from tests.support.postgres import running_postgres
from tests.support.rig import Rig, problem_in, running
from tests.support.waiting import wait_for

LEASE = {"lease_seconds": "5"}
SORTS = {
    "streaming": "script shared-jail streaming-jvm forker checks web-server everything postgres",
    "mrjob": "script bubblewrap warden pool redis postgres",
    "java": "compiler java-jvm waiting-spare worker connections",
    "spark": "spark-jvm spark-python spark-worker slot",
    "scala": "compiler spark-jvm warming-spare",
}
"""What is killed in each round, while work of each kind runs. "scala" is Spark in Scala."""
KILLS_AT_A_TIME = 2
"""Then the work may end, as three kills of one job in a row are taken for the program's doing."""
_QUICK_KINDS = ("streaming", "mrjob")
_MOST_EXTRA_KILLS = 3
_SPARE_SECONDS = 10
"""How long an idle slot is given to start a spare, and to warm up Java's."""
_FAULTS = (
    ("mapper.py", ""),
    ("reducer.py", "print('extra')"),
    ("reducer.py", ""),
    ("mapper.py", "raise ValueError"),
    ("mapper.py", "hog = bytearray(1 << 30)"),
    ("mapper.py", "if"),
)
_DAWDLING = b"\nfor _ in range(2_000_000): pass\n"
"""Keeps a script running for long enough to be found and killed."""

Plan = Mapping[str, Sequence[str]]
"""The sorts of victim, in their order, by the kind of work that they are to interrupt."""


def class_work(folder: Path, kinds: Sequence[str]) -> tuple[list[Problem], list[Work]]:
    """Makes a problem for each kind, and right and wrong work. A kind's first is also tried out."""
    problems, work = dict[str, Problem](), list[Work]()
    for kind in kinds:
        name = "spark" if kind == "scala" else kind
        if name == "streaming":
            problems[name] = problem_in(folder)
        elif name not in problems:
            problems[name] = EXERCISES[name].without_large_data(folder)
        problem_id = list(problems).index(name) + 1
        for number, files in enumerate(_solutions(kind, problems[name])):
            work.append(Work(kind, problem_id, files, is_tried=number == 0))
    return list(problems.values()), work


def _solutions(kind: str, problem: Problem) -> Iterator[Files]:
    if kind == "streaming":
        for script, fault in _FAULTS:
            scripts = problem.reference
            scripts[script] += f"\n{fault}\n".encode()
            scripts["reducer.py"] += _DAWDLING
            yield scripts
    elif kind == "scala":
        (right,) = (each.scripts for each in problem.solutions() if "Traffic.scala" in each.scripts)
        yield dict(right)
        yield {name: text.replace(b" max ", b" min ") for name, text in right.items()}
    else:
        yield problem.reference
        for verdict in (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR):
            yield EXERCISES[kind].files(verdict, 0)


def graded_amid(rig: Rig, work: Sequence[Work], plan: Plan) -> tuple[list[Graded], Counter[str]]:
    """Hands work in for as long as the kills take. Gives its results, and the kills by sort.

    The work of a kind that the plan lacks is handed in once.
    """
    with closing(Killer(rig, 11)) as killer, closing(Class(rig)) as students:
        _open_problems(rig, up_to=0)
        for kind, its_work in itertools.groupby(work, lambda each: each.kind):
            choices = list(its_work)
            _open_problems(rig, up_to=choices[0].problem_id)
            if kind in plan:
                _interrupt(students, killer, choices, plan[kind])
                for _ in range(_MOST_EXTRA_KILLS):  # all may have met diagnoses and tryouts
                    if not students.has_been_interrupted(kind):
                        _interrupt(students, killer, choices, ["bubblewrap"])
            else:
                for each in choices:
                    students.hand_in(each)
        _await(killer, students.is_served)
        students.repeat_failed_tryouts()
        _await(killer, lambda: students.is_served() and not rig.unfinished(Diagnosis))
        return students.graded(), killer.kills


def _interrupt(students: Class, killer: Killer, work: Sequence[Work], sorts: Sequence[str]) -> None:
    """Kills a victim of each sort in turn, while students hand in this work, all of one kind."""
    kind, choices = work[0].kind, itertools.cycle(work)
    leave_idle_until = 0.0

    def make_work() -> None:
        nonlocal leave_idle_until
        if not students.is_served():
            leave_idle_until = time.monotonic() + idle_seconds
        elif time.monotonic() >= leave_idle_until:
            for each in itertools.islice(choices, 2 if kind in _QUICK_KINDS else 1):
                students.hand_in(each)

    for number, sort in enumerate(sorts, 1):
        idle_seconds = _SPARE_SECONDS if sort.endswith("spare") else 0
        leave_idle_until = time.monotonic() + idle_seconds
        make_work()
        # So that kills meet all parts of a run. These two come only at its start.
        if sort not in ("checks", "compiler"):
            time.sleep(killer.rng.uniform(0, 0.5 if kind in _QUICK_KINDS else 2))
        killer.kill(sort, make_work)
        _await(killer, lambda: True)
        if number % KILLS_AT_A_TIME == 0 or number == len(sorts):
            _await(killer, students.is_served)


def _await(killer: Killer, condition: Callable[[], bool]) -> None:
    wait_for(lambda: killer.has_recovered() and condition(), 600, every=0.2)


def _open_problems(rig: Rig, up_to: int) -> None:
    """Keeps later problems closed, since a spare for Spark would take a core all the while."""
    with rig.services.session.begin() as db:
        db.execute(update(CourseProblem).values(is_open=CourseProblem.id <= up_to))


def _plan(kinds: Sequence[str], rounds: int, has_postgres: bool) -> Plan:
    rng, plan = random.Random(3), {}
    for kind in kinds:
        sorts = [each for each in SORTS[kind].split() if has_postgres or each not in OF_POSTGRES]
        plan[kind] = rng.sample(sorts * rounds, len(sorts) * rounds)
    return plan


def _report(calm: list[Graded], graded: list[Graded], plan: Plan, kills: Counter[str]) -> bool:
    """Prints what was killed and what came of it, and says whether every target was met."""
    interrupted = Counter(each.work.kind for each in graded if each.was_interrupted)
    runs = Counter(each.work.kind for each in graded)
    print(f"{kills.total()} kills:", ", ".join(f"{sort} {kills[sort]}" for sort in sorted(kills)))
    print("runs interrupted:", ", ".join(f"{k} {interrupted[k]} of {runs[k]}" for k in plan))
    pairs = [(before, now) for now in graded for before in calm if before.work is now.work]
    differing = [(before, now) for before, now in pairs if before.result != now.result]
    for before, now in differing:
        print(f"{now.work.kind}\n  calm: {before.result}\n  now:  {now.result}")
    # No target, since a diagnosis stops when its time is up.
    print(f"runs with other hints: {sum(before.hints != now.hints for before, now in pairs)}")
    never_killed = {sort for sorts in plan.values() for sort in sorts} - set(kills)
    lacking: dict[str, Sequence[object]] = {
        "sorts of victim never killed": sorted(never_killed),
        "kinds with no run interrupted": [kind for kind in plan if not interrupted[kind]],
        "verdicts and tryouts unlike the calm run's": differing,
    }
    met = [target(f"{claim}, none", len(found), not found) for claim, found in lacking.items()]
    return all(met)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="how often each sort is killed")
    parser.add_argument("--kinds", nargs="+", choices=SORTS, default=list(SORTS))
    parser.add_argument("--only", choices=("SQLite", "PostgreSQL"), help="just this database")
    options = parser.parse_args()
    print_machine()
    kinds, met = [kind for kind in SORTS if kind in options.kinds], True
    with tempfile.TemporaryDirectory() as folder, running_postgres() as new_database:
        problems, work = class_work(Path(folder), kinds)

        def grade(name: str, url: str | None, plan: Plan) -> tuple[list[Graded], Counter[str]]:
            started = time.monotonic()
            with running(Path(folder, name), problems, STUDENTS, url, **LEASE) as rig:
                graded, kills = graded_amid(rig, work, plan)
            verdicts = Counter(str(each.result.verdict) for each in graded)
            print(f"\n{name}, in {time.monotonic() - started:.0f} s: {dict(verdicts)}", flush=True)
            return graded, kills

        calm, _ = grade("calm", None, {})
        for name, url in (("SQLite", None), ("PostgreSQL", new_database())):
            if options.only in (None, name):
                plan = _plan(kinds, options.rounds, has_postgres=url is not None)
                graded, kills = grade(name, url, plan)
                met &= _report(calm, graded, plan, kills)
    return met


if __name__ == "__main__":
    sys.exit(not main())
