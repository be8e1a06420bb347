"""Times each feature through the commands, the API and the forms, for a small and a large class.

The pages that only show something are timed by `benchmarks.course`.
"""

import argparse
import logging
import resource
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

from benchmarks.common import Cost, at_most, print_machine
from benchmarks.interface_cases import Case, commands, portal_features, submitting

TIMES_LARGER = 10
ROUNDS = 3
PARTS: dict[str, Callable[[int], AbstractContextManager[Iterator[Case]]]] = {
    "commands": commands,
    "portal": portal_features,
    "submitting": submitting,
}


def _cpu_seconds() -> float:
    """Of this process, and of the children that it has waited for."""
    uses = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(each.ru_utime + each.ru_stime for each in uses)


def least_cost(case: Case, rounds: int) -> Cost:
    costs = []
    for _ in range(rounds if case.is_repeatable else 1):
        started, cpu = time.perf_counter(), _cpu_seconds()
        case.run()
        costs.append(Cost(time.perf_counter() - started, _cpu_seconds() - cpu))
    return Cost(min(each.wall for each in costs), min(each.cpu for each in costs))


def time_part(name: str, students: int, rounds: int, clock: str) -> float:
    """Prints a part's table, and gives its steepest growth."""
    seconds, baselines = list[dict[str, float]](), dict[str, str | None]()
    sizes = [students // TIMES_LARGER, students]
    if name == "portal":  # in this process, the first use of each feature also loads it
        sizes.insert(0, 4)
    for size in sizes:
        seconds.append({})
        with PARTS[name](size) as cases:
            for case in cases:
                seconds[-1][case.name] = getattr(least_cost(case, rounds), clock)
                baselines[case.name] = case.baseline
    small, large = seconds[-2:]
    print(f"\n{f'{name}, {clock} ms':<40}{'small':>8}{'large':>8}{'growth':>8}  large / baseline")
    for feature, baseline in baselines.items():
        times = f"{1000 * small[feature]:>8.0f}{1000 * large[feature]:>8.0f}"
        ratio = f"{large[feature] / large[baseline]:>7.1f} x {baseline}" if baseline else ""
        print(f"{feature:<40}{times}{large[feature] / small[feature]:>8.1f}{ratio}", flush=True)
    return max(large[each] / small[each] for each in baselines if baselines[each])


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=1000, help="in the large class")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--clock", choices=Cost._fields, default="wall")
    options = parser.parse_args()
    if options.students < 4 * TIMES_LARGER:
        parser.error(f"Give at least {4 * TIMES_LARGER} students.")
    print_machine()
    logging.disable(logging.WARNING)  # the portal in this process has no Redis, and says so
    growth = max(
        time_part(name, options.students, options.rounds, options.clock) for name in options.parts
    )
    return at_most(f"steepest growth for {TIMES_LARGER} times the input", growth, 15)


if __name__ == "__main__":
    sys.exit(not main())
