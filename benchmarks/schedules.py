"""What the extra schedules cost an accepted `negative-reviews` sample."""

import sys
from contextlib import closing

from benchmarks.common import median_seconds, print_machine, target
from core.settings import Settings
from problems.loader import LIBRARY, load_folder
from sandbox.streaming.choosing import open_engine
from worker.grading.datasets import DatasetMaker
from worker.grading.execution import Execution
from worker.grading.judge import judge
from worker.grading.variations import find_failed_variation
from worker.kinds.streaming.runner import StreamingRunner

WARM_UP_ROUNDS = 5
ROUNDS = 15


def main() -> bool:
    print_machine()
    settings = Settings()
    problem = load_folder(LIBRARY / "negative-reviews")
    sample = problem.manifest.dataset[0]
    with closing(open_engine("hadoop", settings.cache)) as engine:
        runner = StreamingRunner(engine)
        files = DatasetMaker(problem, runner, settings.dataset_cache)(sample)
        execution = Execution(
            problem, runner.build(problem, problem.reference), sample, files.inputs
        )

        def on_hadoop() -> None:
            assert judge(execution, files.expected, runner).passed

        def other_schedules() -> None:
            assert find_failed_variation(execution, files.expected, runner) is None

        median_seconds({"warming up": on_hadoop}, WARM_UP_ROUNDS)
        seconds = median_seconds({"Hadoop jobs": on_hadoop, "schedules": other_schedules}, ROUNDS)
    for name, median in seconds.items():
        print(f"{name:<14}{median:.2f} s")
    ratio = seconds["schedules"] / seconds["Hadoop jobs"]
    return target("schedules / Hadoop jobs, at most 1", ratio, ratio <= 1)


if __name__ == "__main__":
    sys.exit(not main())
