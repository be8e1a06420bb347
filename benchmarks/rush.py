"""A class hands in right, wrong and endless work on real problems of each kind, to `serve`.

It finds where the CPU goes, what one flooding student does to the others' waits, and how many cores
a class needs.
"""

import argparse
import math
import random
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.class_work import EXERCISES, Exercise
from benchmarks.common import at_least, at_most, print_machine
from benchmarks.cpu_accounts import STUDENTS_SIDE, Account, Meter
from core.db.grading import Diagnosis, Run, Submission
from core.results.report import Verdict
from tests.support.rig import Rig, running
from tests.support.waiting import wait_for

RIGHT, WRONG, ENDLESS = Verdict.ACCEPTED, Verdict.WRONG_ANSWER, Verdict.TIME_LIMIT
MIX = (RIGHT, WRONG, ENDLESS, RIGHT, RIGHT)
SECONDS_APART = 6
SHORTEST_WAIT = 2
"""A shorter wait counts as this long, since it varies by half from one run to the next."""
IDLE_CORES = 0.1
CLASS_SIZES = (50, 200, 800, 2000)
USABLE_SHARE = 0.8
WHERE_IT_COUNTS = """\
Time is counted by the process that uses it, whatever it is used for. So in extra schedules and in
diagnosis, scripts and JVMs count for the students (with the reference, where it is run), and the
slot's own work for Mapgrade. Warming a spare counts as the framework's, even if it is never used.
Jailed Python that is soon over counts as Mapgrade's, since most of it is Python's start.
So does all that sampling misses, though some of that is the JVMs'."""


class Upload(NamedTuple):
    at: float
    student: int
    problem_id: int
    verdict: Verdict


Seconds = Mapping[Account, float]


class Cost(NamedTuple):
    """The CPU time of one submission, up to its verdict and after it."""

    grading: Seconds
    afterwards: Seconds

    @property
    def total(self) -> float:
        return sum(self.grading.values()) + sum(self.afterwards.values())

    def __str__(self) -> str:
        return " + ".join(f"{sum(part.values()):.1f}" for part in self)


def class_uploads(students: int, problems: int) -> list[Upload]:
    """Gives each student one upload. Twenty students cover the whole mix on four problems."""
    rng = random.Random(1)
    return [
        Upload(
            at=rng.uniform(0, students * SECONDS_APART),
            student=number + 1,
            problem_id=number % problems + 1,
            verdict=MIX[number % len(MIX)],
        )
        for number in range(students)
    ]


def flood(student: int, loops: int) -> list[Upload]:
    """Gives endless loops that all come at the start, so that they are ahead of everybody."""
    return [Upload(0, student, 1, ENDLESS)] * loops


class Rush:
    """Sends uploads to a running server, and measures what they cost."""

    def __init__(self, rig: Rig, exercises: Sequence[Exercise], meter: Meter) -> None:
        self._rig, self._exercises, self._meter = rig, exercises, meter
        self._rounds = 0

    def send(self, uploads: Sequence[Upload], awaited: Sequence[Upload]) -> dict[Upload, float]:
        """Sends each upload at its time. Gives the awaited ones' seconds to their final verdict."""
        self._rounds += 1
        started, ids = time.monotonic(), {}
        for number, upload in enumerate(sorted(uploads)):
            exercise = self._exercises[upload.problem_id - 1]
            # A student's files are the same in each round, but for a comment.
            files = exercise.files(upload.verdict, upload.student, f"{self._rounds} {number}")
            time.sleep(max(0, started + upload.at - time.monotonic()))
            reply = self._rig.submit(upload.student, files, problem_id=upload.problem_id)
            ids[upload] = reply.raise_for_status().json()["id"]
        return {each: self._wait_of(ids[each], each.verdict) for each in awaited}

    def warm_up(self) -> None:
        """Has both slots of each lane grade, or the first round would pay for cold JVMs."""
        for problem_id in range(1, len(self._exercises) + 1):
            pair = [Upload(0, student, problem_id, RIGHT) for student in (1, 2)]
            self.send(pair, pair)
        self.settle()

    def cost_alone(self, problem_id: int, verdict: Verdict) -> Cost:
        upload = Upload(0, 1, problem_id, verdict)
        self.send([upload], [upload])
        return Cost(self._meter.lap(), self.settle())

    def settle(self) -> dict[Account, float]:
        """Waits until hints are found and spares are warm. Gives the CPU since the last lap."""
        wait_for(lambda: not self._rig.unfinished(Diagnosis), 1800, every=0.5)
        totals = self._meter.lap()
        for _ in range(60):
            time.sleep(2)
            lap = self._meter.lap()
            totals = {account: totals[account] + lap[account] for account in totals}
            if sum(lap.values()) < 2 * IDLE_CORES:
                break
        return totals

    def _wait_of(self, submission_id: int, verdict: Verdict) -> float:
        def finished() -> float | None:
            with self._rig.services.session() as db:
                submission = db.get_one(Submission, submission_id)
                run: Run = submission.run
                if not run.is_finished or run.finished_at is None:
                    return None
                assert run.verdict is verdict, (submission_id, run.verdict, verdict)
                assert run.repeated_submission_id is None
                return (run.finished_at - submission.created_at).total_seconds()

        seconds = wait_for(finished, 3600, every=0.25)
        assert seconds
        return seconds


def print_cores(costs: dict[str, tuple[Cost, Cost]]) -> None:
    sizes = " | ".join(f"{size:,} students" for size in CLASS_SIZES)
    print(f"\n| Problem | Right, CPU s | Wrong, CPU s | {sizes} |")
    print("| --- " * (3 + len(CLASS_SIZES)) + "|")
    for slug, (right, wrong) in costs.items():
        each_student = right.total + 2 * wrong.total
        cores = (math.ceil(size * each_student / 3600 / USABLE_SHARE) for size in CLASS_SIZES)
        print(f"| `{slug}` | {right} | {wrong} | {' | '.join(map(str, cores))} |")
    print(
        "\nThe cores that keep up if, within one hour, every student hands in one right submission "
        "and two that are\nwrong on the sample, and none loops. Cores are like this machine's, "
        f"are {USABLE_SHARE:.0%} busy, and have a slot each.\nThe seconds are the whole server's, "
        "up to the verdict + after it (diagnosis, and warming the next spare)."
    )


def students_share(*parts: Seconds) -> float:
    theirs = sum(part[account] for part in parts for account in STUDENTS_SIDE)
    return theirs / sum(sum(part.values()) for part in parts)


def report_shares(totals: Seconds) -> bool:
    whole = sum(totals.values())
    print(f"\n{'':<74}{'CPU s':>8}{'share':>8}")
    for account, seconds in totals.items():
        side = "students" if account in STUDENTS_SIDE else "Mapgrade"
        print(f"{side:<10}{account.value:<64}{seconds:>8.1f}{seconds / whole:>8.1%}")
    print(WHERE_IT_COUNTS)
    return at_least("share of students' programs and the frameworks", students_share(totals), 0.9)


def report_waits(
    calm: dict[Upload, float], flooded: dict[Upload, float], slugs: Sequence[str]
) -> bool:
    print(f"\n{'seconds from upload to verdict':<44}{'calm':>8}{'flooded':>9}{'ratio':>7}")
    growths = []
    for upload in sorted(calm):
        before, after = calm[upload], flooded[upload]
        growths.append(after / max(before, SHORTEST_WAIT))
        what = f"{slugs[upload.problem_id - 1]}, {upload.verdict}"
        print(f"{what:<44}{before:>8.1f}{after:>9.1f}{after / before:>7.2f}")
    claim = f"worst growth of a wait, where a calm one counts as {SHORTEST_WAIT} s or more"
    return at_most(claim, max(growths), 1.5)


def measure_alone(rush: Rush, slugs: Sequence[str]) -> None:
    """Prints what one right and one wrong submission cost on each problem, and the cores needed."""
    costs = {
        slug: (rush.cost_alone(number, RIGHT), rush.cost_alone(number, WRONG))
        for number, slug in enumerate(slugs, 1)
    }
    print_cores(costs)
    share = students_share(*(cost.grading for pair in costs.values() for cost in pair))
    print(f"Students' share up to these verdicts, where no loop or spare swells it: {share:.2f}")


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=20)
    parser.add_argument("--loops", type=int, default=20, help="how many the flooder sends")
    parser.add_argument("--kinds", nargs="+", choices=EXERCISES, default=list(EXERCISES))
    parser.add_argument("--small", action="store_true", help="leave out the large datasets")
    parser.add_argument("--no-table", action="store_true", help="leave out the table of cores")
    options = parser.parse_args()
    print_machine()
    exercises = [EXERCISES[kind] for kind in options.kinds]
    slugs = [each.slug for each in exercises]
    uploads, flooder = class_uploads(options.students, len(exercises)), options.students + 1
    with tempfile.TemporaryDirectory() as name, closing(Meter()) as meter:
        folder = Path(name)
        problems = [e.without_large_data(folder) if options.small else e.problem for e in exercises]
        with running(folder, problems, flooder) as rig:
            rush = Rush(rig, exercises, meter)
            rush.warm_up()
            if not options.no_table:
                measure_alone(rush, slugs)
            calm = rush.send(uploads, uploads)
            is_lean = report_shares(rush.settle())
            flooded = rush.send([*flood(flooder, options.loops), *uploads], uploads)
    return report_waits(calm, flooded, slugs) and is_lean


if __name__ == "__main__":
    sys.exit(not main())
