"""The last release, taken from the repository's history, to be timed in turns with today's code."""

import io
import os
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


@contextmanager
def released_portal(students: int) -> Iterator[Callable[[str], None]]:
    """Gives a function that has the release draw an admin's page, in a process of its own."""
    with (
        released_source() as source,
        subprocess.Popen(
            [sys.executable, "-c", _DRAW_PAGES, str(students)],
            cwd=source,
            env=os.environ | {"PYTHONPATH": str(source)},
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
