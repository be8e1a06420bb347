"""Shows that the grading process's own memory does not grow with the dataset.

The scripts copy their input, and the rows come back in another order than the expected ones, so
the shuffle and the comparison both handle every row.
"""

import multiprocessing
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.common import print_machine, target
from core.results.report import Verdict
from core.settings import Settings
from problems.loader import load_folder
from sandbox.streaming.choosing import open_engine
from worker.grading.datasets import DatasetMaker
from worker.grading.grade import grade
from worker.kinds.streaming.runner import StreamingRunner

SIZES = (20_000, 200_000, 2_000_000)
COPY = b"#!/usr/bin/env python3\nimport sys\nsys.stdout.writelines(sys.stdin)\n"
MANIFEST = """
title = "Copy"
compare = { order = "any" }
stage = [{ mapper = "copy.py", reducer = "copy.py" }]
dataset = [{ name = "rows", input = "rows.txt", expected = "rows.txt" }]
"""


def peak_mb(engine_name: str, rows: int) -> float:
    with (
        tempfile.TemporaryDirectory() as name,
        closing(open_engine(engine_name, Settings().cache)) as engine,
    ):
        Path(name, "problem.toml").write_text(MANIFEST)
        with Path(name, "rows.txt").open("w") as file:
            file.writelines(f"{number}\t{'x' * 40}\n" for number in range(rows))
        problem = load_folder(Path(name))
        runner = StreamingRunner(engine)
        data = DatasetMaker(problem, runner, Path(name))
        assert grade(problem, {"copy.py": COPY}, runner, data).verdict is Verdict.ACCEPTED
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def main() -> bool:
    print_machine()
    print(f"\n{'peak MB at rows':<16}" + "".join(f"{rows:>11,}" for rows in SIZES))
    growths = []
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as fresh_processes:
        for engine in ("hadoop", "local"):
            peaks = list(fresh_processes.map(peak_mb, [engine] * len(SIZES), SIZES))
            print(f"{engine:<16}" + "".join(f"{peak:>11.1f}" for peak in peaks))
            growths.append(peaks[-1] / peaks[0])
    return target("growth for 100 times the rows, at most 1.1", max(growths), max(growths) <= 1.1)


if __name__ == "__main__":
    sys.exit(not main())
