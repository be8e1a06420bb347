"""Runs `strike-rate` on its large dataset, and on one of ten times the records."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

import psutil

from benchmarks.common import at_most, median_seconds, print_machine
from benchmarks.contenders import Contenders
from core.jobs.limits import MB
from core.settings import Settings
from problems.loader import LIBRARY, load_folder
from sandbox.streaming.choosing import open_engine
from sandbox.streaming.engine import Engine
from worker.grading.datasets import DatasetMaker
from worker.kinds.streaming.runner import StreamingRunner

RECORDS = 2_000_000


def job(engine: Engine, times: int) -> Callable[[], None]:
    problem = load_folder(LIBRARY / "strike-rate").with_only(["large"])
    (large,) = problem.manifest.dataset
    assert large.generator
    generator = large.generator.model_copy(update={"args": (str(times * RECORDS), "200")})
    dataset = large.model_copy(update={"generator": generator})
    limits = problem.manifest.limits.model_copy(update={"cpu_seconds": 600, "output_mb": 2560})
    problem = problem.with_settings(limits=limits)
    files = DatasetMaker(problem, StreamingRunner(engine), Settings().dataset_cache)(dataset)
    return partial(Contenders(problem, dataset, files).jailed, engine)


@contextmanager
def peak_mb() -> Iterator[dict[str, float]]:
    """Measures the peak memory of the JVM, and of this process with its other descendants."""
    peaks = {"JVM": 0.0, "rest": 0.0}
    done = threading.Event()
    own = psutil.Process()

    def watch() -> None:
        while not done.wait(0.5):
            sizes = dict.fromkeys(peaks, 0.0)
            for process in (own, *own.children(recursive=True)):
                with suppress(psutil.Error):
                    kind = "JVM" if process.name() == "java" else "rest"
                    sizes[kind] += process.memory_info().rss / MB
            peaks.update({kind: max(peaks[kind], size) for kind, size in sizes.items()})

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peaks
    finally:
        done.set()
        watcher.join()


def growth(name: str) -> bool:
    seconds, totals = [], []
    with closing(open_engine(name, Settings().cache)) as engine:
        for times, rounds in ((1, 3), (10, 1)):
            run = job(engine, times)
            with peak_mb() as peaks:
                seconds.append(median_seconds({name: run}, rounds)[name])
            totals.append(sum(peaks.values()))
            sizes = ", ".join(f"{kind} {size:.0f} MB" for kind, size in peaks.items())
            print(f"{name}, {times * RECORDS:,} records: {seconds[-1]:.1f} s, {sizes}", flush=True)
    return at_most("growth in time", seconds[1] / seconds[0], 12) & at_most(
        "growth in memory", totals[1] / totals[0], 1.2
    )


def main() -> bool:
    print_machine()
    met = [growth(name) for name in sys.argv[1:] or ("hadoop", "local")]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
