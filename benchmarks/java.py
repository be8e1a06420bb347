"""Times a Java program of three jobs against stock `javac` and stock Hadoop."""

import itertools
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.common import at_least, at_most, median_costs, run_parts
from benchmarks.programs import (
    check_reference,
    data_of,
    print_costs,
    problem_with_only,
    submit_and_wait,
    wait_until_idle,
)
from problems.problem import Problem
from tests.support.rig import running
from tests.support.stock_hadoop import read_answer, stock_compile, stock_run
from worker.grading.datasets import DatasetFiles
from worker.kinds.java.narrowing import manifest_of

SLUG = "movielens-favourites-java"
MAIN = "Favourites"
ROUNDS = {"sample": 9, "check": 7, "large": 5}


def _stock(problem: Problem, data: DatasetFiles) -> None:
    """Compiles and runs the reference once, as a student would by hand."""
    manifest = manifest_of(problem)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        inputs = {name: str(each.files[0].path) for name, each in data.inputs.items()}
        command = manifest.program.command(manifest.dataset[0], inputs, str(folder / "output"))
        classes = stock_compile(problem.reference, folder)  # type: ignore[no-untyped-call]
        (main,) = classes.rglob(f"{MAIN}.class")
        main_class = ".".join(main.relative_to(classes).with_suffix("").parts)
        ended = stock_run(classes, main_class, command.args, folder)  # type: ignore[no-untyped-call]
        ended.check_returncode()
        answer = read_answer(Path(command.answer or ""))  # type: ignore[no-untyped-call]
        assert answer.split() == data.expected.read_bytes().split()


def sample() -> bool:
    """From an upload to its verdict on an idle portal: compiling, running and other schedules."""
    students = itertools.count(1)
    with problem_with_only(SLUG, "sample") as (problem, folder):
        data = data_of(problem)
        with running(folder.parent, problem, 100) as rig:
            contenders: dict[str, Callable[[], None]] = {
                "portal": lambda: submit_and_wait(rig, problem, next(students)),
                "warming the spare": wait_until_idle,
                "stock": partial(_stock, problem, data),
            }
            median_costs(contenders, rounds=2)  # a slot keeps a spare once it has graded Java
            costs = median_costs(contenders, ROUNDS["sample"])
    print_costs(costs, "sample")
    portal, stock = costs["portal"], costs["stock"]
    with_warming = portal.cpu + costs["warming the spare"].cpu
    is_sooner = at_least("stock / portal", stock.wall / portal.wall, 6)
    is_cheaper = at_most("portal with warming / stock, in CPU", with_warming / stock.cpu, 0.5)
    return is_sooner and is_cheaper


def _check_over_stock(dataset: str, rounds: int) -> float:
    with problem_with_only(SLUG, dataset) as (problem, folder):
        contenders = {
            "mapgrade check": partial(check_reference, folder),
            "stock": partial(_stock, problem, data_of(problem)),
        }
        costs = median_costs(contenders, rounds)
    print_costs(costs, dataset)
    return costs["mapgrade check"].wall / costs["stock"].wall


def check() -> bool:
    """A whole `mapgrade check` of the sample, in a new process with no warm JVM."""
    return at_most("cold check / stock", _check_over_stock("sample", ROUNDS["check"]), 0.5)


def large() -> bool:
    return at_most("check on large / stock", _check_over_stock("large", ROUNDS["large"]), 0.7)


if __name__ == "__main__":
    sys.exit(not run_parts(sample, check, large))
