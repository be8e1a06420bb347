"""What the benchmarks of whole programs share."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import tomlkit

from benchmarks.common import Cost
from core.results.report import Verdict
from core.settings import Settings
from problems.loader import LIBRARY, load_folder
from problems.problem import MANIFEST, REFERENCE, Problem
from sandbox.streaming.local.engine import LocalEngine
from tests.support.rig import Rig, bearer
from tests.support.waiting import wait_for
from worker.grading.datasets import DatasetFiles, DatasetMaker
from worker.kinds.table import runner_for

IDLE_PERCENT = 15
LONGEST_WAIT = 40


@contextmanager
def problem_with_only(slug: str, name: str) -> Iterator[tuple[Problem, Path]]:
    """Yields a copy of the problem that has one dataset and one solution, and its folder."""
    whole = load_folder(LIBRARY / slug)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, slug)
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


def data_of(problem: Problem) -> DatasetFiles:
    with closing(LocalEngine()) as engine:
        make = DatasetMaker(problem, runner_for(problem.manifest, engine), Settings().dataset_cache)
        return make(problem.manifest.dataset[0])


def check_reference(folder: Path) -> None:
    sources = sorted((folder / REFERENCE).iterdir())
    command = [sys.executable, "-m", "mapgrade", "check", str(folder), *map(str, sources)]
    subprocess.run(command, check=True, capture_output=True)


def submit(rig: Rig, problem: Problem, student: int) -> Callable[[], bool]:
    """Hands in a program that the portal has never seen. The result says if it has been graded."""
    files = {
        name: text + (b"#" if name.endswith(".py") else b"//") + b" %d\n" % student
        for name, text in problem.reference.items()
    }
    path = f"/api/v1/submissions/{rig.submit(student, files).json()['id']}"

    def is_graded() -> bool:
        verdict = rig.http.get(path, headers=bearer(student)).json()["verdict"]
        assert verdict in (None, Verdict.ACCEPTED), verdict
        return verdict is not None

    return is_graded


def submit_and_wait(rig: Rig, problem: Problem, student: int) -> None:
    wait_for(submit(rig, problem, student), every=0.03)


def wait_until_idle() -> None:
    give_up = time.monotonic() + LONGEST_WAIT
    while psutil.cpu_percent(0.5) > IDLE_PERCENT and time.monotonic() < give_up:
        pass


def print_costs(costs: dict[str, Cost], title: str) -> None:
    print(f"\n{title:<22}{'wall s':>8}{'CPU s':>8}")
    for name, cost in costs.items():
        print(f"{name:<22}{cost.wall:>8.3f}{cost.cpu:>8.2f}")
