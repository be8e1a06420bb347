"""The last release, taken from the repository's history, to be timed in turns with today's code."""

import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

RELEASE = "4d9b8e6"

# It runs on the release's own modules, whose `course` benchmark fills the same course as today's.
_DRAW_PAGES = """
import sys
from benchmarks.course import calm_the_collector, portal_with
with portal_with(int(sys.argv[1])) as portal:
    calm_the_collector()
    for path in sys.stdin:
        print(portal.visit("admin", path.strip()), flush=True)
"""


@contextmanager
def released_source() -> Iterator[Path]:
    """Unpacks the release's files into a temporary folder. They run on today's libraries."""
    command = ["git", "-C", str(Path(__file__).parents[1]), "archive", RELEASE]
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(subprocess.check_output(command))) as archive:
            archive.extractall(folder, filter="data")
        yield Path(folder)


def released_rush_seconds() -> float:
    """Runs the release's own `deadline rush`, and gives the time by which all were graded."""
    with released_source() as source:
        command = [sys.executable, "-m", "benchmarks.deadline", "rush"]
        done = subprocess.run(
            command, cwd=source, env=_environment(source), capture_output=True, text=True
        )
    found = re.search(r"all were graded (\d+) s", done.stdout)
    if found is None:
        raise RuntimeError(f"The rush on {RELEASE} failed: {done.stderr}")
    print(*(f"{RELEASE}: {line}" for line in done.stdout.splitlines()), sep="\n")
    return float(found[1])


@contextmanager
def released_portal(students: int) -> Iterator[Callable[[str], None]]:
    """Gives a function that has the release draw an admin's page, in a process of its own."""
    with (
        released_source() as source,
        subprocess.Popen(
            [sys.executable, "-c", _DRAW_PAGES, str(students)],
            cwd=source,
            env=_environment(source),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process,
    ):

        def draw(path: str) -> None:
            assert process.stdin
            assert process.stdout
            print(path, file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise RuntimeError(f"The portal of {RELEASE} ended.")

        draw("/courses/1")  # which waits until the course is filled
        yield draw


def _environment(source: Path) -> dict[str, str]:
    """Makes each process import the release's packages in the place of today's."""
    return os.environ | {"PYTHONPATH": str(source)}
