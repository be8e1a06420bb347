"""Times one job on a bare pipe, on madoop, on stock Hadoop and on both engines."""

import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial

from benchmarks.common import Cost, at_least, at_most, median_costs, run_parts
from benchmarks.contenders import Contenders
from benchmarks.rivals import rivals_python
from core.settings import Settings
from problems.loader import LIBRARY, load_folder
from sandbox.streaming.hadoop.engine import HadoopEngine
from sandbox.streaming.hadoop.install import install_hadoop
from sandbox.streaming.local.engine import LocalEngine
from worker.grading.datasets import DatasetMaker
from worker.kinds.streaming.runner import StreamingRunner

ROUNDS = {"sample": 15, "large": 5}
WARM_UP_JOBS = 50  # a worker's JVM runs 2,000


def measure(name: str) -> dict[str, Cost]:
    settings, problem = Settings(), load_folder(LIBRARY / "strike-rate")
    hadoop, (dataset,) = (
        install_hadoop(settings.cache, print),
        problem.with_only([name]).manifest.dataset,
    )
    with closing(LocalEngine()) as local, closing(HadoopEngine(hadoop)) as warm:
        make = DatasetMaker(problem, StreamingRunner(local), settings.dataset_cache)
        sample = problem.manifest.dataset[0]
        for _ in range(WARM_UP_JOBS):
            Contenders(problem, sample, make(sample)).jailed(warm)
        ways = Contenders(problem, dataset, make(dataset))
        contenders: dict[str, Callable[[], None]] = {
            "pipe": ways.bare_pipe,
            "madoop": partial(ways.madoop, rivals_python().with_name("madoop")),
            "stock": partial(ways.stock_hadoop, hadoop),
            "hadoop": partial(ways.jailed, warm),
            "local": partial(ways.jailed, local),
        }
        costs = median_costs(contenders, ROUNDS[name])
    print(f"\n{name:<10}{'wall s':>8}{'CPU s':>8}")
    for contender, cost in costs.items():
        print(f"{contender:<10}{cost.wall:>8.3f}{cost.cpu:>8.2f}")
    return costs


def sample() -> bool:
    wall = {name: cost.wall for name, cost in measure("sample").items()}
    return at_least("stock / hadoop", wall["stock"] / wall["hadoop"], 20) & at_least(
        "madoop / local", wall["madoop"] / wall["local"], 2
    )


def large() -> bool:
    costs = measure("large")
    wall = {name: cost.wall for name, cost in costs.items()}
    return (
        at_most("hadoop / stock", wall["hadoop"] / wall["stock"], 0.45)
        & at_most("hadoop / pipe in CPU", costs["hadoop"].cpu / costs["pipe"].cpu, 1.15)
        & at_most("local / pipe", wall["local"] / wall["pipe"], 0.75)
        & at_most("local / madoop", wall["local"] / wall["madoop"], 1)
        & at_most("local / pipe in CPU", costs["local"].cpu / costs["pipe"].cpu, 1.2)
    )


if __name__ == "__main__":
    sys.exit(not run_parts(sample, large))
