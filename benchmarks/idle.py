"""Measures the memory of an idle `mapgrade serve` with its defaults, and that of the release.

Memory is the sum of every process's proportional set size (PSS), in which a page that several
share counts once. The sum of their resident sizes (RSS) counts it for each of them.
"""

import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import httpx2
import psutil

from benchmarks.common import at_most, run_parts
from benchmarks.released import RELEASE, released_source
from core.db.grading import Run
from core.jobs.limits import MB
from core.settings import Settings
from mapgrade.parts import WEB_SERVER
from portal.credentials.sessions import COOKIE
from problems.loader import LIBRARY, load_folder
from problems.problem import REFERENCE
from tests.support import forms, visitor
from tests.support.rig import SUBMIT, bearer, running
from tests.support.waiting import wait_for

# The tests' helpers have no annotations.
_Visitor: Any = visitor.Visitor
_PageForm: Any = forms.PageForm

TODAY = Path(__file__).parents[1]
STUDENTS = 8
QUIET_SECONDS = 5
QUIET_CORES = 0.1
_SOLUTIONS = (REFERENCE, "solutions/wrong_answer/last-word-missing")
# Each tree fills the data folder with its own modules.
_SEED = """
import sys
from {rig} import _seed
from core.services import Services
from core.settings import Settings
from problems.loader import LIBRARY, load_folder
problem = load_folder(LIBRARY / "word-count")
_seed(Services(Settings()), {problems}, int(sys.argv[1]))
"""


class Server(NamedTuple):
    process: psutil.Process
    url: str
    data: Path


def _family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]


def _sort_of(process: psutil.Process, server: psutil.Process) -> str:
    name, words = process.name(), " ".join(process.cmdline())
    if name == "java":
        return "streaming JVMs" if words.endswith("Driver") else "spare JVMs"
    if name.startswith("redis"):
        return "Redis"
    if name == WEB_SERVER or "mapgrade.web" in words:
        return "web servers"
    if "-m mapgrade" not in words:
        return "wardens and jails"
    depth = [process, *process.parents()].index(server)
    return ("serve", "worker, housekeeping", "pools", "slots")[min(depth, 3)]


def _wait_until_quiet(server: psutil.Process) -> None:
    def cpu_seconds() -> float:
        return sum(sum(each.cpu_times()[:4]) for each in _family(server))

    def is_quiet() -> bool:
        try:
            before = cpu_seconds()
            time.sleep(QUIET_SECONDS)
            return abs(cpu_seconds() - before) < QUIET_CORES * QUIET_SECONDS
        except psutil.NoSuchProcess:
            return False

    wait_for(is_quiet, 600)


def measure(title: str, server: psutil.Process) -> float:
    """Waits until the server is idle, prints its memory by sort of process, and gives the PSS."""
    _wait_until_quiet(server)
    count, pss, rss = Counter[str](), Counter[str](), Counter[str]()
    for process in _family(server):
        memory = process.memory_full_info()
        for sort in (_sort_of(process, server), "all"):
            count[sort] += 1
            pss[sort] += memory.pss
            rss[sort] += memory.rss
    print(f"\n{title:<44}{'processes':>10}{'PSS, MB':>10}{'RSS, MB':>10}")
    for sort in sorted(count, key=pss.__getitem__):
        print(f"  {sort:<42}{count[sort]:>10}{pss[sort] / MB:>10.0f}{rss[sort] / MB:>10.0f}")
    return pss["all"] / MB


@contextmanager
def _serving(source: Path, has_class: bool) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as name:
        data, log = Path(name, "data"), Path(name, "log")
        variables = os.environ | {"PYTHONPATH": str(source), "MAPGRADE_DATA": str(data)}
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        options: dict[str, Any] = {"cwd": source, "env": variables}
        if has_class:
            seed = _SEED.format(rig="benchmarks.rig", problems="problem")
            if source == TODAY:
                seed = _SEED.format(rig="tests.support.rig", problems="[problem]")
            subprocess.run([sys.executable, "-c", seed, str(STUDENTS)], check=True, **options)
        command = [sys.executable, "-m", "mapgrade", "serve", "--port", "0"]
        with (
            log.open("w") as output,
            subprocess.Popen(command, stdout=output, stderr=output, **options) as process,
        ):
            try:
                ready = wait_for(lambda: re.findall(r"Ready at (\S+)", log.read_text()))
                yield Server(psutil.Process(process.pid), ready[0], data)
            finally:
                process.terminate()


def _wait_until_done(server: Server, table: str) -> None:
    """Waits for a table's rows, of which there must be some."""
    with closing(sqlite3.connect(server.data / "mapgrade.sqlite3", timeout=30)) as db:
        query = f"SELECT DISTINCT lower(state) FROM {table}"
        wait_for(lambda: db.execute(query).fetchall() == [("done",)], 600, every=0.5)


def _use_every_lane(server: Server, has_tryouts: bool) -> None:
    """Publishes a problem, and has right and wrong solutions graded, diagnosed and looked at."""
    _wait_until_done(server, "problem_versions")
    with httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        for student in range(1, STUDENTS + 1):
            scripts = (LIBRARY / "word-count" / _SOLUTIONS[student % 2]).glob("*.py")
            files = [
                ("files", (each.name, each.read_bytes() + b"# %d\n" % student)) for each in scripts
            ]
            http.post(SUBMIT.format(1), files=files, headers=bearer(student)).raise_for_status()
        _wait_until_done(server, "runs")
        _wait_until_done(server, "diagnoses")
        for student in range(STUDENTS, 0, -1):
            http.cookies.set(COOKIE, str(student))
            for path in ("/courses/1", "/courses/1/problems/p", f"/submissions/{student}"):
                # A new connection may reach the other web server.
                http.get(path, headers={"Connection": "close"}).raise_for_status()
        if has_tryouts:
            _PageForm(_Visitor(http, None), "/submissions/1/edit", "/submissions/1/tryouts").send()
            _wait_until_done(server, "tryouts")


def _against_release(moment: str, memory_of: Callable[[str, Path], float]) -> bool:
    with released_source() as source:
        subprocess.run([sys.executable, "-m", "compileall", "-qq", str(source)])
        released = memory_of(RELEASE, source)
    ratio = memory_of("Now", TODAY) / released
    return at_most(f"memory {moment} / that of {RELEASE}", ratio, 0.5)


def started() -> bool:
    def memory_of(name: str, source: Path) -> float:
        with _serving(source, has_class=False) as server:
            return measure(f"{name}, just started", server.process)

    return _against_release("just after the start", memory_of)


def used() -> bool:
    """Nothing in the release ends by idling, so only today's server is given the time for that."""

    def memory_of(name: str, source: Path) -> float:
        with _serving(source, has_class=True) as server:
            _use_every_lane(server, has_tryouts=source == TODAY)
            memory = measure(f"{name}, just after work in every lane", server.process)
            if source != TODAY:
                return memory
            time.sleep(Settings().idle_seconds)
            return measure(f"{name}, a minute later", server.process)

    return _against_release("when idle after work", memory_of)


def spares() -> bool:
    """It has no target: spares are kept on purpose, and the release has no Java or Spark."""
    problems = [
        load_folder(LIBRARY / slug).with_only(["sample"])
        for slug in ("movielens-top-ten-java", "spark-access-log")
    ]
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), problems, 1) as rig:
        rig.submit(1, problems[0].reference).raise_for_status()  # Java has none until then
        wait_for(lambda: not rig.unfinished(Run), 600, every=0.5)
        time.sleep(Settings().idle_seconds + QUIET_SECONDS)
        measure("Now, with a Java and a Spark problem open", rig.daemons[0].family()[0])
    return True


if __name__ == "__main__":
    sys.exit(not run_parts(started, used, spares))
