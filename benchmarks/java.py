"""Times a Java program of three jobs against stock `javac` and stock Hadoop."""

import itertools
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import psutil
import tomlkit

from benchmarks.common import Cost, at_least, at_most, median_costs, run_parts
from core.results.report import Verdict
from core.settings import Settings
from problems.loader import LIBRARY, load_folder
from problems.problem import MANIFEST, REFERENCE, Problem
from sandbox.streaming.local.engine import LocalEngine
from tests.support.rig import Rig, bearer, running
from tests.support.stock_hadoop import read_answer, stock_compile, stock_run
from tests.support.waiting import wait_for
from worker.grading.datasets import DatasetFiles, DatasetMaker
from worker.kinds.java.narrowing import manifest_of
from worker.kinds.java.runner import JavaRunner

SLUG = "movielens-favourites-java"
MAIN = "Favourites"
ROUNDS = {"sample": 9, "check": 7, "large": 5}
IDLE_PERCENT = 15
LONGEST_WAIT = 10


@contextmanager
def _problem_with_only(name: str) -> Iterator[tuple[Problem, Path]]:
    """Yields a copy of the problem that has one dataset and one solution, and its folder."""
    whole = load_folder(LIBRARY / SLUG)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, SLUG)
        for path, file in whole.files.items():
            if path.startswith(REFERENCE) or not path.startswith("solutions/"):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / path)
        keys = tomlkit.parse((folder / MANIFEST).read_text()).unwrap()
        keys["dataset"] = [each for each in keys["dataset"] if each["name"] == name]
        # On the portal, other schedules are tried on the sample and never on `large`.
        keys["vary_schedules"] = name == "sample"
        (folder / MANIFEST).write_text(tomlkit.dumps(keys))
        yield load_folder(folder), folder


def _data_of(problem: Problem) -> DatasetFiles:
    with closing(LocalEngine()) as engine:
        make = DatasetMaker(problem, JavaRunner(engine), Settings().dataset_cache)
        return make(problem.manifest.dataset[0])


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


def _check(folder: Path) -> None:
    sources = sorted((folder / REFERENCE).glob("*.java"))
    command = [sys.executable, "-m", "mapgrade", "check", str(folder), *map(str, sources)]
    subprocess.run(command, check=True, capture_output=True)


def _submit(rig: Rig, problem: Problem, student: int) -> None:
    """Hands in a program that the portal has never seen, and waits for its verdict."""
    files = {name: text + b"// %d\n" % student for name, text in problem.reference.items()}
    path = f"/api/v1/submissions/{rig.submit(student, files).json()['id']}"
    ask = partial(rig.http.get, path, headers=bearer(student))
    assert wait_for(lambda: ask().json()["verdict"], every=0.03) == Verdict.ACCEPTED


def _wait_until_idle() -> None:
    give_up = time.monotonic() + LONGEST_WAIT
    while psutil.cpu_percent(0.5) > IDLE_PERCENT and time.monotonic() < give_up:
        pass


def _print(costs: dict[str, Cost], title: str) -> None:
    print(f"\n{title:<22}{'wall s':>8}{'CPU s':>8}")
    for name, cost in costs.items():
        print(f"{name:<22}{cost.wall:>8.3f}{cost.cpu:>8.2f}")


def sample() -> bool:
    """From an upload to its verdict on an idle portal: compiling, running and other schedules."""
    students = itertools.count(1)
    with _problem_with_only("sample") as (problem, folder):
        data = _data_of(problem)
        with running(folder.parent, problem, 100) as rig:
            contenders: dict[str, Callable[[], None]] = {
                "portal": lambda: _submit(rig, problem, next(students)),
                "warming the spare": _wait_until_idle,
                "stock": partial(_stock, problem, data),
            }
            median_costs(contenders, rounds=2)  # a slot keeps a spare once it has graded Java
            costs = median_costs(contenders, ROUNDS["sample"])
    _print(costs, "sample")
    portal, stock = costs["portal"], costs["stock"]
    with_warming = portal.cpu + costs["warming the spare"].cpu
    is_sooner = at_least("stock / portal", stock.wall / portal.wall, 6)
    is_cheaper = at_most("portal with warming / stock, in CPU", with_warming / stock.cpu, 0.5)
    return is_sooner and is_cheaper


def _check_over_stock(dataset: str, rounds: int) -> float:
    with _problem_with_only(dataset) as (problem, folder):
        contenders = {
            "mapgrade check": partial(_check, folder),
            "stock": partial(_stock, problem, _data_of(problem)),
        }
        costs = median_costs(contenders, rounds)
    _print(costs, dataset)
    return costs["mapgrade check"].wall / costs["stock"].wall


def check() -> bool:
    """A whole `mapgrade check` of the sample, in a new process with no warm JVM."""
    return at_most("cold check / stock", _check_over_stock("sample", ROUNDS["check"]), 0.5)


def large() -> bool:
    return at_most("check on large / stock", _check_over_stock("large", ROUNDS["large"]), 0.7)


if __name__ == "__main__":
    sys.exit(not run_parts(sample, check, large))
