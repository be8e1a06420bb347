"""What the benchmarks share."""

import os
import platform
import statistics
import sys
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    """The seconds that one run took."""

    wall: float
    cpu: float
    """Of the whole machine, so that a warm JVM and every jailed process count."""


def median_costs(
    contenders: Mapping[str, Callable[[], object]],
    rounds: int,
    before_each: Callable[[], object] = lambda: None,
) -> dict[str, Cost]:
    """Times each contender. They take turns, so that a slow spell falls on all alike."""
    costs: dict[str, list[Cost]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            before_each()
            started = time.perf_counter()
            busy = busy_seconds()
            contender()
            costs[name].append(Cost(time.perf_counter() - started, busy_seconds() - busy))
    return {
        name: Cost(*map(statistics.median, zip(*each, strict=True))) for name, each in costs.items()
    }


def median_seconds(contenders: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    return {name: cost.wall for name, cost in median_costs(contenders, rounds).items()}


def busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.nice + times.system + times.irq + times.softirq


def run_parts(*parts: Callable[[], bool]) -> bool:
    """Runs the parts that the command line names, or else all. Says whether all met targets."""
    by_name = {part.__name__: part for part in parts}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"There is no {unknown.pop()}. The parts are {', '.join(by_name)}.")
    print_machine()
    met = [by_name[name]() for name in sys.argv[1:] or by_name]
    return all(met)


def print_machine() -> None:
    print(f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, Linux {platform.release()}")


def target(claim: str, figure: float, met: bool) -> bool:
    """Prints whether a target was met, and returns that."""
    print(f"{'met   ' if met else 'MISSED'}  {claim}: {figure:.2f}")
    return met


def at_most(claim: str, figure: float, limit: float) -> bool:
    return target(f"{claim}, at most {limit}", figure, figure <= limit)


def at_least(claim: str, figure: float, limit: float) -> bool:
    return target(f"{claim}, at least {limit}", figure, figure >= limit)
