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
from collections.abc import Sequence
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
Jailed Python that is soon over counts as Mapgrade's, since most of it is Python's start."""


class Upload(NamedTuple):
    at: float
    student: int
    problem_id: int
    verdict: Verdict


class Result(NamedTuple):
    wait: float
    """From the upload to the final verdict."""
    cpu_seconds: float


class Cost(NamedTuple):
    """The CPU seconds of one submission, up to its verdict and after it."""

    grading: float
    afterwards: float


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

    def send(self, uploads: Sequence[Upload], awaited: Sequence[Upload]) -> dict[Upload, Result]:
        """Sends each upload at its time, and waits for the verdicts of those that are awaited."""
        self._rounds += 1
        started, ids = time.monotonic(), {}
        for number, upload in enumerate(sorted(uploads)):
            exercise = self._exercises[upload.problem_id - 1]
            # A student's files are the same in each round, but for a comment.
            files = exercise.files(upload.verdict, upload.student, f"{self._rounds} {number}")
            time.sleep(max(0, started + upload.at - time.monotonic()))
            reply = self._rig.submit(upload.student, files, problem_id=upload.problem_id)
            ids[upload] = reply.raise_for_status().json()["id"]
        return {each: self._result(ids[each], each.verdict) for each in awaited}

    def cost_alone(self, problem_id: int, verdict: Verdict) -> Cost:
        upload = Upload(0, 1, problem_id, verdict)
        self.send([upload], [upload])
        return Cost(self._meter.seconds(), sum(self.settle().values()))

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

    def _result(self, submission_id: int, verdict: Verdict) -> Result:
        def finished() -> Result | None:
            with self._rig.services.session() as db:
                submission = db.get_one(Submission, submission_id)
                run: Run = submission.run
                if not run.is_finished or run.finished_at is None:
                    return None
                assert run.verdict is verdict, (submission_id, run.verdict, verdict)
                assert run.repeated_submission_id is None
                wait = run.finished_at - submission.created_at
                return Result(wait.total_seconds(), run.cpu_seconds)

        result = wait_for(finished, 3600, every=0.25)
        assert result
        return result


def print_cores(costs: dict[str, tuple[Cost, Cost]]) -> None:
    sizes = " | ".join(f"{size:,} students" for size in CLASS_SIZES)
    print(f"\n| Problem | Right, CPU s | Wrong, CPU s | {sizes} |")
    print("| --- " * (3 + len(CLASS_SIZES)) + "|")
    for slug, (right, wrong) in costs.items():
        each_student = sum(right) + 2 * sum(wrong)
        cores = (math.ceil(size * each_student / 3600 / USABLE_SHARE) for size in CLASS_SIZES)
        seconds = " | ".join(f"{c.grading:.1f} + {c.afterwards:.1f}" for c in (right, wrong))
        print(f"| `{slug}` | {seconds} | {' | '.join(map(str, cores))} |")
    print(
        "\nThe cores that keep up if, within one hour, every student hands in one right submission "
        "and two that are\nwrong on the sample, and none loops. Cores are like this machine's, "
        f"are {USABLE_SHARE:.0%} busy, and have a slot each.\nThe seconds are the whole server's, "
        "up to the verdict + after it (diagnosis, and warming the next spare)."
    )


def report_shares(totals: dict[Account, float], loops_seconds: float) -> bool:
    whole = sum(totals.values())
    print(f"\n{'':<74}{'CPU s':>8}{'share':>8}")
    for account, seconds in totals.items():
        side = "students" if account in STUDENTS_SIDE else "Mapgrade"
        print(f"{side:<10}{account.value:<64}{seconds:>8.1f}{seconds / whole:>8.1%}")
    print(WHERE_IT_COUNTS)
    theirs = sum(totals[account] for account in STUDENTS_SIDE)
    without_loops = (theirs - loops_seconds) / (whole - loops_seconds)
    print(f"Without the {loops_seconds:.0f} s that endless loops report: {without_loops:.2f}")
    return at_least("share of students' programs and the frameworks", theirs / whole, 0.9)


def report_waits(
    calm: dict[Upload, Result], flooded: dict[Upload, Result], slugs: Sequence[str]
) -> bool:
    print(f"\n{'seconds from upload to verdict':<44}{'calm':>8}{'flooded':>9}{'ratio':>7}")
    growths = []
    for upload in sorted(calm):
        before, after = calm[upload].wait, flooded[upload].wait
        growths.append(after / max(before, SHORTEST_WAIT))
        what = f"{slugs[upload.problem_id - 1]}, {upload.verdict}"
        print(f"{what:<44}{before:>8.1f}{after:>9.1f}{after / before:>7.2f}")
    claim = f"worst growth of a wait, where a calm one counts as {SHORTEST_WAIT} s or more"
    return at_most(claim, max(growths), 1.5)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=20)
    parser.add_argument("--loops", type=int, default=20, help="how many the flooder sends")
    parser.add_argument("--kinds", nargs="+", choices=EXERCISES, default=list(EXERCISES))
    parser.add_argument("--small", action="store_true", help="leave out the large datasets")
    options = parser.parse_args()
    print_machine()
    exercises = [EXERCISES[kind] for kind in options.kinds]
    uploads, flooder = class_uploads(options.students, len(exercises)), options.students + 1
    with tempfile.TemporaryDirectory() as name, closing(Meter()) as meter:
        folder = Path(name)
        problems = [e.without_large_data(folder) if options.small else e.problem for e in exercises]
        with running(folder, problems, flooder) as rig:
            rush = Rush(rig, exercises, meter)
            rush.settle()
            print_cores(
                {
                    each.slug: (rush.cost_alone(number, RIGHT), rush.cost_alone(number, WRONG))
                    for number, each in enumerate(exercises, 1)
                }
            )
            calm = rush.send(uploads, uploads)
            loops = sum(calm[each].cpu_seconds for each in calm if each.verdict is ENDLESS)
            is_lean = report_shares(rush.settle(), loops)
            flooded = rush.send([*flood(flooder, options.loops), *uploads], uploads)
    return report_waits(calm, flooded, [each.slug for each in exercises]) and is_lean


if __name__ == "__main__":
    sys.exit(not main())
