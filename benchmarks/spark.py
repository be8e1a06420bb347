"""Times the three bundled Spark problems against stock `spark-submit`."""

import itertools
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.common import at_least, at_most, busy_seconds, median_costs, run_parts
from benchmarks.programs import (
    check_reference,
    data_of,
    print_costs,
    problem_with_only,
    submit,
    submit_and_wait,
    wait_until_idle,
)
from core.db.grading import Run
from problems.problem import Problem
from tests.support.rig import Rig, running
from tests.support.stock_spark import read_spark_answer, spark_submit
from tests.support.waiting import wait_for
from worker.grading.datasets import DatasetFiles
from worker.kinds.spark.narrowing import manifest_of
from worker.runtime.spares import LOOK_SECONDS

TIMES_SOONER = {"spark-access-log": 4, "spark-city-revenue": 4, "spark-pagerank": 2}
ROUNDS = {"sample": 3, "large": 1}
SLOTS = 2
COUNTED_IN_BACKLOG = 4


def _stock(problem: Problem, data: DatasetFiles) -> None:
    """Runs the reference once, as a student would by hand, with no numpy or pandas to import."""
    manifest = manifest_of(problem)
    ((main, source),) = problem.reference.items()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / main).write_bytes(source)
        inputs = {name: str(each.files[0].path) for name, each in data.inputs.items()}
        command = manifest.program.command(manifest.dataset[0], inputs, str(folder / "output"))
        spark_submit([main, *command.args], folder).check_returncode()  # type: ignore[no-untyped-call]
        answer = read_spark_answer(Path(command.answer or ""))  # type: ignore[no-untyped-call]
        assert set(_row_names(answer)) == set(_row_names(data.expected.read_bytes()))


def _row_names(answer: bytes) -> Iterator[bytes]:
    return (line.replace(b",", b"\t").split(b"\t")[0] for line in answer.splitlines())


def _cpu_in_backlog(rig: Rig, problem: Problem, students: Iterator[int]) -> float:
    """Measures a submission's CPU time while others wait, and so no slot has or warms a spare."""
    for _ in range(SLOTS + COUNTED_IN_BACKLOG + SLOTS):
        submit(rig, problem, next(students))

    def busy_seconds_once_left(count: int) -> float:
        wait_for(lambda: rig.unfinished(Run) <= count, every=0.1)
        return busy_seconds()

    # The first in each slot takes a spare, and the last ones keep the queue from emptying.
    before = busy_seconds_once_left(COUNTED_IN_BACKLOG + SLOTS)
    return (busy_seconds_once_left(SLOTS) - before) / COUNTED_IN_BACKLOG


def _sample_of(slug: str) -> bool:
    students = itertools.count(1)
    with problem_with_only(slug, "sample") as (problem, folder):
        data = data_of(problem)
        with running(folder.parent, problem, 100, slots=str(SLOTS)) as rig:
            time.sleep(LOOK_SECONDS)  # by when the slots have found the open problem
            wait_until_idle()
            contenders: dict[str, Callable[[], None]] = {
                "portal": lambda: submit_and_wait(rig, problem, next(students)),
                "warming the spare": wait_until_idle,
                "stock": partial(_stock, problem, data),
            }
            costs = median_costs(contenders, ROUNDS["sample"])
            in_backlog = _cpu_in_backlog(rig, problem, students)
    print_costs(costs, slug)
    print(f"{'in a backlog':<30}{in_backlog:>8.2f}")
    portal, stock = costs["portal"], costs["stock"]
    is_sooner = at_least("stock / idle portal", stock.wall / portal.wall, TIMES_SOONER[slug])
    is_cheaper = at_most("in a backlog / stock, in CPU", in_backlog / stock.cpu, 1)
    return is_sooner and is_cheaper


def _large_of(slug: str) -> bool:
    with problem_with_only(slug, "large") as (problem, folder):
        contenders = {
            "mapgrade check": partial(check_reference, folder),
            "stock": partial(_stock, problem, data_of(problem)),
        }
        costs = median_costs(contenders, ROUNDS["large"])
    print_costs(costs, slug)
    check, stock = costs["mapgrade check"], costs["stock"]
    return at_most("check on large / stock", check.wall / stock.wall, 0.8)


def sample() -> bool:
    """From an upload to its verdict, with checks and other schedules: idle, and in a backlog."""
    met = [_sample_of(slug) for slug in TIMES_SOONER]
    return all(met)


def large() -> bool:
    """A whole `mapgrade check` of the large dataset, in a new process with no spare."""
    met = [_large_of(slug) for slug in TIMES_SOONER]
    return all(met)


if __name__ == "__main__":
    sys.exit(not run_parts(sample, large))
