"""Times a submission and publishing, alone and then beside one busy program for each core."""

import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks.common import at_most, run_parts
from core.db.grading import ProblemVersion, Run
from core.results.report import Verdict
from problems.loader import LIBRARY, load_folder
from problems.problem import Problem
from tests.support.rig import Rig, running
from tests.support.waiting import wait_for

PROBLEM = LIBRARY / "strike-rate"
ROUNDS = 5
MOST_TIMES_AS_LONG = 3
# It ends with the benchmark, even one that is killed.
_BUSY = "import os, sys\nwhile os.getppid() == int(sys.argv[1]): sum(range(100_000))"

_numbers = itertools.count()
Seconds = dict[str, float]


@contextmanager
def busy_programs() -> Iterator[None]:
    """Runs one for each core, each in its own session, which gives it most where Linux can."""
    with ExitStack() as stack:
        for _ in os.sched_getaffinity(0):
            command = [sys.executable, "-c", _BUSY, str(os.getpid())]
            program = stack.enter_context(subprocess.Popen(command, start_new_session=True))
            stack.callback(program.kill)
        yield


def _submit(rig: Rig, problem: Problem) -> Seconds:
    """Hands in a right solution that no earlier result can stand for."""

    def run() -> Run:
        with rig.services.session() as db:
            return db.query(Run).filter_by(submission_id=submission_id).one()

    comment = b"# %d\n" % next(_numbers)
    scripts = {role: text + comment for role, text in problem.reference.items()}
    started = time.perf_counter()
    submission_id = rig.submit(1, scripts).raise_for_status().json()["id"]
    wait_for(lambda: run().passed, 600, every=0.02)
    sample = time.perf_counter() - started
    assert wait_for(lambda: run().verdict, 600, every=0.1) is Verdict.ACCEPTED
    return {"the sample": sample, "all datasets": time.perf_counter() - started}


def _verify(rig: Rig, _: Problem) -> Seconds:
    """Verifies the problem as an instructor's own, whose data no cache holds."""
    started = time.perf_counter()
    with rig.services.session() as db:
        first = db.get_one(ProblemVersion, 1)
        same = {key: getattr(first, key) for key in ("problem_id", "title", "files", "outline")}
        version = ProblemVersion(**same)
        db.add(version)
        rig.services.queue.commit_and_send(db, version)
        wait_for(lambda: not rig.unfinished(ProblemVersion), 3600, every=0.5)
        db.refresh(version)
        assert version.is_sound, version.error or version.steps
    return {"publishing": time.perf_counter() - started}


def _compare(measure: Callable[[Rig, Problem], Seconds], rounds: int, warm_ups: int) -> bool:
    """Takes turns between the two conditions, so that a slow spell falls on both alike."""
    problem = load_folder(PROBLEM)
    alone, beside = list[Seconds](), list[Seconds]()
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), problem, 1) as rig:
        for _ in range(warm_ups):
            _submit(rig, problem)
        timed = partial(measure, rig, problem)
        for _ in range(rounds):
            alone.append(timed())
            with busy_programs():
                beside.append(timed())
    met = []
    for name in alone[0]:
        usual, loaded = (statistics.median(each[name] for each in runs) for runs in (alone, beside))
        print(f"{name}: {usual:.2f} s alone, {loaded:.2f} s beside busy programs")
        met.append(at_most(f"{name}, beside over alone", loaded / usual, MOST_TIMES_AS_LONG))
    return all(met)


def submission() -> bool:
    return _compare(_submit, ROUNDS, warm_ups=2)  # one for each slot of a lane


def publishing() -> bool:
    return _compare(_verify, rounds=1, warm_ups=0)  # its slot grades no submission


if __name__ == "__main__":
    sys.exit(not run_parts(submission, publishing))
